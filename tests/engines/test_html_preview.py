"""The file that `output.preview` writes, opened from disk in Chromium."""

import numpy as np
import pytest
from fontTools.ttLib import TTFont

from cases import CASES, EVERY_GLYPH, JAPANESE, draw_sprite, in_rows
from html_preview import ALARM, LIGHT, MARGIN, Page, assert_draws
from support.paths import NOTO_SANS

STYLED = CASES["an outline and a shadow"].keys
DRAWN = {
    "plain": ({}, 1, ()),
    "zoomed": ({}, 3, ()),
    "several pages": ({"texture": {"max": 64}}, 1, ()),
    "styled": (STYLED, 2, ()),
    "indexed": ({"texture": {"pixels": "indexed"}}, 1, ()),
    "gray": ({"texture": {"pixels": "gray"}}, 1, ()),
    "premultiplied": ({"texture": {"premultiply": True}}, 1, ["--premultiplied"]),
    "premultiplied colour": ({**STYLED, "texture": {"premultiply": True}}, 1, ["--premultiplied"]),
    "channel-packed": ({"texture": {"channel_packing": True, "max": 64}}, 1, ()),
    "TGA": ({"texture": {"format": "tga", "max": 64}}, 1, ()),
    "BC3 in DDS": ({**STYLED, "texture": {"format": "dds", "blocks": "bc3"}}, 1, ()),
    "EAC in KTX2": ({"texture": {"format": "ktx2", "blocks": "eac", "mipmaps": 1}}, 1, ()),
    "sdf": ({"mode": "sdf", "distance_range": 6}, 3, ()),
    "channel-packed sdf": ({"mode": "sdf", "texture": {"channel_packing": True}}, 2, ()),
    "msdf": ({"mode": "msdf"}, 4, ()),
    "mtsdf": ({"mode": "mtsdf"}, 1, ()),
}


@pytest.mark.parametrize("keys, zoom, flags", DRAWN.values(), ids=list(DRAWN))
def test_typed_text_is_drawn_as_the_command_draws_it(kiln, tab, keys, zoom, flags):
    page = Page(kiln, tab, **keys)
    page.choose("#zoom", zoom)
    assert_draws(page, kiln, "jAVa To, vow!\n(quartz) 42", zoom, flags, tolerance=3)


def test_kerning_can_be_turned_off(kiln, tab):
    page = Page(kiln, tab)
    page.type("AV")
    plain = page.atlas.char("A").xadvance + page.atlas.char("V").xadvance
    assert page.text("#extent").startswith(f"{plain + page.atlas.kernings[65, 86]} ×")
    page.press("#kerning")
    assert page.text("#extent").startswith(f"{plain} ×")


def test_missing_characters_are_marked_and_named_once(kiln, tab):
    page = Page(kiln, tab)
    page.type("AB")
    assert page.text("#missing") is None
    assert not (page.picture("#text-view") == ALARM).all(axis=2).any()
    page.type("走A走\U00020bb7\u200d")
    assert page.text("#missing-count") == "3 missing"
    assert page.texts("#missing-list button") == ["走 U+8D70", "\U00020bb7 U+20BB7", "U+200D"]
    assert (page.picture("#text-view") == ALARM).all(axis=2).any()
    tab.point(*page.at("#text-view", 10, 15))
    assert page.text("#tip").startswith("走 U+8D70Missing")


def test_glyph_0_stands_for_a_missing_character(kiln, tab):
    page = Page(kiln, tab, aliases={"U+0000": "?", "U+0009": " ", "U+0085": "A"}, kerning=False)
    page.type("? A")
    expected = page.picture("#text-view")[:-MARGIN]  # the corners change with the list below
    page.type("走\t\x85")
    assert (page.picture("#text-view")[:-MARGIN] == expected).all()
    assert page.texts("#missing-list button") == ["走 U+8D70"]
    tab.point(*page.at("#text-view", 6, 15))
    assert page.text("#tip").startswith("走 U+8D70Missing") and "Advance" in page.text("#tip")


@pytest.mark.parametrize("keys, ink", [
    ({}, (24, 24, 24)),
    ({"style": {"fill": "#f80"}}, (255, 136, 0)),
], ids=["white turns dark", "colour stays"])
def test_the_background_can_be_light(kiln, tab, keys, ink):
    page = Page(kiln, tab, **keys)
    page.choose("#background", "light")
    for view in ("#text-view", "#page-view"):
        picture = page.picture(view)
        assert tuple(picture[4, 4]) == LIGHT
        assert (picture == ink).all(axis=2).sum() > 500


def test_pointing_at_a_page_shows_the_glyph_and_its_metrics(kiln, tab):
    page = Page(kiln, tab, texture={"max": 128}, aliases={"Ａ": "A"})
    c = page.atlas.char("A")
    page.choose("#page", c.page)
    page.choose("#page-zoom", 2)
    before = page.picture("#page-view")
    tab.point(*page.at("#page-view", 2 * c.x + c.width, 2 * c.y + c.height))
    assert page.text("#tip strong") == "A U+0041"
    assert page.rows("#tip") == {
        "Position": f"{c.x}, {c.y}", "Size": f"{c.width} × {c.height}",
        "Offset": f"{c.xoffset}, {c.yoffset}", "Advance": str(c.xadvance),
        "Page": page.atlas.pages[c.page], "Shared with": "Ａ U+FF21"}

    page.on("#tip", "it.hidden = true")
    ys, xs = np.nonzero((page.picture("#page-view") != before).any(axis=2))
    outline = (xs.min() + 1, ys.min() + 1, xs.max(), ys.max())
    assert outline == tuple(MARGIN + 2 * n for n in (c.x, c.y, c.x + c.width, c.y + c.height))

    page.on("#tip", "it.hidden = false")
    tab.point(2, 2)
    assert page.text("#tip") is None


def test_clicking_a_glyph_in_the_text_opens_its_page(kiln, tab):
    page = Page(kiln, tab, chars=["a-z"], texture={"max": 64})
    c = next(c for c in page.atlas.chars.values() if c.width and c.page == 1)
    page.type(chr(c.id))
    tab.click(*page.at("#text-view", max(c.xoffset, 0) + c.width / 2, c.yoffset + c.height / 2))
    assert page.on("#page", "it.selectedOptions[0].text") == "1: font_1.png"


def test_names_and_text_stay_text(kiln, tab):
    markup = "</script><!--<script>alert(1)</script><img src=x onerror=alert(1)>&amp;"
    font = TTFont(NOTO_SANS)
    for record in font["name"].names:
        if record.nameID in (1, 4, 16):
            record.string = markup.replace("=", ":")
    font.save(kiln.dir / "odd.ttf")
    name = "<b>#1 & 50%?'字"
    page = Page(kiln, tab, name=name, fonts=["odd.ttf"])
    page.type(markup)
    assert page.text("#name") == name
    assert tab.evaluate("document.title").startswith(name)
    assert page.text("#face").startswith("</script><!--<script>")
    assert page.text("#page") == f"0: {name}_0.png"
    assert page.text("#failure") is None
    assert page.on("body", "it.querySelectorAll('b, img').length") == 0
    assert not tab.errors()


def test_every_page_that_is_gone_is_named(kiln, tab):
    page = Page(kiln, tab, texture={"max": 64})
    for name in ("font_0.png", "font_3.png"):
        (kiln.dir / "out" / name).unlink()
    page.open()
    assert page.text("#failure").startswith("Cannot load font_0.png, font_3.png: ")


def test_a_page_of_another_size_is_not_drawn_from(kiln, tab):
    page = Page(kiln, tab)
    draw_sprite(kiln.dir / "out/font_0.png", 300, 300)
    page.open()
    assert "font_0.png: it is from another build" in page.text("#failure")


def test_an_atlas_of_images_alone_opens(kiln, tab):
    draw_sprite(kiln.dir / "7.png", 10, 14)
    page = Page(kiln, tab, fonts=None, size=None, images=[{"file": "{char}.png"}])
    assert page.on("#text", "it.value") == "7"
    assert_draws(page, kiln, "77 7")


def test_pointing_at_a_frame_names_it(kiln, tab):
    draw_sprite(kiln.dir / "<sword>.png", 9, 40)
    page = Page(kiln, tab, fonts=None, size=None, images=[{"file": "*.png"}],
                packing={"rotate": True}, texture={"max": [64, 16]})
    page.choose("#page-zoom", 1)
    tab.point(*page.at("#page-view", 38, 4))
    assert page.text("#tip strong") == "<sword>.png"
    assert page.rows("#tip") == {"Position": "0, 0", "Size": "40 × 9", "Page": "font_0.png"}
    assert not tab.errors()


def test_the_largest_distance_field_can_be_zoomed_all_the_way(kiln, tab):
    page = Page(kiln, tab, size=1024, mode="sdf", chars=[{"text": "W"}])
    tab.resize(1280, 1400, density=2)
    page.choose("#zoom", 12)
    page.on("#text-view", "it.scrollTo(5000, 7000)")
    page.settle()
    x, y, width, height = (2 * side for side in page.box("#text-view canvas"))
    assert (tab.screenshot()[y:y + height, x:x + width] == 255).all(axis=2).any()
    assert not tab.errors()


def test_8500_glyphs_need_no_more_elements_or_canvas_than_a_few(kiln, tab):
    page = Page(kiln, tab, **EVERY_GLYPH, texture={"max": 1024})
    assert page.rows("#facts")["Glyphs"] == "8,500"
    assert page.path.stat().st_size < 600_000
    assert_draws(page, kiln, "".join(JAPANESE[::200]))
    page.type(in_rows(JAPANESE))
    page.choose("#zoom", 12)
    assert page.text("#missing") is None
    assert tab.evaluate("document.querySelectorAll('*').length") < 150
    assert page.on("#text-view canvas", "it.width * it.height") < 1280 * 1400
    page.on("#text-view", "it.scrollTo(9000, 20000)")
    page.settle()
    assert (page.picture("#text-view") == 255).all(axis=2).any()
    assert not tab.errors()
