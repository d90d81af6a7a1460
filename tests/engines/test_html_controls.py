"""Selecting, scrolling and zooming in the HTML preview, and what it keeps."""

import numpy as np
import pytest
from PIL import Image

from html_preview import CHOSEN, DARK, MARGIN, Page, assert_draws

GLOW = {"size": 48, "style": {"outline": {"width": 1.5}, "shadow": {"blur": 9}}}
NUMBERED_LINES = "\n".join(f"line {number}" for number in range(1, 601))


def middle_of_cell(page, text, index):
    """Where a character of one line is on the screen, by the descriptor's advances."""
    pens = [0]
    for first, second in zip(text, text[1:] + "\0"):
        pair = page.atlas.kernings.get((ord(first), ord(second)), 0)
        pens.append(pens[-1] + page.atlas.char(first).xadvance + pair)
    left = min(0, page.atlas.char(text[0]).xoffset)
    top = min(0, *(page.atlas.char(c).yoffset for c in text))
    x = (pens[index] + pens[index + 1]) / 2
    return page.at("#text-view", x - left, page.atlas.common["base"] - 8 - top)


def line_in_the_middle(page, zoom):
    middle = page.on("#text-view", "it.scrollTop + it.clientHeight / 2") - MARGIN
    return int(middle / zoom / page.atlas.common["lineHeight"]) + 1


def test_a_selection_lasts_and_stays_in_view(kiln, tab):
    page = Page(kiln, tab, size=64)
    page.type("x.")
    tab.click(*middle_of_cell(page, "x.", 1))
    tab.point(*page.at("#page-view", 3, 3))
    tab.point(2, 2)
    for zoom in ("fit", 8, 1, 4):
        page.choose("#page-zoom", zoom)
        assert page.text("#page-details strong") == ". U+002E"
        assert page.shows("#page-view", CHOSEN)
    assert page.shows("#text-view", CHOSEN)


def test_every_missing_character_is_listed_and_copied_and_leads_to_its_first_use(kiln, tab):
    page = Page(kiln, tab)
    missing = [chr(0x4E00 + i) for i in range(71)]
    text = "a\n".join(missing) + missing[-1]
    page.type(text)
    assert page.texts("#missing-list button") == [f"{c} U+{ord(c):04X}" for c in missing]

    page.on("#text-view", "it.scrollTo(0, 0)")
    page.press("#missing-list button:last-child")
    assert page.on("#text", "[it.selectionStart, it.selectionEnd]") == [210, 211]
    assert page.text("#text-details strong").startswith(missing[-1])
    assert page.shows("#text-view", CHOSEN)

    page.press("#missing-copy")
    page.on("#text", "{ it.focus(); it.select(); }")
    tab.call("Input.dispatchKeyEvent", type="keyDown", commands=["paste"])
    assert page.on("#text", "it.value") == "".join(missing)


def test_the_keyboard_reaches_every_glyph_and_its_metrics(kiln, tab):
    page = Page(kiln, tab, chars=[{"text": "abcd "}])
    page.type("ab\ncd")
    page.keys("Tab")
    for key, letter in [("ArrowRight", "a"), ("ArrowRight", "b"), ("ArrowDown", "d"),
                        ("ArrowLeft", "c"), ("ArrowUp", "a"), ("End", "d")]:
        page.keys(key)
        assert page.text("#text-details strong")[0] == letter
        assert page.text("#page-details strong")[0] == letter
        assert page.rows("#text-details")["Advance"] == str(page.atlas.char(letter).xadvance)
    page.keys("Escape")
    assert page.text("#text-details") == page.text("#page-details") == ""

    page.keys("Tab", "Tab", "Tab", "Tab")
    reached = set()
    for _ in range(4):
        page.keys("ArrowRight")
        reached.add(page.text("#page-details strong")[0])
    assert reached == set("abcd")


def test_a_tap_shows_the_metrics(kiln, tab):
    page = Page(kiln, tab)
    page.type("AB")
    tab.tap(*middle_of_cell(page, "AB", 1))
    page.settle()
    assert page.rows("#text-details")["Advance"] == str(page.atlas.char("B").xadvance)
    assert page.text("#tip") is None


def test_the_controls_and_the_pictures_agree_after_going_back(kiln, tab):
    page = Page(kiln, tab, texture={"max": 128})
    page.type("AV")
    page.press("#kerning")
    page.choose("#page", 1)
    page.choose("#page-zoom", 2)
    tab.point(2, 2)
    before = [page.picture(view) for view in ("#text-view", "#page-view")]
    tab.visit(kiln.write("elsewhere.html", "<p>Elsewhere").as_uri())
    tab.back()
    page.settle()
    assert [page.on(it, "it.value") for it in ("#text", "#page")] == ["AV", "1"]
    assert not page.on("#kerning", "it.checked")
    assert all(map(np.array_equal, before, map(page.picture, ("#text-view", "#page-view"))))
    c = next(c for c in page.atlas.chars.values() if c.page == 1 and c.width)
    tab.point(*page.at("#page-view", 2 * c.x + c.width, 2 * c.y + c.height))
    assert page.text("#tip strong")[0] == chr(c.id)


def test_a_reload_shows_the_new_bake_with_the_same_text_and_settings(kiln, tab):
    page = Page(kiln, tab, texture={"max": 64})
    page.type("Kept")
    page.choose("#zoom", 2)
    page.choose("#page", len(page.atlas.pages) - 1)
    page.bake(size=20)
    tab.reload()
    page.settle()
    assert [page.on(it, "it.value") for it in ("#text", "#zoom", "#page")] == ["Kept", "2", "0"]
    assert_draws(page, kiln, "Kept", 2)


def test_a_new_bake_does_not_change_an_open_preview(kiln, tab):
    page = Page(kiln, tab, chars=["a-z", "A-Z"], texture={"max": 64})
    page.type("a")
    tab.reload()
    page.settle()
    for name in page.atlas.pages:
        (kiln.dir / "out" / name).rename(kiln.dir / name)
        Image.new("RGBA", (64, 64), "red").save(kiln.dir / "out" / name)
    page.type("quickBROWNfox")
    for name in page.atlas.pages:
        (kiln.dir / name).rename(kiln.dir / "out" / name)
    assert_draws(page, kiln, "quickBROWNfox")


@pytest.mark.parametrize("keys", [{}, GLOW], ids=["plain", "glow"])
def test_pointing_gives_the_nearest_letter_and_spaces_too(kiln, tab, keys):
    page = Page(kiln, tab, **keys)
    page.type("Will it")
    for index, letter in enumerate("Will it"):
        tab.point(*middle_of_cell(page, "Will it", index))
        assert page.text("#tip strong").endswith(f"U+{ord(letter):04X}")
        assert page.rows("#tip")["Advance"] == str(page.atlas.char(letter).xadvance)


def test_zooming_keeps_the_place_and_typing_shows_the_edit(kiln, tab):
    page = Page(kiln, tab)
    page.type(NUMBERED_LINES)
    middle = MARGIN + 436.5 * page.atlas.common["lineHeight"]
    page.on("#text-view", f"it.scrollTo(0, {middle} - it.clientHeight / 2)")
    for zoom in (2, 7, 1):
        page.choose("#zoom", zoom)
        assert line_in_the_middle(page, zoom) == 437
    tab.call("Input.insertText", text="!")
    page.settle()
    assert page.on("#text-view", "it.scrollHeight - it.scrollTop - it.clientHeight") <= MARGIN


def test_the_tooltip_follows_the_wheel(kiln, tab):
    page = Page(kiln, tab)
    page.type("\n".join("M" * 3 + "W" * 60))
    page.on("#text-view", "it.scrollTo(0, 0)")
    place = page.at("#text-view", 14, 22)
    tab.point(*place)
    page.settle()
    assert page.text("#tip strong")[0] == "M"
    tab.wheel(*place, 10 * page.atlas.common["lineHeight"])
    while page.on("#text-view", "it.scrollTop") < 10 * page.atlas.common["lineHeight"]:
        page.settle()
    page.settle()
    assert page.text("#tip strong")[0] == "W"


@pytest.mark.parametrize("texture", [{}, {"premultiply": True}], ids=["straight", "premultiplied"])
def test_white_letters_beside_an_icon_can_be_read_on_light(kiln, tab, texture):
    Image.new("RGBA", (20, 20), "#00c040").save(kiln.dir / "icon.png")
    page = Page(kiln, tab, images=[{"file": "icon.png", "char": "U+E000"}], texture=texture)
    page.type("HH\ue000")
    page.choose("#background", "light")
    for view in ("#text-view", "#page-view"):
        assert page.shows(view, (24, 24, 24)) and page.shows(view, (0x00, 0xC0, 0x40))
        assert not page.shows(view, (255, 255, 255))


@pytest.mark.parametrize("density", [1.25, 1.5, 1.75])
def test_texels_are_not_blended_at_any_display_scale(kiln, tab, density):
    tab.resize(1001, 900, density)
    page = Page(kiln, tab, antialias=False)
    x, y, width, height = (int(density * side) for side in page.box("#text-view canvas"))
    drawn = tab.screenshot()[y + 3:y + height - 3, x + 3:x + width - 3]
    assert {tuple(color) for color in drawn.reshape(-1, 3)} == {DARK, (255, 255, 255)}

    page.type("l")
    white = (tab.screenshot()[y + 3:y + 120, x + 3:x + 100] == 255).all(axis=2).sum()
    c = page.atlas.char("l")
    assert white == c.width * c.height * round(density) ** 2


def test_a_long_name_fits_a_narrow_screen(kiln, tab):
    tab.resize(320, 640)
    page = Page(kiln, tab, name="a_very_long_name_" * 6, texture={"max": 128})
    assert page.on("html", "it.scrollWidth <= it.clientWidth")
    panel_left, _, panel_width, _ = page.box("#pages-panel")
    left, _, width, _ = page.box("#page")
    assert left + width < panel_left + panel_width
    assert page.texts("#page option")[1].startswith("1: ")
