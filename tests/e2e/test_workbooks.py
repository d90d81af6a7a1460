"""Workbooks as openpyxl, XlsxWriter and LibreOffice write them, and parts that only Excel has."""

import io
import json
import random
import struct
import zipfile

import openpyxl
import pytest
import xlsxwriter

from support.chars import asked, listing
from support.paths import ROOT

LIBREOFFICE = ROOT / "tests/fuzz/corpus/strings_xlsx/libreoffice.xlsx"
MENU = [["key", "en", "ja"], ["start", "Go", "始"]]


def with_openpyxl(sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def with_xlsxwriter(sheets, **options):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return out.getvalue()


WRITERS = {
    "openpyxl": with_openpyxl,
    "shared strings": with_xlsxwriter,
    "inline strings": lambda sheets: with_xlsxwriter(sheets, constant_memory=True),
}


def parts_of(workbook):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(parts, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def from_xml(rows, shared=""):
    return packed({
        **parts_of(with_xlsxwriter({"Menu": MENU})),
        "xl/sharedStrings.xml": f"<sst>{shared}</sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
    })


def read(kiln, workbook, locales=None, **options):
    kiln.write("a.xlsx", workbook)
    return asked(kiln, {"file": "a.xlsx", **options}, locales=locales)


def messages(kiln, workbook, status, locales=None, **options):
    kiln.write("a.xlsx", workbook)
    config = kiln.config(chars=[{"file": "a.xlsx", **options}], locales=locales)
    return kiln.run("chars", config, status=status, memory_mib=100).stderr


@pytest.mark.parametrize("writer", WRITERS)
def test_random_text_survives_each_writer_and_has_its_cell(kiln, writer):
    dice = random.Random(3)
    letters = [chr(code) for code in (*range(0x4E00, 0x5400), *range(0x20000, 0x20100))]
    dice.shuffle(letters)
    places, sheets = {}, {}
    for name in ("Menu", "会話 & <more>"):
        sheets[name] = rows = [["key", *(["en"] * 26), "ja"]]
        for number in range(2, 200):
            own = [letters.pop() for _ in range(3)]
            text = "".join(letter + dice.choice(' \n\t"&<_') for letter in own)
            rows.append([f"k{number}", "a", *([None] * 25), text])
            places |= dict.fromkeys(own, f' a.xlsx:{name}!AB{number} "k{number}"')
    kiln.write("a.xlsx", WRITERS[writer](sheets))
    found = listing(kiln, {"file": "a.xlsx"}, locales=["ja"])
    assert set(found) == set(places) | set('"&<_')
    assert all(found[letter].endswith(place) for letter, place in places.items())


def test_a_workbook_from_libreoffice_gives_what_its_cells_show(kiln):
    """It has a merged title, rich text, a formula, a margin and a hidden sheet."""
    assert asked(kiln, {"file": LIBREOFFICE, "column": "ja"}) == set("始太式値𠮷_x0041_話")
    assert asked(kiln, {"file": LIBREOFFICE, "column": "en"}) == set("GoAB7Hi")
    assert asked(kiln, {"file": LIBREOFFICE, "keys": ["menu.t*", "talk"]}) == set("AB式値話Hi")
    assert asked(kiln, {"file": LIBREOFFICE, "sheet": "Old"}) == {"隠"}


@pytest.mark.parametrize("cell, shared, expected", [
    ('<c t="s"><v>0</v></c>', '<si><t>竜</t><rPh sb="0" eb="1"><t>リュウ</t></rPh></si>', "竜"),
    ('<c t="inlineStr"><is><r><t>一</t></r><rPh><t>イチ</t></rPh><r><t>二</t></r></is></c>', "",
     "一二"),
    ('<c t="s"><v>2</v></c>', "<si><t>一</t></si><si/><si>\n<t>三</t>\n</si>", "三"),
    ('<c t="str"><f>"式"</f><v>値</v></c>', "", "値"),
    ('<c t="str"><v>一_x000D_\n_x4E8C__xD842__xDFB7_</v></c>', "", "一二𠮷"),
    ('<c t="str"><v>_x005F_x4E8C_</v></c>', "", "_x4E8C"),
    ('<c t="b"><v>1</v></c><c><v>-2.5</v></c><c t="e"><v>#N/A</v></c>', "", "TRUE-2.5#N/A"),
    ('<c t="str"><v>一<!-- 注 --><![CDATA[<]]>&#x4E8C;</v></c><c><v>3</v></c>', "", "一<二3"),
    ('<x:c t="inlineStr"><x:is><x:t>一</x:t></x:is></x:c>', "", "一"),
    ('<c t="str"><v>&amp;hellip;\\u4E00</v></c>', "", "&hellip;\\u4E0…一"),
])
def test_each_kind_of_cell_gives_what_it_shows(kiln, cell, shared, expected):
    assert read(kiln, from_xml(f"<row>{cell}</row>", shared)) == set(expected)


def test_cells_may_come_in_any_order(kiln):
    cells = [("B2", "始"), ("A2", "start"), ("B1", "ja"), ("A1", "key")]
    rows = "".join(f'<row><c r="{at}" t="str"><v>{text}</v></c></row>' for at, text in cells)
    assert read(kiln, from_xml(rows), column="ja", keys="start") == {"始"}


class Pipe(io.BytesIO):
    """An archive that is written to a stream, as a web service's is, has its sizes last."""

    def seek(self, *arguments):
        raise OSError


def streamed(parts):
    out = Pipe()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = b"exported"
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def in_zip64(parts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(zipfile, "ZIP64_LIMIT", 0)
        workbook = packed(parts)
    return workbook[:-14] + b"\xFF" * 12 + b"\0\0"


def with_other_names(parts):
    links = "xl/_rels/workbook.xml.rels"
    parts[links] = parts[links].replace(b'"worksheets/', b'"../xl/worksheets/')
    return packed({name.upper().replace("/", "\\"): content for name, content in parts.items()})


def in_utf16(parts):
    name = "xl/sharedStrings.xml"
    return packed({**parts, name: parts[name].decode().replace("UTF-8", "UTF-16").encode("utf-16")})


@pytest.mark.parametrize("pack", [
    streamed, in_zip64, with_other_names, in_utf16, lambda parts: packed(parts, zipfile.ZIP_STORED),
])
def test_an_archive_may_be_packed_in_any_usual_way(kiln, pack):
    assert read(kiln, pack(parts_of(with_xlsxwriter({"Menu": MENU}))), column="ja") == {"始"}


def test_merged_cells_spread_a_header_and_a_key_and_hide_what_they_cover(kiln):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        for cells, text in [("A1:D1", "題"), ("C2:D2", "Japanese"), ("A3:A4", "hero"),
                            ("C5:D5", "共")]:
            sheet.merge_range(cells, text)
        for cell, text in dict(A2="Key", B2="English", C3="俺", D3="私", C4="僕", D5="隠").items():
            sheet.write(cell, text)
    assert read(kiln, out.getvalue(), ["ja"]) == set("俺私僕共")
    assert read(kiln, out.getvalue(), ["ja"], keys="hero") == set("俺私僕")


def test_the_keys_may_be_ids_after_a_row_number(kiln):
    rows = [[None, "No.", "String ID", "English", "Japanese"], [None, 1, "start", "Go", "始"],
            [None, 2, "end", "End", "終"]]
    assert read(kiln, with_openpyxl({"Menu": rows}), column="ja", keys="end") == {"終"}


def three_sheets():
    def hide(book):
        book["ja"].sheet_state = "hidden"
        book.create_chartsheet("Chart").add_chart(openpyxl.chart.BarChart())
    return with_openpyxl({"Main Menu": [["一"]], "1": [["二"]], "ja": [["三"]], "Empty": []}, hide)


@pytest.mark.parametrize("sheet, expected", [
    (None, "一二"), ("main_menu", "一"), (1, "二"), (3, "三"), (["Main Menu", "ja"], "一三"),
    ("{locale}", "三"),
])
def test_sheets_are_chosen_by_name_or_number(kiln, sheet, expected):
    assert read(kiln, three_sheets(), ["ja"], sheet=sheet) == set(expected)


def test_two_entries_may_take_different_sheets_of_one_workbook(kiln):
    kiln.write("a.xlsx", three_sheets())
    entries = [{"file": "a.xlsx", "sheet": sheet} for sheet in ("Main Menu", "ja")]
    assert asked(kiln, *entries) == set("一三")


def test_an_unknown_sheet_lists_those_that_exist(kiln):
    message = messages(kiln, three_sheets(), 2, sheet="Manu")
    assert message.startswith("font.yaml:")
    assert 'no sheet "Manu"; its sheets are 1 "Main Menu", 2 "1", 3 "ja" (hidden)' in message
    kiln.write("a.csv", "一")
    assert "has no sheets" in kiln.refuse(chars=[{"file": "a.csv", "sheet": 1}])


@pytest.mark.parametrize("name, rows, severity", [
    ("Read me", [["Fill in the yellow cells"]], "note"),
    ("German", [["key", "en", "de"], ["start", "Go", "Los"]], "note"),
    ("Shop", [["key", "en", "Japanse"], ["buy", "Buy", "買"]], "warning"),
])
def test_a_sheet_that_lacks_the_column_is_named(kiln, name, rows, severity):
    workbook = with_openpyxl({name: rows, "Menu": MENU})
    assert read(kiln, workbook, column="ja") == {"始"}
    message = messages(kiln, workbook, 0, column="ja")
    assert f'{severity}: the sheet "{name}" of a.xlsx has no column "ja"' in message


def test_a_sheet_that_names_no_language_is_taken_whole_for_a_locale(kiln):
    workbook = with_openpyxl({"Menu": MENU, "Items": [["id", "name"], [1, "剣"]]})
    assert read(kiln, workbook, ["ja"]) == set("始剣")
    assert 'note: sheet "Items", row 1: these headers' in messages(kiln, workbook, 0, ["ja"])


def test_a_column_that_no_sheet_has_is_refused(kiln):
    message = messages(kiln, with_openpyxl({"Read me": [["Hello"]], "Menu": MENU}), 2, ["ko"])
    assert 'error: the sheet "Menu" of a.xlsx has no column "ko"; its columns are 1' in message


def test_a_formula_with_no_stored_value_gives_a_warning_where_it_is_wanted(kiln):
    workbook = with_openpyxl({"Menu": [*MENU, ["again", "Go", "=C2"]]})
    assert 'sheet "Menu", cell C3: this formula has no' in messages(kiln, workbook, 0, ["ja"])
    assert messages(kiln, workbook, 0, ["en"]) == ""


def test_a_missing_character_has_its_cell_in_every_kind_of_message(kiln):
    kiln.write("a.xlsx", with_openpyxl({"Menu": MENU}))
    config = kiln.config(chars=[{"file": "a.xlsx"}])
    message = kiln.run("build", config, "--report", "report.json", status=2).stderr
    assert message.startswith('a.xlsx: error: sheet "Menu", cell C2: no font of the atlas')
    atlas = json.loads((kiln.dir / "report.json").read_text("utf-8"))["atlases"][0]
    assert atlas["missing"] == [{"codepoint": "U+59CB", "char": "始", "file": "a.xlsx", "line": 2,
                                 "column": 3, "sheet": "Menu", "cell": "C2", "key": "start"}]
    assert atlas["errors"][0]["message"].startswith('sheet "Menu", cell C2: ')
    message = kiln.run("build", config, "--diagnostics", "github", status=2).stderr
    assert 'file=a.xlsx,title=glyphkiln missing-character::sheet "Menu", cell C2: ' in message


def test_a_glob_passes_over_the_file_that_excel_keeps_beside_an_open_one(kiln):
    kiln.write("a.xlsx", with_openpyxl({"Menu": MENU}))
    kiln.write("~$a.xlsx", b"\5owner\0")
    assert asked(kiln, {"file": "*.xlsx", "column": "ja"}) == {"始"}


def with_field(workbook, offset, value):
    """Changes the list's record of the first sheet."""
    at = workbook.rindex(b"xl/worksheets/sheet1.xml") - 46 + offset
    return workbook[:at] + value + workbook[at + len(value):]


def without(workbook, name):
    return packed({own: content for own, content in parts_of(workbook).items() if own != name})


@pytest.mark.parametrize("damage, cause", [
    (lambda good: good[:len(good) // 2], "damaged: it is cut short"),
    (lambda good: with_field(good, 16, b"1234"), "does not match its checksum"),
    (lambda good: with_field(good, 24, struct.pack("<I", 10)), "cannot be unpacked"),
    (lambda good: with_field(good, 42, b"\1\0\0\0"), "is not where the list of parts"),
    (lambda good: with_field(good, 8, b"\1"), "is encrypted"),
    (lambda good: with_field(good, 24, struct.pack("<I", 256 << 20)), "limit of 256 MiB"),
    (lambda good: packed(parts_of(good), zipfile.ZIP_BZIP2), "other than deflate"),
    (lambda good: without(good, "xl/worksheets/sheet1.xml"), "sheet1.xml is missing"),
    (lambda good: without(good, "xl/sharedStrings.xml"), 'sheet "Menu", cell A1: this workbook is'),
    (lambda good: from_xml("<row><c></row>"), "xl/worksheets/sheet1.xml:1:33, this is not valid"),
    (lambda good: from_xml('<row><c r="7"/></row>'), "address of a cell"),
    (lambda good: from_xml('<row><c r="AMK1"><v>1</v></c></row>'), "AMK1: this cell is past the"),
    (lambda good: from_xml('<row><c t="s"><v>0</v></c></row>' * 300,
                           f"<si><t>{'a' * (1 << 20)}</t></si>"), "A257: the text of the cells"),
    (lambda good: packed({**parts_of(good), "xl/workbook.xml": "<!DOCTYPE a []><a/>"}), "DOCTYPE"),
    (lambda good: b"\xD0\xCF\x11\xE0" + bytes(508) + "EncryptedPackage".encode("utf-16-le"),
     "encrypted Office file; save a copy with no password"),
    (lambda good: b"key,ja\n", "not an Excel workbook; if it is in another format"),
    (lambda good: b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    (lambda good: b"", "it is empty"),
])
def test_a_bad_workbook_is_refused_with_the_cause_and_in_little_memory(kiln, damage, cause):
    message = messages(kiln, damage(with_xlsxwriter({"Menu": MENU})), 2)
    assert message.startswith("a.xlsx: error: ") and cause in message
    assert message.count("\n") == 1
