"""Fallback chains, variable fonts, synthetic styles, regional forms and features."""

import freetype
import numpy as np
import pytest
from fontTools.ttLib import TTFont

from support.fontmaker import boxes, make_font, save
from support.paths import INTER, NOTO_CJK, NOTO_CJK_FULL, NOTO_SANS, system_font
from support.reference import assert_drawn_by_freetype, coverage_of, render
from support.shaping import Shaper, round_away

FACES = {"ja": 0, "ko": 1, "zh-Hans": 2, "zh-Hant": 3, "zh-HK": 4}


def test_a_fallback_shares_the_first_fonts_baseline(kiln):
    alone = kiln.bake()
    atlas = kiln.bake(fonts=[NOTO_SANS, NOTO_CJK], chars={"text": "Aあ"})
    assert atlas.common["base"] == alone.common["base"]
    assert_drawn_by_freetype(atlas, NOTO_SANS, 32, "A")
    assert_drawn_by_freetype(atlas, NOTO_CJK, 32, "あ")


def test_a_fonts_own_chars_and_exclude_limit_what_it_draws(kiln):
    first = {"file": NOTO_SANS, "chars": ["a-z"], "exclude": [{"text": "g"}]}
    atlas = kiln.bake(fonts=[first, NOTO_CJK], chars={"text": "agQ"})
    assert_drawn_by_freetype(atlas, NOTO_SANS, 32, "a")
    assert_drawn_by_freetype(atlas, NOTO_CJK, 32, "gQ")


def test_scale_and_shift_apply_to_one_font(kiln):
    fallback = {"file": NOTO_CJK, "scale": 0.75, "shift_y": 2}
    atlas = kiln.bake(fonts=[NOTO_SANS, fallback], chars={"text": "Aあ"})
    expected = render(NOTO_CJK, "あ", 24)
    assert np.array_equal(atlas.coverage("あ"), expected.coverage)
    assert atlas.char("あ").yoffset == atlas.common["base"] - expected.top + 2
    assert atlas.char("あ").xadvance == 24


@pytest.mark.parametrize("language", FACES)
def test_a_language_gives_the_forms_of_that_regions_own_face(kiln, language):
    text = "直骨今。，"
    atlas = kiln.bake(fonts=[NOTO_SANS, NOTO_CJK_FULL], chars={"text": text}, language=language)
    assert_drawn_by_freetype(atlas, NOTO_CJK_FULL, 32, text, face=FACES[language])


def test_quotes_come_from_the_cjk_font_only_under_japanese_or_chinese(kiln):
    def bake(language):
        return kiln.bake(fonts=[NOTO_SANS, NOTO_CJK], chars={"text": "“…A"}, language=language)

    assert bake("zh-Hans").char("“").xadvance == 32
    assert bake("ja").char("…").xadvance == 32
    assert_drawn_by_freetype(bake("en"), NOTO_SANS, 32)


def test_the_process_locale_chooses_no_forms(kiln):
    config = kiln.config(fonts=[NOTO_CJK], chars={"text": "直骨"}, features=["palt"])
    kiln.run("build", config, env={"LC_ALL": "zh_CN.UTF-8", "LANG": "zh_CN.UTF-8"})
    assert_drawn_by_freetype(kiln.atlas(), NOTO_CJK, 32, "直骨")


def test_a_feature_may_change_advances_and_offsets(kiln):
    atlas = kiln.bake(
        fonts=[NOTO_CJK], size=100, chars={"text": "「く"}, features=["palt"], language="ja"
    )
    for c in "「く":
        (shaped,) = Shaper(NOTO_CJK, language="ja", features=["palt"]).shape(c, "Hira")
        assert atlas.char(c).xadvance == round_away(shaped.advance / 10) < 100
        assert atlas.char(c).xoffset == render(NOTO_CJK, c, 100).left + round_away(shaped.x / 10)


def test_a_feature_may_swap_glyphs(kiln):
    font = make_font(features="feature ss01 { sub A by H; } ss01;")
    atlas = kiln.bake(fonts=[save(kiln, font)], features=["ss01"])
    assert atlas.char("A")[1:] == atlas.char("H")[1:]


def test_an_unknown_feature_lists_those_that_exist(kiln):
    error = kiln.refuse(features=["smcp", "smpc"])
    assert error.startswith("font.yaml:6:3: error") and '"smpc"' in error and "onum, ordn" in error


def render_overlapped(font, character, size, axes):
    face = freetype.Face(str(font))
    face.set_var_design_coords(axes)
    face.set_pixel_sizes(0, size)
    face.load_char(character, freetype.FT_LOAD_TARGET_LIGHT)
    face.glyph._FT_GlyphSlot.contents.outline.flags |= 0x40  # FT_OUTLINE_OVERLAP
    face.glyph.render(freetype.FT_RENDER_MODE_NORMAL)
    coverage = coverage_of(face.glyph.bitmap)
    ys, xs = np.nonzero(coverage)
    return coverage[ys.min():ys.max() + 1, xs.min():xs.max() + 1]


@pytest.mark.parametrize(
    "entry, axes",
    [
        ({}, [400, 0]),
        ({"axes": {"wght": 650, "slnt": -4.5}}, [650, -4.5]),
        ({"instance": "semi bold italic"}, [600, -10]),
        ({"instance": "Bold", "axes": {"slnt": -3}}, [700, -3]),
    ],
    ids=str,
)
def test_a_variable_font_is_drawn_and_spaced_at_its_instance(kiln, entry, axes):
    atlas = kiln.bake(fonts=[{"file": INTER, **entry}], size=64, chars={"text": "4tWg"})
    assert atlas.info["italic"] == (axes[1] != 0)
    for c in "4tWg":
        assert np.array_equal(atlas.coverage(c), render_overlapped(INTER, c, 64, axes))
        (shaped,) = Shaper(INTER, axes=axes).shape(c, "Latn")
        assert atlas.char(c).xadvance == round_away(shaped.advance * 64 / 2816)


def test_overlapping_contours_of_a_variable_font_leave_no_seam(kiln):
    """Both boxes have their left edge halfway through a pixel, which must stay half covered."""
    font = make_font("A", glyphs={"A": boxes((150, 0, 500, 400), (150, 200, 500, 700))})
    font.setupFvar([("wght", 100, 400, 900, "Weight")], [])
    font.setupGvar({})
    atlas = kiln.bake(fonts=[save(kiln, font)], size=10, hinting="none", chars={"text": "A"})
    assert np.abs(atlas.coverage("A")[:, 0].astype(int) - 128).max() <= 1


@pytest.mark.parametrize(
    "entry, parts",
    [
        ({"axes": {"wdth": 100}}, ['no axis "wdth"', "wght from 100 to 900"]),
        ({"axes": {"wght": 1000}}, ["out of range", "wght from 100 to 900"]),
        ({"instance": "Heavy"}, ['no instance "Heavy"', "Light, Light Italic"]),
        ({"file": NOTO_SANS, "axes": {"wght": 500}}, ["not a variable font"]),
    ],
    ids=["axis", "range", "instance", "static"],
)
def test_a_wrong_axis_or_instance_is_refused_with_the_right_ones(kiln, entry, parts):
    error = kiln.refuse(fonts=[{"file": INTER, **entry}])
    assert error.startswith(("font.yaml:3:", "font.yaml:4:")) and all(
        part in error for part in parts
    )


def test_a_thin_default_weight_is_warned_of_unless_one_is_chosen(kiln):
    font = make_font()
    font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    font.setupGvar({})
    path = save(kiln, font)
    assert (
        "default weight is 100" in kiln.run("build", kiln.config(fonts=[path], chars="A-H")).stderr
    )
    chosen = kiln.config(fonts=[{"file": path, "axes": {"wght": 100}}], chars="A-H")
    assert kiln.run("build", chosen).stderr == ""


def test_synthetic_bold_thickens_by_a_24th_of_the_em_and_keeps_the_baseline(kiln):
    font = save(kiln, make_font("A"))
    atlas = kiln.bake(fonts=[{"file": font, "bold": True}], size=120, hinting="none", chars="A")
    a = atlas.char("A")
    assert (a.width, a.height, a.xadvance, atlas.info["bold"]) == (48 + 5, 36 + 5, 72 + 5, 1)
    assert a.yoffset + a.height == atlas.common["base"]


def test_synthetic_italic_slants_by_12_degrees(kiln):
    font = save(kiln, make_font("A"))
    atlas = kiln.bake(fonts=[{"file": font, "italic": True}], size=500, hinting="none", chars="A")
    coverage = atlas.coverage("A").astype(float)
    centres = coverage @ np.arange(coverage.shape[1]) / coverage.sum(axis=1)
    assert np.degrees(np.arctan((centres[0] - centres[-1]) / (len(centres) - 1))) == pytest.approx(
        12, abs=0.1
    )
    assert atlas.info["italic"] == 1


def test_an_alias_shares_its_targets_rectangle(kiln):
    font = save(kiln, make_font("〜"))
    assert "aliases" in kiln.refuse(fonts=[font], chars={"text": "～"})
    atlas = kiln.bake(fonts=[font], chars={"text": "～〜"}, aliases={"～": "〜"})
    assert atlas.char("～")[1:] == atlas.char("〜")[1:]


def test_all_means_every_character_of_the_chain(kiln):
    fonts = [save(kiln, make_font("AB"), "a.ttf"), save(kiln, make_font("Bあ"), "b.ttf")]
    expected = {code for font in fonts for code in TTFont(font).getBestCmap()}
    assert set(kiln.bake(fonts=fonts, chars="all").chars) == expected


def test_a_language_gives_no_letter_its_form_for_the_start_of_a_word(kiln):
    font = system_font("NotoSansBengali-Regular.ttf")
    assert_drawn_by_freetype(kiln.bake(fonts=[font], chars="U+09C7-09C8", language="bn"), font, 32)
