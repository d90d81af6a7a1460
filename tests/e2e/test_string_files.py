"""What each format of string file gives, seen through `glyphkiln chars`.

The files in tests/fuzz/corpus are the fixtures. Each kanji stands in one role in its file, so a
set of them shows exactly which parts were read.
"""

import csv
import io
import json
import random
import re
from xml.sax.saxutils import escape

import pytest
import yaml

from support.chars import asked, listing
from support.chars import read_file as read
from support.chars import refusal_of_file as refusal
from support.paths import ROOT

CORPUS = ROOT / "tests/fuzz/corpus"

# Each file, all that it shows, and what it shows under the key `menu`.
FIXTURES = {
    "strings_po/ja.po": ('始"続八十源個枚単複未', '始"続八十'),
    "strings_json/ja.json": ('始続𠮷"', '続𠮷"'),
    "strings_json/ja.arb": ("始終", "始"),
    "strings_yaml/ja.yml": ("始続八𠮷長文終", "続八𠮷始長文"),
    "strings_xliff/version1.xlf": ("始続八未空源新", "始続八"),
    "strings_xliff/version2.xliff": ("始八続・未", "始八続・"),
    "strings_android/strings.xml": ("始続八'&名生月火枚", "始続八'&名"),
    "strings_resx/ja.resx": ("始<終", "始<"),
    "strings_qt/ja.ts": ("始八未源案枚複個", "始八"),
    "strings_xml/own.xml": ("始八遊一話終", "始八遊"),
    "strings_apple/ja.strings": ('始"八𠮷続行終A自', '始"八𠮷'),
    "strings_properties/ja.properties": ("始八𠮷続#行終=", "始八𠮷"),
    "strings_fluent/ja.ftl": ("遊始続題{八𠮷一金多枚", "始続題{八𠮷"),
}


@pytest.mark.parametrize("name", FIXTURES)
def test_a_file_gives_what_a_player_would_see(kiln, name):
    assert asked(kiln, {"file": CORPUS / name}) == set(FIXTURES[name][0])


@pytest.mark.parametrize("name", FIXTURES)
def test_a_key_selects_its_entry_and_all_under_it(kiln, name):
    assert asked(kiln, {"file": CORPUS / name, "keys": ["menu"]}) == set(FIXTURES[name][1])


@pytest.mark.parametrize("name", [*FIXTURES, "strings_csv/godot.csv"])
def test_each_place_is_where_the_character_or_its_escape_stands(kiln, name):
    lines = (CORPUS / name).read_text("utf-8").split("\n")
    rows = listing(kiln, {"file": CORPUS / name})
    for character, row in rows.items():
        line, column = map(int, re.search(r":(\d+):(\d+)", row).groups())
        assert lines[line - 1][column - 1] in character + "\\&<", row
    assert rows


@pytest.mark.parametrize("name, character, key", [
    ("strings_po/ja.po", "個", "一"),
    ("strings_csv/unity.csv", "終", "QUIT"),
    ("strings_json/ja.json", "𠮷", "menu.items.1"),
    ("strings_yaml/ja.yml", "文", "menu.long"),
    ("strings_xliff/version1.xlf", "未", "none"),
    ("strings_android/strings.xml", "火", "days"),
    ("strings_qt/ja.ts", "枚", "coins"),
    ("strings_qt/ja.ts", "未", "未"),
    ("strings_apple/ja.strings", "行", "bare"),
    ("strings_fluent/ja.ftl", "題", "menu.title"),
])
def test_a_character_comes_with_the_key_of_its_first_use(kiln, name, character, key):
    assert listing(kiln, {"file": CORPUS / name})[character].endswith(f' "{key}"')


def test_a_context_selects_entries_too(kiln):
    assert asked(kiln, {"file": CORPUS / "strings_po/ja.po", "keys": "脈"}) == set('始"続八十')
    assert asked(kiln, {"file": CORPUS / "strings_qt/ja.ts", "keys": "Sh*"}) == set("枚複個")


@pytest.mark.parametrize("name", FIXTURES)
def test_any_mark_and_line_ending_gives_the_same_set(kiln, name):
    text = (CORPUS / name).read_text("utf-8")
    for encoding, ending in [("utf-8", "\r\n"), ("utf-16-le", "\r"), ("utf-32-be", "\n")]:
        content = ("\ufeff" + text.replace("\n", ending)).encode(encoding)
        assert read(kiln, name.upper(), content) == set(FIXTURES[name][0]), encoding


@pytest.mark.parametrize("encoding, text", [
    ("shift_jis", "表示ソ〜\\~ｱ"), ("cp932", "表①髙～"), ("euc-jp", "日本語"), ("gbk", "简体镕"),
    ("gb18030", "简体𠮷"), ("big5", "繁體許功蓋"), ("euc-kr", "한국어"), ("utf-16le", "日本A"),
])
def test_an_older_encoding_is_read_when_it_is_named(kiln, encoding, text):
    assert read(kiln, "a.txt", text.encode(encoding), encoding=encoding) == set(text)
    message = refusal(kiln, "a.txt", b"\n" + text.encode(encoding))
    assert re.search(r"a\.txt:2:\d+: error: .*offset \d+.*`encoding`", message)


def test_a_file_may_declare_its_encoding(kiln):
    # The second byte of 表 is a backslash.
    po = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=Shift_JIS\\n"\nmsgid "a"\nmsgstr "表"'
    assert read(kiln, "a.po", po.encode("shift_jis")) == {"表"}
    xml = '<?xml version="1.0" encoding="GBK"?><resources><string name="a">简</string></resources>'
    assert read(kiln, "a.xml", xml.encode("gbk")) == {"简"}


def test_utf8_read_in_another_encoding_draws_a_warning(kiln):
    kiln.write("a.txt", "中文")
    result = kiln.run("chars", kiln.config(chars=[{"file": "a.txt", "encoding": "gbk"}]))
    assert "a.txt: warning: this file looks like UTF-8" in result.stderr
    kiln.write("a.xml", '<?xml version="1.0" encoding="ISO-8859-1"?><a>中文</a>')
    result = kiln.run("chars", kiln.config(chars=[{"file": "a.xml"}]))
    assert "a.xml: warning: this file looks like UTF-8" in result.stderr


@pytest.mark.parametrize("name, codec, text", [
    ("gb2312", "gbk", "中—·"), ("GB-18030", "gb18030", "中€"), ("x-sjis", "cp932", "日～"),
])
def test_an_encoding_is_read_as_windows_means_its_name(kiln, name, codec, text):
    assert read(kiln, "a.txt", text.encode(codec), encoding=name) == set(text)


def write_csv(strings):
    out = io.StringIO()
    csv.writer(out).writerows([("keys", "ja"), *strings.items()])
    return out.getvalue()


WRITERS = {
    "json": json.dumps,
    "yaml": lambda strings: yaml.safe_dump(strings, allow_unicode=True, width=20),
    "csv": write_csv,
    "resx": lambda strings: "<root>%s</root>" % "".join(
        f'<data name="{key}"><value>{escape(text)}</value></data>'
        for key, text in strings.items()),
}


@pytest.mark.parametrize("ending", WRITERS)
def test_random_text_survives_another_writer(kiln, ending):
    choose = random.Random(7)
    plain = [chr(code) for code in (*range(0x4E00, 0x5E00), *range(0x20000, 0x20100))]
    strings = {
        f"k{index}": "".join(choose.sample(plain, 4) + choose.choices(' \n\t"\',;:#\\/&<{-', k=4))
        for index in range(300)
    }
    strings = {key: "".join(choose.sample(text, len(text))) for key, text in strings.items()}
    expected = set("".join(strings.values())) - set(" \n\t")
    assert read(kiln, f"a.{ending}", WRITERS[ending](strings)) == expected


@pytest.mark.parametrize("name, content, place, cause", [
    ("a.po", 'msgid "a"\nmsgstr "日', "2:8", "no closing quote"),
    ("a.po", 'msgid "a"\n\nmsgid "b"\nmsgstr ""', "1:1", "no msgstr"),
    ("a.po", 'msgid "a"\nmsgstr "日"\n本', "3:1", "expected msgid, but found `本`"),
    ("a.po", "日" * 20, "1:1", f"but found `{'日' * 13}...`"),
    ("a.po", 'msgid "a"\nmsgstr "\\本"', "2:9", "the escape \\本 is not valid"),
    ("a.strings", '"a" = ', "1:7", "but found the end of the file"),
    ("a.po", 'msgid "a"\nmsgstr "\\346\\227"', "2:9", "not a whole character in UTF-8"),
    ("a.csv", 'keys,ja\nA,"日\nB,本\n', "2:3", "starts with a quote"),
    ("a.json", '{"a": "日"\n "b": "本"}', "2:2", "comma"),
    ("a.yml", 'l_english:\n a:0 "A: B"\n b:0 "C"\n', "3:2", "not valid YAML"),
    ("a.xlf", "<xliff>\n<file></xliff>", "2:9", "mismatched tag"),
    ("a.resx", "\n<resources/>", "2:1", "not a .resx file"),
    ("a.ts", "export const a = '日';", "1:1", "XML"),
    ("a.strings", '"a" = "日"\n"b" = "本";', "1:9", "semicolon"),
    ("a.properties", "a = 1\nb = \\u12", "2:5", "the escape \\u12 has too few digits"),
    ("a.ftl", "a = 日 { $b\nc = 本\n", "1:7", "brace"),
    ("a.ftl", "a = 日\n本\n", "2:1", "indented"),
])
def test_a_broken_file_is_refused_with_its_place_and_a_way_out(kiln, name, content, place, cause):
    message = refusal(kiln, name, content)
    assert f"{name}:{place}: error: " in message
    assert cause in message and "format: text" in message
    assert read(kiln, name, content, format="text") >= set(content) - set(" \n")


@pytest.mark.parametrize("name, opening", [("a.json", "["), ("a.yaml", "["), ("a.xml", "<a>"),
                                           ("a.ftl", "{")])
def test_deep_nesting_is_refused(kiln, name, opening):
    start = "a = " if name == "a.ftl" else ""
    assert "limit of 256" in refusal(kiln, name, start + opening * 100_000)


def test_a_paradox_file_that_happens_to_parse_loses_nothing(kiln):
    assert {"日", "本"} <= read(kiln, "a.yml", 'l_japanese:\n a:0 "日 #bold 本#!"\n')


def test_an_android_entity_may_hold_an_escape(kiln):
    content = ('<!DOCTYPE resources [<!ENTITY dot "\\u2022">]>'
               '<resources><string name="a">&dot;</string></resources>')
    assert "•" in read(kiln, "strings.xml", content)


def test_an_unknown_ending_is_plain_text_unless_a_format_is_given(kiln):
    assert read(kiln, "a.rpy", '{"鍵": "値"}') == set('{"鍵:値}')
    assert read(kiln, "a.rpy", '{"鍵": "値"}', format="json") == {"値"}
    assert "did you mean json?" in refusal(kiln, "a.rpy", "", format="jsno")


def test_a_glob_reaches_into_folders_and_must_match(kiln):
    kiln.write("text/a.txt", "一")
    kiln.write("text/deep/er/b.json", '["二"]')
    kiln.write("text/.hidden.txt", "三")
    assert asked(kiln, {"file": "text/**/*"}) == set("一二")
    message = kiln.run("chars", kiln.config(chars=[{"file": "text/*.po"}]), status=2).stderr
    assert re.search(r"font\.yaml:\d+:\d+: error: no file matches", message)


@pytest.mark.parametrize("name, content, options, warning", [
    ("a.txt", " \n", {}, "a.txt has no text"),
    ("a.json", '{"鍵": ""}', {}, "a.json has no text"),
    ("a.csv", "", {"column": "ja"}, "a.csv has no text"),
    ("a.csv", "keys,en,ja\nA,Go,\n", {"column": "ja"}, '"ja", has no text'),
    ("a.json", '{"menu": "日"}', {"keys": ["menu", "mneu"]}, 'matches "mneu"'),
])
def test_what_gives_no_text_draws_one_warning(kiln, name, content, options, warning):
    kiln.write(name, content)
    message = kiln.run("chars", kiln.config(size=[8, 9], chars=[{"file": name, **options}])).stderr
    assert message.count("warning") == 1 and warning in message


def test_an_option_that_the_format_lacks_is_refused(kiln):
    assert "has no keys" in refusal(kiln, "a.txt", "日", keys="menu")
    assert "has no columns" in refusal(kiln, "a.json", '["日"]', column="ja")


@pytest.mark.parametrize("escape, meant", [
    ("\\u3042", "あ"), ("\\uD842\\uDFB7", "𠮷"), ("\\u{20BB7}", "𠮷"), ("\\U00020BB7", "𠮷"),
    ("C:\\Users\\u", ""), ("\\u{3042", ""), ("\\u{110000}", ""), ("\\uD842", ""),
])
def test_an_escape_in_plain_text_is_taken_both_ways(kiln, escape, meant):
    assert read(kiln, "a.lua", escape) == set(escape + meant)
    assert asked(kiln, {"text": escape}) == set(escape)


def test_an_element_that_android_lacks_is_text(kiln):
    content = ('<resources><string name="a">一</string><text id="b">二</text><bool>true</bool>'
               '<group><string name="c">三</string></group></resources>')
    assert read(kiln, "a.xml", content) == set("一二三")


def test_what_an_xliff_placeholder_stands_for_is_taken(kiln):
    content = ('<xliff><file><unit id="a"><originalData><data id="d">★</data></originalData>'
               '<segment><source>源<ph id="1" dataRef="d"/></source></segment>'
               '</unit></file></xliff>')
    assert read(kiln, "a.xlf", content) == set("★源")
