"""Unity's string tables, Xcode's string catalogues, and gettext's files beside msgfmt's."""

import gettext
import json
import random
import re
import subprocess

import pytest
import yaml

from support.chars import asked, listing, read_file, refusal_of_file
from support.paths import ROOT

CORPUS = ROOT / "tests/fuzz/corpus"
UNITY = CORPUS / "strings_unity/Menu_ja.asset"
XCODE = CORPUS / "strings_xcstrings/menu.xcstrings"


def test_a_unity_table_gives_its_entries_by_id(kiln):
    assert asked(kiln, {"file": UNITY}) == set("始é𠮷続😀終'~")
    assert asked(kiln, {"file": UNITY, "keys": 4002}) == set("終'")
    assert listing(kiln, {"file": UNITY})["続"].endswith('.asset:14:41 "4001"')


def test_random_text_survives_in_a_unity_table(kiln):
    dice = random.Random(5)
    letters = [*map(chr, range(0xE0, 0x180)), *'日本𠮷 \n"\':#\\']
    texts = ["".join(dice.choices(letters, k=dice.randint(1, 60))) for _ in range(50)]
    entries = [{"m_Id": number, "m_Localized": text} for number, text in enumerate(texts)]
    table = yaml.dump({"MonoBehaviour": {"m_TableData": entries}})
    assert read_file(kiln, "a.asset", "--- !u!114 &1\n" + table) == set("".join(texts)) - set(" \n")


def test_any_other_asset_is_plain_text_or_can_be_read_as_yaml(kiln):
    asset = '%YAML 1.1\n--- !u!1 &1\nA:\n  b: "\\xE9"\n--- !u!114 &2\nC:\n  d: 日\n'
    assert read_file(kiln, "a.asset", asset) == set(asset + "é") - set(" \n")
    assert read_file(kiln, "a.asset", asset, format="yaml") == set("é日")
    assert "not a Unity string table" in refusal_of_file(kiln, "a.asset", asset, format="unity")


@pytest.mark.parametrize("locale, expected", [
    (None, "源…単複言空始金枚一二ДЖ"), ("en", "源…単複言空"), ("ja", "始金枚一二空"), ("ru", "Д単複Ж言空"),
])
def test_a_language_of_a_string_catalogue_falls_back_to_the_source(kiln, locale, expected):
    assert asked(kiln, {"file": XCODE}, locales=locale and [locale]) == set(expected)
    assert asked(kiln, {"file": XCODE, "column": locale}) == set(expected)


def test_a_string_catalogue_has_keys_and_places(kiln):
    assert asked(kiln, {"file": XCODE, "keys": "menu"}, locales=["ja"]) == set("金枚")
    assert listing(kiln, {"file": XCODE})["…"].endswith('.xcstrings:4:7 "源…"')
    assert 'has no column "ko"' in kiln.refuse(chars=[{"file": XCODE}], locales=["ko"])


def test_the_source_language_may_be_any_and_come_last(kiln):
    strings = {"一": {"localizations": {"id": {"stringUnit": {"value": "a"}}}},
               "b": {"localizations": {"ja": {"stringUnit": {"value": "二"}}}}}
    catalogue = json.dumps({"strings": strings, "sourceLanguage": "ja"})
    assert read_file(kiln, "a.xcstrings", catalogue, column="ja") == set("一二")
    assert read_file(kiln, "a.xcstrings", catalogue, column="id") == set("a二")


@pytest.mark.parametrize("name, format, content, place", [
    ("a.xcstrings", "xcstrings", '{"strings":\n{"日" 1}}', "a.xcstrings:2:6"),
    ("a.xcstrings", "xcstrings", '{"a": "日"}', "a.xcstrings"),
    ("a.asset", "unity", 'm_TableData:\n- m_Localized: "日', "a.asset:2:16"),
])
def test_a_broken_file_is_plain_text_unless_its_format_is_named(kiln, name, format, content, place):
    assert f"{place}: error: " in refusal_of_file(kiln, name, content, format=format)
    result = kiln.run("chars", kiln.config(chars=[{"file": name}]))
    assert f"{place}: warning: the file is read as plain text" in result.stderr
    assert "日" in result.stdout


def header(charset):
    return f'msgid ""\nmsgstr "Content-Type: text/plain; charset={charset}\\n"\n\n'


def compile_po(kiln, content, *flags):
    kiln.write("a.po", content)
    subprocess.run(["msgfmt", *flags, "-o", "a.mo", "a.po"], cwd=kiln.dir, check=True)


@pytest.mark.parametrize("content, expected", [
    (header("ISO-8859-1") + 'msgid "a"\nmsgstr "\\351\\xF1"', "éñ"),
    (header("KOI8-R") + 'msgid "a"\nmsgstr "\\344\\301"', "Да"),
    (header("CP932") + 'msgid "a"\nmsgstr "\\203A\\225\\\\\\223\\372"', "ア表日"),
    (header("UTF-8") + 'msgid "a"\nmsgstr "\\346"\n""\n"\\227" "\\245a\\\\346"', "日a\\346"),
    (b'msgid ""\nmsgstr "Language: ru\\nContent-Type: text/plain; charset=CP1251\\n"\n'
     b'msgid "a"\nmsgstr "\xC4"', "Д"),
    (b'msgid ""\r\nmsgstr ""\r\n"Content-Type: text/plain; char"\r\n"set=CP12"\r\n"51\\n"\r\n'
     b'msgid "a"\r\nmsgstr "\xC4"', "Д"),
    (header("UTF-8") + 'msgid "a"\nmsgstr "charset=big5 日"', "charset=big5日"),
])
def test_a_catalogue_is_read_as_gettext_reads_it(kiln, content, expected):
    compile_po(kiln, content)
    with open(kiln.dir / "a.mo", "rb") as file:
        assert set(gettext.GNUTranslations(file).gettext("a")) - {" "} == set(expected)
    assert asked(kiln, {"file": "a.po"}) == asked(kiln, {"file": "a.mo"}) == set(expected)


@pytest.mark.parametrize("encoding, escapes", [("utf-16le", r"\303\251"), ("cp850", r"\202")])
def test_escaped_bytes_follow_the_encoding_that_the_config_gives(kiln, encoding, escapes):
    content = (header("KOI8-R") + f'msgid "a"\nmsgstr "{escapes}"').encode(encoding)
    assert read_file(kiln, "a.po", content, encoding=encoding) == {"é"}


@pytest.mark.parametrize("flags", [[], ["--endianness=big"], ["--no-hash", "--alignment=8"]])
def test_a_compiled_catalogue_gives_every_translation_with_its_key(kiln, flags):
    compile_po(kiln, header("UTF-8") + """
        msgctxt "menu"\nmsgid "源"\nmsgstr "始"
        msgid "coin"\nmsgid_plural "coins"\nmsgstr[0] "単"\nmsgstr[1] "複"
        #, c-format\nmsgid "left %<PRIu64>"\nmsgstr "残%<PRIu64>個"
    """, *flags)
    rows = listing(kiln, {"file": "a.mo"})
    assert set(rows) == set("始単複残%<PRIu64>個")
    assert rows["複"] == 'U+8907 複 a.mo "coin"' and rows["個"].endswith('"left %<PRIu64>"')
    assert asked(kiln, {"file": "a.mo", "keys": "menu"}) == {"始"}
    assert asked(kiln, {"file": "a.mo", "keys": "源"}) == {"始"}


@pytest.mark.parametrize("damage, cause", [
    (lambda good: good[:-3], "damaged or cut short"),
    (lambda good: good[:8] + b"\xFF" * 4 + good[12:], "damaged or cut short|not valid UTF-8"),
    (lambda good: good[:6] + b"\2" + good[7:], "unknown revision 2"),
    (lambda good: good.replace("始".encode(), b"\xFF\xFF\xFF"), '"start" is not valid UTF-8'),
    (lambda good: good.replace(b"UTF-8", b"NOT-8"), 'unknown encoding "NOT-8"'),
    (lambda good: b'msgid "a"', "not a compiled gettext catalogue"),
])
def test_a_bad_compiled_catalogue_is_refused(kiln, damage, cause):
    content = damage((CORPUS / "strings_mo/ja.mo").read_bytes())
    assert re.match(f"a.mo: error: .*({cause})", refusal_of_file(kiln, "a.mo", content))
