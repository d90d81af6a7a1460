"""The list of strings in the HTML preview."""

import json

import numpy as np
from PIL import Image

from cases import assert_same_pixels, preview
from html_preview import ALARM, DARK, MARGIN, Page
from support.paths import NOTO_SANS, system_font

SHAPED, RIGHT_TO_LEFT, OVERFLOWS = 1, 2, 4
ROW = "#string-list li"


def with_rows(kiln, tab, rows, language=None):
    """A preview with these strings put into it, so that a test can choose every value."""
    page = Page(kiln, tab)
    strings = json.dumps({"language": language, "rows": rows})
    script = '<script type="module">'
    added = f'<script type="application/json" id="strings">{strings}</script>'
    page.path.write_text(page.path.read_text("utf-8").replace(script, added + script), "utf-8")
    tab.resize(1280, 2400)
    page.open()
    return page


def test_an_atlas_without_strings_has_no_list(kiln, tab):
    assert Page(kiln, tab).text("#strings-panel") is None


def assert_row_draws(page, kiln, text):
    """The first row, which must have no box, against the command's own picture."""
    preview(kiln, "out/font.xml", text, 1, (), background=DARK)
    expected = np.asarray(Image.open(kiln.dir / "expected.png").convert("RGB"))
    height, width, _ = expected.shape
    drawn = page.picture(f"{ROW} .view")[MARGIN:MARGIN + height, MARGIN:MARGIN + width]
    assert_same_pixels(drawn, expected, kiln.dir, 2)


def test_strings_are_listed_by_key_with_those_that_overflow_first(kiln, tab):
    kiln.write("text/de.json", json.dumps({
        "b": "Hallo <b>{name}</b>", "button.ok": "OK", "a</script>": "<!--",
        "button.quit": "Spiel beenden", "dialog": "Eins zwei drei vier",
    }, indent=0))
    tab.resize(1280, 2400)
    page = Page(kiln, tab, chars=["ascii", {"file": "text/de.json"}], strings={
        "markup": ["<>"], "samples": {"{name}": "Ava"},
        "boxes": [{"keys": "button.*", "width": 100}, {"keys": "dialog", "width": 90, "lines": 2}]})
    assert page.texts(".key") == ["button.quit", "dialog", "a</script>", "b", "button.ok"]
    assert page.texts(f"{ROW} .aside")[:2] == ["text/de.json:5", "text/de.json:6"]
    width = preview(kiln, "out/font.xml", "Spiel beenden").width
    assert page.texts(".fit")[:2] == [f"{width - 100} px too wide", "2 lines too long"]
    assert page.rows("#facts")["Strings"] == "5, 2 too large"
    assert page.shows(f"{ROW} .view", ALARM) and not page.shows(f"{ROW}:last-child .view", ALARM)
    assert page.texts(".original") == []
    page.type("hallo", "#search")
    assert_row_draws(page, kiln, "Hallo Ava")
    assert not tab.errors()


def test_a_shaped_string_is_drawn_as_its_copy_is(kiln, tab):
    kiln.write("ar.json", json.dumps({"hello": "مرحبا بالعالم"}))
    tab.resize(1280, 2400)
    page = Page(kiln, tab, fonts=[NOTO_SANS, system_font("NotoSansArabic-Regular.ttf")],
                language="ar", chars=[{"file": "ar.json"}], strings={"shape": "needed", "dir": "x"})
    original = page.on(".original", "[it.textContent, it.lang, it.dir]")
    assert original == ["مرحبا بالعالم", "ar", "rtl"]
    assert_row_draws(page, kiln, json.loads((kiln.dir / "x/ar.json").read_bytes())["hello"])


def test_right_to_left_text_stands_at_the_right_of_its_box(kiln, tab):
    page = with_rows(kiln, tab, [
        ["a", "ar.po", 3, "سلام!", "HH\nH", SHAPED | RIGHT_TO_LEFT | OVERFLOWS, 48, 2, 200, 1],
        ["b", "ar.po", 6, "OK", None, 0, 44, 1, 0, 0],
    ], "ar")
    assert page.texts(".original") == ["سلام!"]
    assert page.on(".original", "[it.lang, getComputedStyle(it).direction]") == ["ar", "rtl"]
    assert page.texts(".fit") == ["1 line too long", "44 px, no box"]
    picture = page.picture(f"{ROW} .view")
    box = np.nonzero((picture == ALARM).all(axis=2).any(axis=0))[0]
    assert (box.min(), box.max()) == (MARGIN - 1, MARGIN + 200)
    second_line = picture[MARGIN + page.atlas.common["lineHeight"] + 2:-MARGIN]
    ink = np.nonzero((second_line != DARK).any(axis=(0, 2)))[0]
    c = page.atlas.char("H")
    assert ink.min() == MARGIN + 200 - c.xadvance + c.xoffset


def test_100000_strings_need_few_elements_and_can_be_searched(kiln, tab):
    numbers = (i * 7919 % 100_000 for i in range(100_000))
    page = with_rows(kiln, tab, [
        [f"item.{n}", "de.po", 1, f"Größe {n}", None, OVERFLOWS * (n == 77), 90, 1, 80, 1]
        for n in numbers])
    assert page.texts(".key")[:12] == [f"item.{n}" for n in (77, *range(11))]
    assert tab.evaluate("document.querySelectorAll('*').length") < 500
    page.press("#strings-next")
    assert page.text("#strings-found") == "26–50 of 100,000"
    page.type("99998 GRÖßE", "#search")
    assert page.texts(".key") == ["item.99998"]
    page.type("nowhere", "#search")
    assert (page.text("#strings-found"), page.texts(ROW)) == ("No string matches", [])
    assert not tab.errors()
