"""Plain HarfBuzz shaping of real text, through ctypes: the oracle for kerning and forms."""

import ctypes
import ctypes.util
import itertools
from collections import namedtuple
from ctypes import POINTER, c_char_p, c_int32, c_uint, c_uint32, c_void_p

from fontTools import unicodedata

Shaped = namedtuple("Shaped", "glyph advance x y")  # in font units
ONLY_KERNING = "-liga,-clig,-rlig,-calt,-rclt,-ccmp,-mark,-mkmk,-dist,-curs"

hb = ctypes.CDLL(ctypes.util.find_library("harfbuzz"))
for name, result, arguments in [
    ("blob_create_from_file", c_void_p, [c_char_p]),
    ("face_create", c_void_p, [c_void_p, c_uint]),
    ("face_get_upem", c_uint, [c_void_p]),
    ("font_create", c_void_p, [c_void_p]),
    ("font_set_var_coords_design", None, [c_void_p, c_void_p, c_uint]),
    ("language_from_string", c_void_p, [c_char_p, c_int32]),
    ("script_from_string", c_uint32, [c_char_p, c_int32]),
    ("script_get_horizontal_direction", c_uint32, [c_uint32]),
    ("feature_from_string", c_int32, [c_char_p, c_int32, c_void_p]),
    ("buffer_create", c_void_p, []),
    ("buffer_clear_contents", None, [c_void_p]),
    ("buffer_add_utf8", None, [c_void_p, c_char_p, c_int32, c_uint, c_int32]),
    ("buffer_set_script", None, [c_void_p, c_uint32]),
    ("buffer_set_direction", None, [c_void_p, c_uint32]),
    ("buffer_set_language", None, [c_void_p, c_void_p]),
    ("buffer_get_length", c_uint, [c_void_p]),
    ("buffer_get_glyph_infos", POINTER(c_int32), [c_void_p, c_void_p]),
    ("buffer_get_glyph_positions", POINTER(c_int32), [c_void_p, c_void_p]),
    ("shape", None, [c_void_p, c_void_p, c_void_p, c_uint]),
]:
    function = getattr(hb, "hb_" + name)
    function.restype, function.argtypes = result, arguments


def round_away(value):
    return int(value + (0.5 if value > 0 else -0.5))


def script_of_pair(pair):
    """None when the two characters are of different scripts."""
    scripts = {unicodedata.script(c) for c in pair} - {"Zyyy", "Zinh", "Zzzz"}
    if scripts <= {"Hani", "Hira", "Kana"} and scripts - {"Hani"}:
        return "Kana"
    return None if len(scripts) > 1 else next(iter(scripts), "Latn")


class Shaper:
    """`axes` are in the font's order, and `features` are added to ONLY_KERNING."""

    def __init__(self, font, *, axes=(), language=None, features=()):
        face = hb.hb_face_create(hb.hb_blob_create_from_file(bytes(font)), 0)
        self.units_per_em = hb.hb_face_get_upem(face)
        self.font, self.buffer = hb.hb_font_create(face), hb.hb_buffer_create()
        if axes:
            hb.hb_font_set_var_coords_design(
                self.font, (ctypes.c_float * len(axes))(*axes), len(axes)
            )
        self.language = hb.hb_language_from_string(language.encode(), -1) if language else None
        names = [*ONLY_KERNING.split(","), *features, *([] if language else ["-locl"])]
        self.features = ((c_uint32 * 4) * len(names))()
        for feature, text in zip(self.features, names):
            assert hb.hb_feature_from_string(text.encode(), -1, feature)

    def shape(self, text, script):
        """The glyphs from left to right."""
        tag = hb.hb_script_from_string(script.encode(), -1)
        hb.hb_buffer_clear_contents(self.buffer)
        hb.hb_buffer_add_utf8(self.buffer, text.encode(), -1, 0, -1)
        hb.hb_buffer_set_script(self.buffer, tag)
        hb.hb_buffer_set_direction(self.buffer, hb.hb_script_get_horizontal_direction(tag))
        hb.hb_buffer_set_language(self.buffer, self.language)
        hb.hb_shape(self.font, self.buffer, self.features, len(self.features))
        glyphs = hb.hb_buffer_get_glyph_infos(self.buffer, None)
        places = hb.hb_buffer_get_glyph_positions(self.buffer, None)
        return [
            Shaped(glyphs[i], places[i], places[i + 2], places[i + 3])
            for i in range(0, 5 * hb.hb_buffer_get_length(self.buffer), 5)
        ]

    def kerning(self, characters, size):
        """Shapes every pair. Maps (left, right) code points to pixels, leaving out zeros."""
        alone, pairs = {}, {}
        for left, right in itertools.product(characters, repeat=2):
            script = script_of_pair(left + right)
            if not script:
                continue
            for c in (left, right):
                if (c, script) not in alone:
                    (alone[c, script],) = self.shape(c, script)
            a, b = self.shape(right + left if script == "Hebr" else left + right, script)
            a0, b0 = alone[left, script], alone[right, script]
            units = (a.advance - a0.advance) + (b.x - b0.x) - (a.x - a0.x)
            if amount := round_away(units * size / self.units_per_em):
                pairs[ord(left), ord(right)] = amount
        return pairs
