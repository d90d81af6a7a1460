"""Every kind of font is drawn as FreeType draws it, and a bad one is refused."""

import shutil

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

from support.files import contents
from support.fontmaker import make_font, save
from support.paths import (
    DOT_GOTHIC,
    JA8500,
    LATIN,
    MISAKI,
    NOTO_CJK,
    NOTO_CJK_FULL,
    NOTO_SANS,
    TERMINUS,
)
from support.reference import assert_drawn_by_freetype, render


@pytest.mark.slow
def test_all_8500_glyphs_equal_freetypes_own_on_two_pages(kiln):
    atlas = kiln.bake(fonts=[NOTO_CJK], chars={"file": JA8500}, texture={"max": 2048})
    assert set(atlas.chars) == set(map(ord, JA8500.read_text())) - {ord("\n")}
    assert [image.size for image in atlas.images] == [(2048, 2048)] * 2
    assert_drawn_by_freetype(atlas, NOTO_CJK, 32)


@pytest.mark.parametrize("hinting", ["light", "none", "full"])
def test_truetype_glyphs_equal_freetypes_own(kiln, hinting):
    atlas = kiln.bake(size=19, chars={"file": LATIN}, hinting=hinting)
    assert_drawn_by_freetype(atlas, NOTO_SANS, 19, hinting=hinting)


def test_without_antialiasing_glyphs_have_one_bit_and_full_hinting(kiln):
    atlas = kiln.bake(size=14, antialias=False)
    assert atlas.info["smooth"] == 0
    assert_drawn_by_freetype(atlas, NOTO_SANS, 14, hinting="mono")


def test_gamma_bends_the_coverage(kiln):
    plain = render(NOTO_SANS, "S", 32).coverage
    assert np.array_equal(
        kiln.bake(gamma=2.2).coverage("S"), np.round(255 * (plain / 255) ** (1 / 2.2))
    )


def test_a_character_above_the_bmp_keeps_its_whole_id(kiln):
    atlas = kiln.bake(fonts=[NOTO_CJK_FULL], chars={"text": "𠮷"})
    assert list(atlas.chars) == [32, 134071]
    assert_drawn_by_freetype(atlas, NOTO_CJK_FULL, 32)


@pytest.mark.parametrize("face", [2, "Noto Sans CJK SC", "notosanscjksc-regular"])
def test_a_face_of_a_collection_is_chosen_by_index_or_name(kiln, face):
    atlas = kiln.bake(fonts=[{"file": NOTO_CJK_FULL, "face": face}], chars={"text": "直骨"})
    assert atlas.info["face"] == "Noto Sans CJK SC"
    assert_drawn_by_freetype(atlas, NOTO_CJK_FULL, 32, face=2)


@pytest.mark.parametrize("face", [10, "Noto Sans CJK XX"])
def test_an_unknown_face_lists_those_that_exist(kiln, face):
    error = kiln.refuse(fonts=[{"file": NOTO_CJK_FULL, "face": face}])
    assert "font.yaml:3:" in error and '4 "Noto Sans CJK HK Regular"' in error


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_web_fonts_bake_like_the_font_inside_them(kiln, flavor):
    font = make_font(features="feature kern { pos A B -100; } kern;")
    assert kiln.bake(fonts=[save(kiln, font)]).kerning("A", "B") == -3
    plain = contents(kiln.dir / "out")
    font.font.flavor = flavor
    kiln.bake(fonts=[save(kiln, font, "made." + flavor)])
    assert contents(kiln.dir / "out") == plain


def test_a_symbol_font_answers_to_plain_codes(kiln):
    font = make_font()
    symbols = CmapSubtable.newSubtable(4)
    symbols.platformID, symbols.platEncID, symbols.language = 3, 0, 0
    symbols.cmap = {0xF041: "A", 0xF042: "H"}
    font.font["cmap"].tables = [symbols]
    atlas = kiln.bake(
        fonts=[save(kiln, font)], size=100, hinting="none", chars=[{"text": "AB"}, "U+F041"]
    )
    assert (atlas.char("A").height, atlas.char("B").height) == (30, 44)
    assert atlas.char(0xF041)[1:] == atlas.char("A")[1:]
    assert atlas.char(" ").xadvance == 25, "a font with no space gets a quarter of an em"


def test_a_bitmap_font_uses_its_strike_and_that_strikes_metrics(kiln):
    atlas = kiln.bake(fonts=[TERMINUS], size=16)
    assert (atlas.common["base"], atlas.common["lineHeight"]) == (12, 16)
    assert_drawn_by_freetype(atlas, TERMINUS, 16)


def test_a_bitmap_font_lists_its_sizes_when_it_lacks_one(kiln):
    assert "12, 14, 16, 18, 20, 22, 24, 28, 32" in kiln.refuse(fonts=[TERMINUS], size=15)


def test_embedded_bitmaps_are_used_only_when_asked_for(kiln):
    font = TTFont(MISAKI)
    font["glyf"][font.getBestCmap()[ord("A")]].coordinates.scale((0.5, 0.5))
    path = save(kiln, font)
    drawn = {}
    for bitmaps in (False, True):
        atlas = kiln.bake(fonts=[path], size=8, chars={"text": "A"}, embedded_bitmaps=bitmaps)
        assert_drawn_by_freetype(atlas, path, 8, bitmaps=bitmaps)
        drawn[bitmaps] = atlas.char("A").height
    assert drawn[False] < drawn[True]


@pytest.mark.parametrize(
    "font, size, fitting", [(DOT_GOTHIC, 20, "16, 32"), (MISAKI, 20, "16, 24")]
)
def test_a_pixel_font_off_its_grid_is_told_the_sizes_that_fit(kiln, font, size, fitting):
    def warnings(size):
        return kiln.run("build", kiln.config(fonts=[font], size=size, antialias=False)).stderr

    assert "warning" in warnings(size) and fitting in warnings(size)
    assert warnings(32) == ""


def test_a_font_may_have_any_path(kiln):
    (kiln.dir / "字体").mkdir()
    shutil.copy(NOTO_SANS, kiln.dir / "字体/黑体 1.ttf")
    assert_drawn_by_freetype(kiln.bake(fonts=["字体/黑体 1.ttf"]), NOTO_SANS, 32)


def test_an_absent_font_lists_what_is_there(kiln):
    kiln.write("fonts/Body.ttf", b"")
    error = kiln.refuse(fonts=["fonts/Bodi.ttf"])
    assert error.startswith("font.yaml:2:3: error: there is no file fonts/Bodi.ttf")
    assert "did you mean Body.ttf?" in error


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "is empty"),
        (b"size: 32\n" * 50, "is not a font"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (NOTO_SANS.read_bytes()[:100], "is incomplete"),
        (NOTO_SANS.read_bytes()[:-20], "is incomplete"),
    ],
    ids=["empty", "text", "pointer", "cut early", "cut late"],
)
def test_a_file_that_is_no_whole_font_is_refused_and_the_old_atlas_survives(kiln, content, cause):
    kiln.bake()
    before = contents(kiln.dir / "out")
    error = kiln.refuse(fonts=[kiln.write("bad.ttf", content).name])
    assert error.startswith("font.yaml:2:3: error: bad.ttf") and cause in error
    assert contents(kiln.dir / "out") == before


@pytest.mark.parametrize("keys", [{"mode": "sdf"}, {"bold": True}], ids=str)
def test_what_needs_outlines_is_refused_for_a_bitmap_font(kiln, keys):
    entry = {"file": TERMINUS, "bold": keys.get("bold")}
    assert "needs outlines" in kiln.refuse(fonts=[entry], size=16, mode=keys.get("mode"))


def test_an_atlas_with_no_ink_is_refused(kiln):
    assert "would be empty" in kiln.refuse(chars=["U+00A0"])


def test_a_family_keeps_a_name_that_is_not_ascii(kiln):
    assert kiln.bake(fonts=[save(kiln, make_font(family="黑体"))]).info["face"] == "黑体"


@pytest.mark.parametrize("size", [16, 48])
def test_a_pixel_fonts_dots_become_whole_pixels(kiln, size):
    """The dots are read off a rendering at 20 px each, at their middles."""
    text, k = "Hg鬱漢あ驚W", size // 16
    atlas = kiln.bake(fonts=[DOT_GOTHIC], size=size, chars={"text": text}, antialias=False)
    for c in text:
        large = render(DOT_GOTHIC, c, 320, hinting="none").coverage
        rows, columns = (np.linspace(12, n - 12, round((n - 4) / 19.75)) for n in large.shape)
        dots = large[np.ix_(rows.astype(int), columns.astype(int))]
        assert np.array_equal(atlas.coverage(c), np.kron(dots, np.ones((k, k), np.uint8))), c
    assert atlas.char("H").yoffset + atlas.char("H").height == atlas.common["base"]
