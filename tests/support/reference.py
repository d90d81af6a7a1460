"""Glyphs as FreeType itself renders them, through freetype-py."""

import ctypes
import functools
from collections import namedtuple

import freetype
import numpy as np

# `left` runs right from the pen and `top` up from the baseline, to the ink's top-left corner.
# The advances are in pixels, not rounded.
Rendering = namedtuple("Rendering", "coverage left top advance hinted_advance")

HINTING = {
    "light": freetype.FT_LOAD_TARGET_LIGHT,
    "none": freetype.FT_LOAD_NO_HINTING,
    "full": freetype.FT_LOAD_TARGET_NORMAL,
    "mono": freetype.FT_LOAD_TARGET_MONO,  # full hinting, and one bit a pixel
}


@functools.cache
def open_face(font, size, face, axes):
    opened = freetype.Face(str(font), face)
    if axes:
        opened.set_var_design_coords(axes)
    opened.set_pixel_sizes(0, size)
    return opened


def coverage_of(bitmap):
    data = ctypes.string_at(bitmap._FT_Bitmap.buffer, bitmap.rows * bitmap.pitch)
    rows = np.frombuffer(data, np.uint8).reshape(bitmap.rows, bitmap.pitch)
    if bitmap.pixel_mode == freetype.FT_PIXEL_MODE_MONO:
        rows = np.unpackbits(rows, axis=1) * np.uint8(255)
    return rows[:, :bitmap.width]


def render(font, character, size, *, hinting="light", face=0, axes=(), bitmaps=False):
    """Renders a character or code point, trimmed to its ink. `axes` are in the font's order."""
    index = open_face(font, size, face, tuple(axes)).get_char_index(character)
    assert index, f"{font} lacks {character!r}"
    return render_glyph(font, index, size, hinting=hinting, face=face, axes=tuple(axes),
                        bitmaps=bitmaps)


@functools.lru_cache(maxsize=4096)
def render_glyph(font, index, size, *, hinting="light", face=0, axes=(), bitmaps=False):
    opened = open_face(font, size, face, axes)
    strikes = 0 if bitmaps or not opened.is_scalable else freetype.FT_LOAD_NO_BITMAP
    opened.load_glyph(index, freetype.FT_LOAD_RENDER | HINTING[hinting] | strikes)
    slot = opened.glyph
    hinted = slot.advance.x / 64
    advance = slot.linearHoriAdvance / 65536 if opened.is_scalable else hinted
    coverage = coverage_of(slot.bitmap)
    ys, xs = np.nonzero(coverage)
    if not ys.size:
        return Rendering(np.zeros((0, 0), np.uint8), 0, 0, advance, hinted)
    ink = coverage[ys.min():ys.max() + 1, xs.min():xs.max() + 1]
    return Rendering(ink, slot.bitmap_left + xs.min(), slot.bitmap_top - ys.min(), advance, hinted)


def assert_drawn_by_freetype(atlas, font, size, characters=None, **options):
    """Asserts the pixels, offsets and advance of plain glyphs: by default, all in the atlas."""
    for character in atlas.chars if characters is None else characters:
        c, expected = atlas.char(character), render(font, character, size, **options)
        assert np.array_equal(atlas.coverage(character), expected.coverage), c
        if c.width:
            assert (c.xoffset, c.yoffset) == (expected.left, atlas.common["base"] - expected.top), c
        is_hinted = options.get("hinting") in ("full", "mono")
        advance = expected.hinted_advance if is_hinted else expected.advance
        assert abs(c.xadvance - advance) <= 0.501, c  # FreeType's scale is rounded to 16 bits
