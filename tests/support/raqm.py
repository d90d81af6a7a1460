"""Raqm laying out a line, through ctypes: the oracle for text that is shaped ahead."""

import ctypes
import ctypes.util
import functools
import unicodedata
from collections import namedtuple
from ctypes import POINTER, c_bool, c_char_p, c_int, c_size_t, c_uint32, c_void_p

import freetype

from support.reference import render_glyph

# One glyph with ink. `x` and `y` are those of its coverage's top-left corner, from the start of the
# baseline, in pixels that are not rounded.
Ink = namedtuple("Ink", "x y coverage glyph")
DIRECTIONS = {None: 0, "rtl": 1, "ltr": 2}


class Glyph(ctypes.Structure):
    _fields_ = [("index", c_uint32), ("x_advance", c_int), ("y_advance", c_int), ("x", c_int),
                ("y", c_int), ("cluster", c_uint32), ("face", c_void_p)]


raqm = ctypes.CDLL(ctypes.util.find_library("raqm"))
for name, result, arguments in [
    ("create", c_void_p, []),
    ("destroy", None, [c_void_p]),
    ("set_text", c_bool, [c_void_p, c_void_p, c_size_t]),
    ("set_par_direction", c_bool, [c_void_p, c_int]),
    ("set_language", c_bool, [c_void_p, c_char_p, c_size_t, c_size_t]),
    ("set_freetype_face_range", c_bool, [c_void_p, c_void_p, c_size_t, c_size_t]),
    ("set_freetype_load_flags", c_bool, [c_void_p, c_int]),
    ("layout", c_bool, [c_void_p]),
    ("get_glyphs", POINTER(Glyph), [c_void_p, POINTER(c_size_t)]),
]:
    function = getattr(raqm, "raqm_" + name)
    function.restype, function.argtypes = result, arguments


class Font:
    """At this size a unit of Raqm's is so small that its own rounding does not count."""

    LARGE = 1000

    def __init__(self, path, axes):
        self.path, self.axes = path, axes
        self.face = freetype.Face(str(path))
        if axes:
            self.face.set_var_design_coords(axes)
        self.face.set_pixel_sizes(0, self.LARGE)
        self.address = ctypes.cast(self.face._FT_Face, c_void_p).value
        self.has = functools.cache(
            lambda character: character >= "\U000e0100" or self.face.get_char_index(character) != 0)


class Layout:
    """A fallback chain at one size. `axes` are those of its first font."""

    def __init__(self, fonts, size, *, language=None, direction=None, axes=()):
        self.fonts = [Font(path, () if number else axes) for number, path in enumerate(fonts)]
        self.size, self.language, self.direction = size, language, direction

    def can_draw(self, text):
        return all(any(font.has(character) for font in self.fonts) for character in text)

    def fonts_for(self, text):
        """The first font that has each character. A mark or a joiner stays with its letter."""
        chosen = []
        for character in text:
            follows = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
            stays = chosen and follows and chosen[-1].has(character)
            chosen.append(chosen[-1] if stays else
                          next(font for font in self.fonts if font.has(character)))
        return chosen

    def inks(self, text):
        line = raqm.raqm_create()
        raqm.raqm_set_text(line, (c_uint32 * len(text))(*map(ord, text)), len(text))
        raqm.raqm_set_par_direction(line, DIRECTIONS[self.direction])
        raqm.raqm_set_language(line, (self.language or "und").encode(), 0, len(text))
        for at, font in enumerate(self.fonts_for(text)):
            raqm.raqm_set_freetype_face_range(line, font.address, at, 1)
        raqm.raqm_set_freetype_load_flags(line, freetype.FT_LOAD_NO_HINTING)
        assert raqm.raqm_layout(line)
        count = c_size_t()
        glyphs = raqm.raqm_get_glyphs(line, count)
        scale, pen, inks = self.size / Font.LARGE / 64, 0, []
        for glyph in glyphs[:count.value]:
            font = next(font for font in self.fonts if font.address == glyph.face)
            drawn = render_glyph(font.path, glyph.index, self.size, hinting="none", axes=font.axes)
            if drawn.coverage.size:
                inks.append(Ink((pen + glyph.x) * scale + drawn.left, -glyph.y * scale - drawn.top,
                                drawn.coverage, (font.path, glyph.index)))
            pen += glyph.x_advance
        raqm.raqm_destroy(line)
        return inks
