"""Strings measured against their boxes. Widths come from the descriptor, as an engine adds them."""

import json

import pytest
import xlsxwriter
from PIL import Image

from support.paths import NOTO_CJK, NOTO_SANS
from support.strings import Strings, width_of

ANY_WIDTH = {"width": 1}  # every string overflows, so the report gives its width


@pytest.fixture
def strings(kiln):
    return Strings(kiln)


def widths(strings, texts, rules=None, box=None, **keys):
    rules = {"boxes": [{**ANY_WIDTH, **(box or {})}], **(rules or {})}
    found = strings.overflows(texts, rules, **keys)
    return [found[str(number)]["width"] for number in range(len(texts))]


def test_a_string_fits_to_the_pixel(kiln, strings):
    strings.build({"ok": "AVATAR To"}, {})
    width = width_of(kiln.atlas(), "AVATAR To")
    assert kiln.atlas().kerning("A", "V") < 0
    texts = {"ok": "AVATAR To  "}
    assert not strings.overflows(texts, {"boxes": [{"keys": "ok", "width": width}]})
    assert strings.overflows(texts, {"boxes": [{"keys": "ok", "width": width - 1}]}) == {
        "ok": {"key": "ok", "file": "text.json", "line": 2, "column": 8, "width": width, "lines": 1,
               "box_width": width - 1, "box_lines": 1}}


def test_the_message_gives_the_place_the_key_and_the_excess(kiln, strings):
    texts = {"short": "Go", "wide": "Start the game", "long": "one two three four five six"}
    rules = {"boxes": [{"keys": "long", "width": 170, "lines": 2}, {"width": 100}]}
    said = strings.build(texts, rules).stderr
    excess = width_of(kiln.atlas(), texts["wide"]) - 100
    assert f'text.json:3:10: warning: "wide" is {excess} px too wide' in said
    assert 'text.json:4:10: warning: "long" is 1 line too long' in said
    assert said.count("; shorten the text, or give it a larger box in `strings.boxes`\n") == 2
    assert '"short"' not in said
    said = strings.build(texts, rules, "--diagnostics", "github").stderr
    assert '::warning file=text.json,line=3,col=10,title=glyphkiln overflow::"wide" is' in said


@pytest.mark.parametrize("rule, flags, allow, status, word", [
    ("warn", [], [], 0, "warning"), ("warn", ["--strict"], [], 2, "error"),
    ("warn", ["--strict"], ["overflow"], 0, "note"), ("error", [], [], 2, "error"),
    ("ignore", ["--strict"], [], 0, None),
])
def test_overflow_says_what_to_do(kiln, strings, rule, flags, allow, status, word):
    said = strings.build({"a": "Hello"}, {"boxes": [ANY_WIDTH], "overflow": rule}, *flags,
                         "--report", "r.json", status=status, allow=allow or None).stderr
    assert f"{word}: " in said if word else "too wide" not in said
    assert (kiln.dir / "out/font.fnt").exists() == (status == 0)
    assert len(json.loads((kiln.dir / "r.json").read_text())["atlases"][0]["overflows"]) == 1


def test_the_report_has_the_overflows_that_are_not_listed(strings):
    texts, rules = ["Hello"] * 130, {"boxes": [ANY_WIDTH]}
    assert len(strings.overflows(texts, rules)) == 130
    said = strings.build(texts, rules).stderr
    assert said.count("too wide") == 100 and "30 more strings" in said


def test_the_first_box_that_matches_holds_the_string(strings):
    texts = {"menu": {"start": "Hello", "quit": "Hello"}, "hud1": "Hello", "hudx": "Hello",
             "other": "Hello"}
    boxes = [{"keys": "*.quit", "width": 1}, {"keys": ["menu", "hud[0-9]"], "width": 2},
             {"keys": "hud?", "width": 3}]
    found = strings.overflows(texts, {"boxes": boxes})
    assert {key: item["box_width"] for key, item in found.items()} == {
        "menu.quit": 1, "menu.start": 2, "hud1": 2, "hudx": 3}


def test_ten_thousand_boxes_each_find_their_key(kiln):
    boxes = [{"keys": f"k{number}", "width": number % 7 + 1} for number in range(10_000)]
    kiln.write("text.json", json.dumps({box["keys"]: "Hello" for box in boxes}))
    config = {"fonts": [str(NOTO_SANS)], "size": 32, "chars": [{"file": "text.json"}],
              "strings": {"boxes": boxes}}
    kiln.run("build", kiln.config(json.dumps(config)), "--report", "r.json")
    (atlas,) = json.loads((kiln.dir / "r.json").read_text())["atlases"]
    assert [item["box_width"] for item in atlas["overflows"]] == [box["width"] for box in boxes]
    boxes.append(ANY_WIDTH)
    assert "over the limit of 10000 boxes" in kiln.refuse(json.dumps(config))


@pytest.mark.parametrize("written, shown", [
    ("<b>Bold</b> [wave]x[/wave]", "Bold x"), ("A<i>V</i>", "AV"), ("a < b", "a < b"),
    ("1 <2 <b>x</b>", "1 <2 x"), ("<sprite=3> go", "WW go"), ("<wait=2>go", "go"),
    ("Hi {name}!", "Hi Alexandria!"), ("Hi {other}", "Hi {other}"), ("${name}", "$Alexandria"),
    ("{a{b}c} {", "{a{b}c} {"), ("%d HP", "9999 HP"), ("%1$s", "%1$s"),
    ("50% damage", "50% damage"),
    ("100%% d", "100% d"), ("{empty}x", "x"), ("short|a longer line", "a longer line"),
    ("a longer line\r\nshort", "a longer line"),
])
def test_tags_take_no_room_and_placeholders_take_their_samples(kiln, strings, written, shown):
    rules = {"markup": ["<>", "[]"], "newline": "|",
             "samples": {"{name}": "Alexandria", "%d": "9999", "<sprite=3>": "WW", "{empty}": ""}}
    assert widths(strings, [written], rules) == [width_of(kiln.atlas(), shown)]


def test_markup_is_text_until_the_config_names_it(kiln, strings):
    found = widths(strings, ["<b>x</b> %%"], {"placeholders": "none"})
    assert found == [width_of(kiln.atlas(), "<b>x</b> %%")]


@pytest.mark.parametrize("language, case, text, shown", [
    ("de", "upper", "Straße <b>{name}</b>", "STRASSE JO"), ("tr", "upper", "iyi", "İYİ"),
    ("el", "lower", "ΟΔΟΣ Α", "οδος α"),
])
def test_a_box_measures_and_bakes_its_case(kiln, strings, language, case, text, shown):
    rules = {"markup": "<>", "samples": {"{name}": "Jo"}}
    found = widths(strings, [text], rules, {"case": case}, language=language)
    assert found == [width_of(kiln.atlas(), shown)]


@pytest.mark.parametrize("wrap, lines", [("words", 3), ("unicode", 2), ("none", 1)])
def test_wrap_is_how_the_engine_wraps(strings, wrap, lines):
    # Six wide letters fit. Under `words` the kanji are one word, which starts a line and is cut.
    box = {"width": 6 * 32, "lines": 2}
    texts = ["ab 日本語日本語日本\nx\nx"]
    found = strings.overflows(texts, {"boxes": [box], "wrap": wrap}, fonts=[NOTO_SANS, NOTO_CJK])
    assert found["0"]["lines"] == lines + 2


def test_a_box_is_measured_at_its_own_size_and_at_each_scale(kiln, strings):
    rules = {"boxes": [{"width": 11, "size": 16}]}
    strings.build(["Hello"], rules, "--report", "r.json", size=[16, 24], scales=[1, 1.5])
    atlases = json.loads((kiln.dir / "r.json").read_text())["atlases"]
    assert {atlas["name"]: [item["box_width"] for item in atlas["overflows"]]
            for atlas in atlases} == {
        "font-16": [11], "font-16@1.5x": [17], "font-24": [], "font-24@1.5x": []}


@pytest.mark.parametrize("rules, keys, message", [
    ({"boxes": [{"keys": "a"}]}, {}, "this box has no `width`"),
    ({"boxes": [{"width": 0}]}, {}, "from 1 to"),
    ({"boxes": [{"width": 9}]}, {"size": [16, 24]}, "needs a `size`"),
    ({"boxes": [{"width": 9, "size": 20}]}, {"size": [16, 24]}, "is for size 20"),
    ({"markup": ["<"]}, {}, "pairs of brackets"), ({"markup": ["%"]}, {}, "pairs of brackets"),
    ({"placeholders": ["{x}"]}, {}, "pairs of brackets"), ({"newline": "\n"}, {}, "single quotes"),
    ({"samples": ["a"]}, {}, "a map such as"), ({"wrap": "word"}, {}, "did you mean `words`"),
])
def test_a_mistake_in_the_config_is_refused_at_its_place(strings, rules, keys, message):
    said = strings.build({"a": "x"}, rules, status=2, **keys).stderr
    assert message in said and said.startswith("font.yaml:")


def test_a_string_past_the_limit_is_refused(strings):
    assert strings.overflows(["é" * 100_000], {"boxes": [{"width": 99, "lines": 2}]})
    said = strings.build(["é" * 100_001], {"boxes": [ANY_WIDTH]}, status=2).stderr
    assert "text.json:2:2: error" in said and "limit of 100000 characters" in said


@pytest.mark.parametrize("unit", ["{", "<a>", "</b>", "a\u0301", "\u00ad", "%1", " "])
def test_the_longest_string_of_any_kind_is_quick(strings, unit):
    rules = {"boxes": [{"width": 50, "lines": 2}], "markup": "<>", "break_lines": True}
    config = strings.config([unit * (99_999 // len(unit)) + "x"], rules)
    strings.kiln.run("build", config, timeout=30)


def test_a_box_that_holds_nothing_gets_a_warning(kiln, strings):
    said = strings.build({"a": "x"}, {"boxes": [{"width": 99}, {"keys": "b", "width": 9}]}).stderr
    assert said.count("holds no string") == 1 and 'matches "b"' in said
    boxes = [{"keys": "a", "width": 99}, {"keys": "b", "width": 99}]
    atlases = [{"name": key, "chars": [{"file": "text.json", "keys": key}]} for key in "ab"]
    assert not strings.build({"a": "x", "b": "y"}, {"boxes": boxes}, atlases=atlases).stderr


def test_a_plural_is_not_measured(strings):
    texts = {"n": "{count, plural, one {# item} other {# items}}"}
    said = strings.build(texts, {"boxes": [ANY_WIDTH]}).stderr
    assert 'text.json:2:7: warning: "n" has {count, plural' in said and "too wide" not in said


def test_a_sample_that_the_atlas_cannot_draw_gets_a_warning(strings):
    said = strings.build(["{a}"], {"boxes": [{"width": 99}], "samples": {"{a}": "Zoë"}}).stderr
    assert "the sample for {a} has ë" in said


def test_only_the_selected_strings_are_measured_and_each_once(kiln):
    kiln.write("t.csv", "key,en,de,notes\na,Hello,Hallo,long note\nb,Hello,Hallo,\n")
    kiln.write("list.txt", "abc")
    chars = [{"file": "t.csv", "keys": "a"}, {"file": "t.csv", "keys": "a*"},
             {"file": "list.txt", "strings": False}, {"text": "abc"}]
    config = kiln.config(locales=["de"], chars=chars, strings={"boxes": [ANY_WIDTH]})
    kiln.run("build", config, "--report", "r.json")
    (atlas,) = json.loads((kiln.dir / "r.json").read_text())["atlases"]
    assert [(item["key"], item["line"], item["column"])
            for item in atlas["overflows"]] == [("a", 2, 9)]


def test_a_cell_of_a_workbook_is_named(kiln):
    with xlsxwriter.Workbook(kiln.dir / "t.xlsx") as book:
        sheet = book.add_worksheet("Menu")
        for row, cells in enumerate([["key", "en", "de"], ["start", "Go", "Los geht's"]]):
            sheet.write_row(row, 0, cells)
    config = kiln.config(locales=["de"], chars=[{"file": "t.xlsx"}], strings={"boxes": [ANY_WIDTH]})
    said = kiln.run("build", config, "--report", "r.json").stderr
    assert 'sheet "Menu", cell C2: "start" is' in said
    assert '"sheet": "Menu"' in (kiln.dir / "r.json").read_text()


@pytest.mark.parametrize("name, content, shown", [
    ("strings.xml",
     '<resources><string name="a">\n  One <b>two</b>\n  "a  b"\n</string></resources>',
     "One two a  b"),
    ("t.ftl", 'a = Hi { $name }{ "!" }\n', "Hi Alexandria!"),
])
def test_a_format_s_own_syntax_takes_no_room(kiln, name, content, shown):
    kiln.write(name, content)
    rules = {"boxes": [ANY_WIDTH], "samples": {"{ $name }": "Alexandria"}}
    said = kiln.run("build", kiln.config(chars=["ascii", {"file": name}], strings=rules)).stderr
    assert f"it takes {width_of(kiln.atlas(), shown)} px in 1 line" in said


@pytest.mark.parametrize("flags, lines", [
    ([], "one-two\nthree\nfour"), (["--wrap", "unicode"], "one-two\nthree\nfour"),
    (["--wrap", "none"], "one-two three four"),
])
def test_preview_wraps_at_a_width(kiln, flags, lines):
    width = width_of(kiln.bake(), "one-two")
    kiln.run("preview", "out/font.fnt", "--text", "one-two three four", "--width", width, *flags,
             "-o", "wrapped.png")
    kiln.run("preview", "out/font.fnt", "--text", lines, "-o", "lines.png")
    assert Image.open(kiln.dir / "wrapped.png") == Image.open(kiln.dir / "lines.png")


def test_preview_refuses_a_rule_with_no_width(kiln):
    kiln.bake()
    result = kiln.run("preview", "out/font.fnt", "--text", "a", "--wrap", "words", "-o", "a.png",
                      status=2)
    assert "--wrap needs a --width" in result.stderr
