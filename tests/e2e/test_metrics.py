"""Where glyphs stand, and what never moves them."""

import numpy as np
import pytest
from fontTools.ttLib import TTFont

from support.fontmaker import make_font, save
from support.paths import NOTO_SANS
from support.reference import assert_drawn_by_freetype

USE_TYPO_METRICS = 1 << 7
THREE_SETS = {
    "sTypoAscender": 700, "sTypoDescender": -250, "sTypoLineGap": 150,
    "usWinAscent": 950, "usWinDescent": 300,
}


def line(atlas):
    return atlas.common["base"], atlas.common["lineHeight"]


@pytest.mark.parametrize("size", [9, 13, 32, 77])
def test_line_metrics_come_from_design_units_and_h_stands_on_the_base(kiln, size):
    hhea = TTFont(NOTO_SANS)["hhea"]
    atlas = kiln.bake(size=size)
    height = hhea.ascent - hhea.descent + hhea.lineGap
    assert line(atlas) == (round(hhea.ascent * size / 1000), round(height * size / 1000))
    assert atlas.char("H").yoffset + atlas.char("H").height == atlas.common["base"]


@pytest.mark.parametrize("metrics, selection, expected", [
    ("auto", 0, (80, 100)),
    ("auto", USE_TYPO_METRICS, (70, 110)),
    ("hhea", USE_TYPO_METRICS, (80, 100)),
    ("typo", 0, (70, 110)),
    ("win", 0, (95, 125)),
])
def test_each_set_of_metrics_can_be_chosen(kiln, metrics, selection, expected):
    font = save(kiln, make_font(fsSelection=selection, **THREE_SETS))
    assert line(kiln.bake(fonts=[font], size=100, metrics=metrics)) == expected


def test_tall_letters_change_no_metrics_and_are_not_clipped(kiln):
    plain, tall = kiln.bake(), kiln.bake(extra_chars={"text": "Ễ"})
    assert line(plain) == line(tall)
    assert_drawn_by_freetype(tall, NOTO_SANS, 32, "Ễ")


def test_a_cell_size_is_the_windows_ascent_plus_descent_for_the_whole_chain(kiln):
    first = save(kiln, make_font("A", **THREE_SETS), "first.ttf")
    second = save(kiln, make_font("B"), "second.ttf")
    atlas = kiln.bake(fonts=[first, second], size=125, size_mode="cell", hinting="none")
    assert line(atlas) == (95, 125) and atlas.info["size"] == 125
    assert atlas.char("A").xadvance == atlas.char("B").xadvance == 60


def test_overrides_replace_the_metrics_and_glyphs_follow_the_base(kiln):
    atlas = kiln.bake(base=20, line_height=50)
    assert line(atlas) == (20, 50)
    assert_drawn_by_freetype(atlas, NOTO_SANS, 32)


def test_letter_spacing_spares_glyphs_with_no_advance(kiln):
    chars = {"text": "A\u0336\u200d"}
    plain, spaced = kiln.bake(chars=chars), kiln.bake(chars=chars, letter_spacing=3)
    assert spaced.char("A").xadvance == plain.char("A").xadvance + 3
    assert spaced.char(0x336).xadvance == spaced.char(0x200D).xadvance == 0


def test_padding_grows_the_rectangle_and_moves_no_ink(kiln):
    plain, padded = kiln.bake(), kiln.bake(padding=[1, 2, 3, 4], spacing=[5, 0])
    assert padded.info["padding"] == [1, 2, 3, 4] and line(plain) == line(padded)
    before, after = plain.char("g"), padded.char("g")
    assert (after.xoffset, after.yoffset) == (before.xoffset - 4, before.yoffset - 1)
    assert after.xadvance == before.xadvance
    assert np.array_equal(padded.coverage("g"), np.pad(plain.coverage("g"), ((1, 3), (4, 2))))


@pytest.mark.parametrize("keys", [{}, {"spacing": 0, "padding": 2}, {"antialias": False}], ids=str)
def test_the_space_is_always_there_and_points_at_a_clear_texel(kiln, keys):
    atlas = kiln.bake(chars={"text": "HI"}, exclude=["U+0020"], **keys)
    space = atlas.char(" ")
    assert (space.width, space.height) == (0, 0) and space.xadvance > 0
    assert atlas.pixels[space.page][space.y, space.x, 3] == 0


def test_glyphs_with_the_same_pixels_share_a_rectangle(kiln):
    atlas = kiln.bake(chars={"text": "AΑАB"})
    assert len({(atlas.char(c).x, atlas.char(c).y) for c in "AΑА"}) == 1
