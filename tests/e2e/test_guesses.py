"""Escapes and entities that a game may or may not decode, and files that are not text at all."""

import html
import io
import zipfile
from html.entities import html5

import pytest
from PIL import Image

from support.chars import asked, read_file, refusal_of_file
from support.paths import ROOT


@pytest.mark.parametrize("written, meant", [
    (r"\208\148", "Д"),
    (r"\xE2\x80\xA6\xF0\x9F\x98\x80", "…😀"),
    (r"\346\227\245", "日ãõ"),  # the last two are Lua's decimal bytes
    (r"caf\xE9!", "é"),
    (r"\351t", "é"),
    (r"\233t", "é›"),
    (r"\xC3\xB1", "ñÃ±"),
    (r"\x85 \x41", "…A"),
    (r'"\e900" "\1F600" "\a9"', "\ue900😀©"),
    (r"\x{263A} \x2605", "☺★&"),
    (r"a\n\t\0\1 C:\data\facebook \C[2] \x", ""),
    ("&hellip;&#9733;&#x2606;&#150;", "…★☆–"),
    ("R&D; a && b; &hellip &#; &#xD800; &#99999999;", ""),
])
def test_plain_text_and_cells_are_read_in_every_way_that_they_could_be(kiln, written, meant):
    expected = set(written + meant) - {" "}
    assert read_file(kiln, "a.lua", written) == expected
    assert read_file(kiln, "a.tsv", f"key\tja\nA\t {written}\n") == expected


@pytest.mark.parametrize("name, content", [
    ("a.json", r'["\u0026hellip; &#9733; \\u00E9"]'),
    ("a.xml", r"<resources><string><![CDATA[&hellip; &#9733; \\u00E9]]></string></resources>"),
    ("a.xlf", r"<xliff><trans-unit><source>&amp;hellip; &amp;#9733; \u00E9</source></trans-unit>"
              "</xliff>"),
    ("a.po", 'msgid "a"\nmsgstr "&hel"\n"lip; &#9733; \\\\u00E9"'),
    ("a.yaml", r"a: '&hellip; &#9733; \u00E9'"),
])
def test_a_string_in_any_format_may_hold_entities(kiln, name, content):
    assert read_file(kiln, name, content) == set(r"&hellip;&#9733;\u00E9…★é")


def test_every_entity_of_html_is_known(kiln):
    text = "".join(f"&{name}" for name in html5 if name.endswith(";"))
    text += "".join(f"&#{number};" for number in range(0x80, 0x100))
    shown = {c for c in text + html.unescape(text) if c > " " and not "\x7F" <= c < "\xA0"}
    assert read_file(kiln, "a.txt", text) == shown


def test_a_guess_is_baked_if_a_font_has_it_and_is_otherwise_a_note(kiln):
    kiln.write("a.lua", "\\xE9\n\\230\\151\\165 \\xD8\\xA8")
    result = kiln.run("build", kiln.config(chars=[{"file": "a.lua"}]), "--strict")
    assert "a.lua:2:14: note: the game may show ب (U+0628) here" in result.stderr
    assert "1 more" in result.stderr
    assert ord("é") in kiln.atlas().chars


def test_a_character_that_is_guessed_and_also_written_is_required(kiln):
    kiln.write("a.json", '["&#26085;",\n"日"]')
    assert "a.json:2:2: error: no font" in kiln.refuse(chars=[{"file": "a.json"}])


def test_a_unicode_escape_in_plain_text_is_required(kiln):
    kiln.write("a.lua", "\\u{65E5}")
    assert "a.lua:1:1: error: no font" in kiln.refuse(chars=[{"file": "a.lua"}])


@pytest.mark.parametrize("ending", ["stringsdict", "plist", "TMX", "xaml"])
def test_xml_under_another_ending_has_its_references_and_its_encoding(kiln, ending):
    content = '<?xml version="1.0" encoding="windows-1251"?>\n<a>Д&#233;&#x65E5;</a>'
    assert read_file(kiln, f"a.{ending}", content.encode("cp1251")) >= set("Дé日")
    assert ":2:11: error: no font" in kiln.refuse(chars=[{"file": f"a.{ending}"}])


def archive(name, content=""):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as file:
        file.writestr(name, content)
    return out.getvalue()


def picture(format):
    out = io.BytesIO()
    Image.new("RGB", (2, 2)).save(out, format)
    return out.getvalue()


SPREADSHEET = archive("mimetype", "application/vnd.oasis.opendocument.spreadsheet")


@pytest.mark.parametrize("name, content, advice", [
    ("a.xls", b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1" + bytes(504), "(.xls)"),
    ("a.ods", SPREADSHEET, "OpenDocument spreadsheet; save it as .xlsx or .csv"),
    ("a.xlsx", SPREADSHEET, "OpenDocument spreadsheet; save it as .xlsx or .csv"),
    ("a.docx", archive("word/document.xml"), "Word document; save it as plain text"),
    ("a.csv", archive("xl/workbook.xml"), "Excel workbook; add `format: xlsx`"),
    ("a.zip", archive("a.po"), "ZIP archive; unpack it"),
    ("a.locres", bytes.fromhex("0E147475674A03FC4A15909DC3377F1B0300"), "export .po files"),
    ("old.locres", b"\1\0\0\0", "export .po files"),
    ("a.png", picture("PNG"), "PNG image"),
    ("a.txt", picture("JPEG"), "JPEG image"),
    ("a.strings", b"bplist00\xD0\x08\0\0", "plutil"),
    ("a.asset", bytes(20), "Force Text"),
    ("a.po", (ROOT / "tests/fuzz/corpus/strings_mo/ja.mo").read_bytes(), "`format: mo`"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_binary_file_is_named_for_what_it_is(kiln, name, content, advice):
    message = refusal_of_file(kiln, name, content)
    assert message.startswith(f"{name}: error: this is ") and advice in message
    assert "encoding" not in message


def test_text_that_starts_like_a_binary_file_is_text(kiln):
    kiln.write("a.txt", "RSRC")
    kiln.write("b.xls", "GIF8")
    assert asked(kiln, {"file": "a.txt"}, {"file": "b.xls"}) == set("RSCGIF8")
