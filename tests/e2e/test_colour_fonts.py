"""Colour glyphs keep their colours, and those that cannot be painted are reported."""

import io

import numpy as np
import pytest
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

from support.fontmaker import boxes, make_font, png, save
from support.paths import NOTO_EMOJI, NOTO_SANS
from support.reference import assert_drawn_by_freetype

RED, HALF_BLUE = (1, 0, 0, 1), (0, 0, 1, 0.5)
LAYERS = {"A": boxes(), "wide": boxes((0, 0, 600, 200)), "tall": boxes((200, 0, 400, 600))}


def layered_font():
    font = make_font("AB", glyphs=LAYERS)
    font.setupCOLR({"A": [("wide", 0), ("tall", 1)]}, version=0)
    font.setupCPAL([[RED, HALF_BLUE]])
    return font


def add_svg(font):
    table = font.font["SVG "] = newTable("SVG ")
    glyph = font.font.getGlyphID("A")
    table.docList = [(f'<svg><rect id="glyph{glyph}" width="9" height="9"/></svg>', glyph, glyph)]
    return font


def painted_font():
    font = make_font("AB", glyphs=LAYERS)
    font.setupCOLR(
        {"A": {"Format": 10, "Glyph": "wide", "Paint": {"Format": 2, "PaletteIndex": 0}}}, version=1
    )
    font.setupCPAL([[RED]])
    return font


def test_an_emoji_strike_is_scaled_down_beside_plain_glyphs(kiln):
    atlas = kiln.bake(fonts=[NOTO_SANS, NOTO_EMOJI], chars={"text": "A😀"})
    assert_drawn_by_freetype(atlas, NOTO_SANS, 32, "A")
    assert (atlas.texels("A")[:, :, :3] == 255).all()
    assert atlas.common["redChnl"] == 0

    font = TTFont(NOTO_EMOJI)
    source = Image.open(
        io.BytesIO(font["CBDT"].strikeData[0][font.getBestCmap()[0x1F600]].imageData)
    )
    scale = 32 / 109
    assert atlas.char("😀").xadvance == round(source.width * scale)
    ours, theirs = atlas.texels("😀") / 255, np.asarray(source.convert("RGBA")) / 255
    ink = [(image[:, :, :3] * image[:, :, 3:]).sum(axis=(0, 1)) for image in (ours, theirs)]
    assert ink[0] == pytest.approx(ink[1] * scale**2, rel=0.02)


def sbix_font():
    """Pictures of A in three sizes and colours, and only an outline for B."""
    font = make_font("AB")
    table = font.font["sbix"] = newTable("sbix")
    for ppem, colour in (16, "red"), (40, "lime"), (80, "blue"):
        picture = png(Image.new("RGBA", (ppem, ppem), colour))
        table.strikes[ppem] = Strike(ppem=ppem)
        table.strikes[ppem].glyphs["A"] = Glyph(
            glyphName="A", graphicType="png ", imageData=picture
        )
    return font


def test_an_sbix_fonts_glyph_with_no_picture_is_never_baked_blank(kiln):
    error = kiln.refuse(fonts=[save(kiln, sbix_font())], chars={"text": "AB"})
    assert "cannot draw 1 character, such as B (U+0042)" in error


def test_the_smallest_sbix_strike_that_is_large_enough_is_taken(kiln):
    atlas = kiln.bake(fonts=[save(kiln, sbix_font())], size=20, chars={"text": "A"})
    assert atlas.texels("A")[10, 10].tolist() == [0, 255, 0, 255]
    assert (atlas.coverage("A") > 127).sum() == 20 * 20


@pytest.mark.parametrize(
    "font", [layered_font(), add_svg(layered_font())], ids=["alone", "with SVG"]
)
def test_colr_layers_are_stacked_in_order(kiln, font):
    atlas = kiln.bake(fonts=[save(kiln, font)], size=10, hinting="none", chars={"text": "AB"})
    texels = atlas.texels("A").astype(int)
    assert texels.shape == (6, 6, 4)
    for (y, x), expected in {
        (5, 0): (255, 0, 0, 255),
        (0, 2): (0, 0, 255, 128),
        (5, 2): (127, 0, 128, 255),
    }.items():
        assert np.abs(texels[y, x] - expected).max() <= 1
    assert (atlas.texels("B")[1, 1] == 255).all()


@pytest.mark.parametrize(
    "font, kind", [(painted_font(), "COLRv1"), (add_svg(make_font("AB")), "SVG")]
)
def test_what_cannot_be_painted_is_reported_or_left_to_the_next_font(kiln, font, kind):
    path = save(kiln, font)
    error = kiln.refuse(fonts=[path], chars={"text": "AB"})
    assert kind in error and "A (U+0041)" in error
    assert_drawn_by_freetype(
        kiln.bake(fonts=[path, NOTO_SANS], chars={"text": "AB"}), NOTO_SANS, 32, "A"
    )


@pytest.mark.parametrize("texture", [{"pixels": "gray"}, {"channel_packing": True}], ids=str)
def test_colour_is_refused_on_pages_that_hold_none(kiln, texture):
    assert "😀 (U+1F600) in colour" in kiln.refuse(
        fonts=[NOTO_EMOJI], chars={"text": "😀"}, texture=texture
    )
