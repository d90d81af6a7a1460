"""Fills, outlines and shadows on real fonts."""

import os
import re
import string
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from support.fields import grown
from support.outlines import true_depths
from support.paths import (DOT_GOTHIC, INTER, MISAKI, NOTO_CJK, NOTO_EMOJI, NOTO_SANS, ROOT,
                           TERMINUS)

BLACK_OUTLINE = {"outline": {"width": 3, "color": "#000"}}


def bake(kiln, text, style, font=NOTO_SANS, **keys):
    return kiln.bake(fonts=[font], chars=[{"text": text}], style=style, **keys)


def placed(atlas, character, values, margin=40):
    """Values for a glyph's texels on a canvas where the pen and the line's top are fixed."""
    c = atlas.char(character)
    canvas = np.zeros((4 * margin, 4 * margin), values.dtype)
    top, left = margin + c.yoffset, margin + c.xoffset
    canvas[top:top + c.height, left:left + c.width] = values
    return canvas


@pytest.mark.parametrize("join", ["round", "square"])
@pytest.mark.parametrize("font, text", [
    (NOTO_SANS, string.ascii_letters + string.digits + string.punctuation),
    (INTER, string.ascii_letters + string.digits),
    (NOTO_CJK, "鬱永あ回驚、。人火乂"),
], ids=["latin", "overlapping", "kanji"])
def test_an_outline_of_3_grows_the_box_by_6_and_lowers_both_offsets_by_3(kiln, font, text, join):
    plain = bake(kiln, text, None, font)
    outlined = bake(kiln, text, {"outline": {"width": 3, "join": join}}, font)
    for character in text:
        a, b = plain.char(character), outlined.char(character)
        assert (b.width, b.height, b.xoffset, b.yoffset, b.xadvance) == (
            a.width + 6, a.height + 6, a.xoffset - 3, a.yoffset - 3, a.xadvance), character
    assert outlined.kernings == plain.kernings
    for key in ("base", "lineHeight"):
        assert outlined.common[key] == plain.common[key]


@pytest.mark.parametrize("style, keys", [
    (BLACK_OUTLINE, {}),
    ({"outline": {"width": 0.4, "color": "#000"}}, {"padding": [1, 2, 3, 4], "spacing": 5}),
    ({"shadow": {"offset": [-4, 7], "blur": 2.5, "color": "#000"}}, {}),
    ({**BLACK_OUTLINE, "shadow": {"offset": [2, -9], "color": "#00000080"}}, {}),
])
def test_no_style_moves_or_changes_the_text(kiln, style, keys):
    plain, styled = bake(kiln, "Hg&", None), bake(kiln, "Hg&", style, **keys)
    for character in "Hg&":
        texels = styled.texels(character)
        white = placed(styled, character, texels[:, :, 0] * (texels[:, :, 3] / 255))
        assert abs(white - placed(plain, character, plain.coverage(character))).max() <= 1


@pytest.mark.parametrize("font, text, width", [
    (NOTO_SANS, "8B%", 10),
    (NOTO_CJK, "8B%回", 10),
    (NOTO_SANS, "aW", 0.5),
    (NOTO_CJK, "鬱あ", 1.3),
    (INTER, "4t", 2),
])
def test_an_outline_is_all_that_lies_within_its_width(kiln, font, text, width):
    atlas = bake(kiln, text, {"outline": {"width": width}}, font, hinting="none")
    for character in text:
        alpha = atlas.coverage(character) / 255
        depths = true_depths(atlas, font, character) + width
        # No point of a texel is further than 0.71 from its centre.
        assert (alpha[depths > 0.75] == 1).all(), f"{character} has a hole"
        assert (alpha[depths < -0.75] == 0).all()
        edge = abs(depths) < 0.75
        assert abs(alpha - (depths + 0.5).clip(0, 1))[edge].mean() < 0.04


def test_overlapping_contours_leave_no_seam_in_the_fill(kiln):
    atlas = bake(kiln, "4t", BLACK_OUTLINE, INTER, size=64, hinting="none")
    for character in "4t":
        deep = true_depths(atlas, INTER, character) > 0.75
        assert deep.sum() > 100
        assert (atlas.texels(character)[deep] == 255).all()


def test_a_square_join_fills_the_corner_that_a_round_one_leaves(kiln):
    for join, corner in (("round", 0), ("square", 255)):
        atlas = bake(kiln, "H", {"outline": {"width": 10, "join": join}})
        assert atlas.coverage("H")[1, 1] == atlas.coverage("H")[-2, -2] == corner


@pytest.mark.parametrize("span", ["caps", "line"])
def test_a_gradient_is_the_same_across_glyphs(kiln, span):
    atlas = bake(kiln, "Hxg|", {"fill": {"gradient": ["#f00", "#00f"], "span": span}})
    base, cap_height = atlas.common["base"], 714 * 32 / 1000
    top, bottom = (base - cap_height, base) if span == "caps" else (0, atlas.common["lineHeight"])
    for character in "Hxg|":
        texels = atlas.texels(character).astype(int)
        rows, columns = np.nonzero(texels[:, :, 3])
        blue = ((rows + atlas.char(character).yoffset + 0.5 - top) / (bottom - top)).clip(0, 1)
        expected = np.stack([1 - blue, 0 * blue, blue], axis=1) * 255
        assert abs(texels[rows, columns, :3] - expected).max() <= 2


def test_a_shadow_is_the_glyph_moved_and_lies_under_it(kiln):
    plain = bake(kiln, "&", None)
    shadowed = bake(kiln, "&", {"fill": "#ffffff80",
                                "shadow": {"offset": [2, -3], "color": "#000000c0"}})
    ink = placed(plain, "&", plain.coverage("&") / 255)
    text, shadow = ink * 0x80 / 255, np.roll(ink, (-3, 2), axis=(0, 1)) * 0xC0 / 255
    alpha = placed(shadowed, "&", shadowed.coverage("&"))
    assert abs(alpha - 255 * (text + shadow * (1 - text))).max() <= 1


@pytest.mark.parametrize("style, colour", [
    ({"fill": "#fc0"}, (255, 204, 0)),
    ({"outline": {"width": 2, "color": "#204080"}}, (32, 64, 128)),
    ({"shadow": {"offset": [0, 0], "blur": 6, "color": "#0ff"}}, (0, 255, 255)),
])
@pytest.mark.parametrize("padding", [0, 2])
def test_clear_texels_beside_ink_have_its_colour(kiln, style, colour, padding):
    page = bake(kiln, "Hag", style, padding=padding, spacing=2).pixels[0]
    inked = page[:, :, 3] > 0
    fringe = page[grown(inked) & ~inked]
    assert len(fringe) > 100
    assert (fringe[:, :3] == colour).all()


@pytest.mark.parametrize("font, size, text", [
    (DOT_GOTHIC, 16, "Ag鬱あ"), (MISAKI, 8, "Ag漢あ"), (TERMINUS, 16, "Ag"),
])
def test_pixel_fonts_stay_crisp_with_an_outline_and_a_shadow(kiln, font, size, text):
    style = {"outline": {"width": 1, "color": "#00f", "join": "square"},
             "shadow": {"offset": [1, 1], "color": "#f00"}}
    plain, atlas = (bake(kiln, text, each, font, size=size, antialias=False)
                    for each in (None, style))
    for character in text:
        ink = np.pad(plain.coverage(character) > 0, (1, 2))
        expected = np.zeros((*ink.shape, 4), np.uint8)
        expected[np.roll(grown(ink), (1, 1), axis=(0, 1))] = (255, 0, 0, 255)
        expected[grown(ink)] = (0, 0, 255, 255)
        expected[ink] = 255
        texels = atlas.texels(character)
        assert np.array_equal(texels * (texels[:, :, 3:] > 0), expected), character


def test_a_colour_glyph_keeps_its_colours_inside_an_outline(kiln):
    plain = bake(kiln, "🍎", None, NOTO_EMOJI).texels("🍎")
    texels = bake(kiln, "🍎", {**BLACK_OUTLINE, "fill": "#0f0"}, NOTO_EMOJI).texels("🍎")
    solid = np.pad(plain[:, :, 3] == 255, 3)
    assert np.array_equal(texels[solid], plain[solid[3:-3, 3:-3]])
    assert (texels[grown(grown(solid))][:, 3] == 255).all()


@pytest.mark.parametrize("antialias", [True, False])
def test_the_widest_outline_and_blur_on_the_largest_glyph_are_whole(kiln, antialias):
    style = {"outline": {"width": 255}, "shadow": {"offset": [255, 255], "blur": 255}}
    plain = bake(kiln, "鬱", None, NOTO_CJK, size=1024, antialias=antialias).char("鬱")
    atlas = bake(kiln, "鬱", style, NOTO_CJK, size=1024, antialias=antialias)
    c = atlas.char("鬱")
    left, top = plain.xoffset - c.xoffset, plain.yoffset - c.yoffset
    assert (atlas.coverage("鬱")[top:top + plain.height, left:left + plain.width] == 255).all()


@pytest.mark.parametrize("keys, reason", [
    ({"style": {"fill": "#12345"}}, "#rrggbb"),
    ({"style": {"outline": {"width": -1}}}, "width"),
    ({"style": {"outline": {"width": 256}}}, "255"),
    ({"style": {"shadow": {"blur": 1000}}}, "255"),
    ({"style": {"fill": "#f00"}, "texture": {"pixels": "gray"}}, "gray"),
    ({"style": BLACK_OUTLINE, "texture": {"channel_packing": True}}, "channel"),
])
def test_a_style_that_cannot_work_is_refused_with_the_reason(kiln, keys, reason):
    assert reason in kiln.refuse(**keys)


@pytest.mark.slow
def test_the_gallery_shows_what_the_examples_bake(kiln):
    subprocess.run([sys.executable, ROOT / "docs/gallery.py", kiln.dir], check=True,
                   env={**os.environ, "GLYPHKILN": str(kiln.command)})
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    shown = {"readme.png", *re.findall(r"\]\(gallery/(.+?)\)", manual)}
    assert sorted(shown) == sorted(path.name for path in kiln.dir.glob("*.png"))
    for name in shown:
        kept, fresh = (np.asarray(Image.open(folder / name), int)
                       for folder in (ROOT / "docs/gallery", kiln.dir))
        # Another FreeType may hint a little differently.
        assert abs(kept.shape[0] - fresh.shape[0]) <= 1 and kept.shape[1] == fresh.shape[1], name
        assert abs(kept.mean(axis=(0, 1)) - fresh.mean(axis=(0, 1))).max() < 2, name
