"""`glyphkiln chars`, and what a build says and does about the characters that it is asked for."""

import re

import pytest
from fontTools.ttLib import TTFont

from support.chars import asked, parse_listing
from support.paths import NOTO_CJK, NOTO_SANS, ROOT


def test_each_line_gives_a_code_point_and_where_it_came_from(kiln):
    kiln.write("a.json", '{\n  "new\\nline": "𠮷\u200d"\n}')
    kiln.config('fonts: [absent.ttf]\nsize: 8\nchars:\n  - {file: a.json}\n  - b-c\n  - U+41\n')
    assert kiln.run("chars", "font.yaml").stdout.splitlines() == [
        "U+0020",
        "U+0041 A font.yaml:6:5",
        "U+0062 b font.yaml:5:5 b-c",
        "U+0063 c font.yaml:5:5 b-c",
        'U+200D a.json:2:18 "new\\nline"',
        'U+20BB7 𠮷 a.json:2:17 "new\\nline"',
    ]


def test_several_atlases_give_their_union_and_only_selects_among_them(kiln):
    kiln.write("a.csv", "keys,ja,ko\nA,日,한\n")
    config = kiln.config(locales=["ko", "ja"], size=[8, 9], chars=[{"file": "a.csv"}])
    lines = kiln.run("chars", config).stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["U+0020", "U+65E5", "U+D55C"]
    assert set(parse_listing(kiln.run("chars", config, "--only", "*-ko-*").stdout)) == {"한"}
    kiln.run("chars", config, "--only", "other", status=2)


def test_chars_takes_a_config_or_sets_but_not_both(kiln):
    kiln.run("chars", status=2)
    kiln.run("chars", kiln.config(), "--sets", status=2)


def test_all_is_what_the_font_maps_less_control_characters(kiln):
    mapped = {chr(code) for code in TTFont(NOTO_SANS).getBestCmap()}
    assert asked(kiln, "all") == mapped - set("\0\r \u2028\u2029\ufeff")


def test_exclude_takes_any_kind_of_entry(kiln):
    kiln.write("a.txt", "c")
    exclude = [{"text": "ab"}, {"file": "a.txt"}, "hiragana"]
    assert asked(kiln, "a-e,あ", exclude=exclude) == set("de")


def test_a_missing_character_is_named_with_its_first_use(kiln):
    kiln.write("ja.po", 'msgid "Go"\nmsgstr "Go"\n\nmsgid "Dragon"\nmsgstr "A龍"\n')
    message = kiln.refuse(chars=[{"file": "ja.po"}])
    assert 'ja.po:5:10: error: no font of the atlas "font" has 龍 (U+9F8D), ' in message
    assert 'used in "Dragon"' in message
    assert not (kiln.dir / "out/font.fnt").exists()


@pytest.mark.parametrize("rule, said", [("warn", True), ("ignore", False)])
def test_an_entry_may_have_its_own_rule(kiln, rule, said):
    result = kiln.run("build", kiln.config(chars=["A", {"text": "走", "missing": rule}]))
    assert ('warning: no font of the atlas "font" has 走' in result.stderr) == said
    assert "U+8D70" not in result.stderr or said


def test_a_whole_set_can_be_required(kiln):
    message = kiln.refuse(chars=["ascii", {"set": "hangul", "missing": "error"}])
    assert "가 (U+AC00), a part of hangul" in message and "11172 in all" in message
    assert len(message.splitlines()) < 30


def test_the_suggested_alias_mends_a_missing_wave_dash(kiln):
    keys = {"fonts": [{"file": NOTO_CJK, "exclude": ["U+FF5E"]}], "chars": [{"text": "あ～"}]}
    assert "`aliases: {U+FF5E: U+301C}`" in kiln.refuse(**keys)
    assert kiln.bake(**keys, aliases={"U+FF5E": "U+301C"}).char("～").width > 20


def test_an_alias_with_no_target_says_so(kiln):
    assert "走 (U+8D70), the target of the alias B" in kiln.refuse(aliases={"B": "走"})


def test_a_decomposed_letter_is_baked_whole_with_a_warning(kiln):
    result = kiln.run("build", kiln.config(fonts=[NOTO_CJK], chars=[{"text": "か\u3099"}]))
    assert "warning: が (U+304C) is written as several code points" in result.stderr
    assert kiln.atlas().char("が").width > kiln.atlas().char("か").width - 2


@pytest.mark.parametrize("text, warned", [
    ("مرحبا नमस्ते", True), ("👩\u200d🚀", True), ("👍🏽", True), ("🇯🇵", True), ("1\ufe0f\u20e3", True),
    ("\ufee3\ufeae٣", False), ("a\u200db", False), ("ไทย 日本 👍 ❤\ufe0f", False),
    ("สวัสดี", True), ("שלום", True), ("葛\U000e0100", True),
])
def test_text_that_needs_shaping_draws_one_warning(kiln, text, warned):
    result = kiln.run("chars", kiln.config(size=[8, 9], chars=[{"text": text}]))
    assert result.stderr.count("needs shaping") == warned


def test_a_file_is_read_once_for_all_locales_and_sizes(kiln):
    """A pipe gives its text only to the first reading."""
    table = "keys,en,ru\nA,Go,Да\n"
    kiln.config(locales=["en", "ru"], size=[8, 9], chars=[{"file": "/dev/stdin", "format": "csv"}])
    assert set(parse_listing(kiln.run("chars", "font.yaml", stdin=table).stdout)) == set("GoДа")


def test_the_example_bakes_what_each_translation_needs(kiln):
    kiln.run("build", ROOT / "config/localization.yaml", "-o", "out", "--strict")
    names = {path.stem for path in kiln.dir.glob("out/*.fnt")}
    assert names == {f"dialog-{locale}-{size}" for locale in ("en", "ja", "zh-Hans")
                     for size in (24, 32)} | {"languages"}
    for name, shown, foreign in [("dialog-ja-24", "冒険竜", "险龙"), ("dialog-zh-Hans-32", "冒险龙", "険竜"),
                                 ("dialog-en-24", "…’", "冒"), ("languages", "日简E", "冒")]:
        ids = set(re.findall(r"char id=(\d+)", (kiln.dir / f"out/{name}.fnt").read_text("utf-8")))
        assert {str(ord(c)) for c in shown + foreign} & ids == {str(ord(c)) for c in shown}


def test_iso_2022_jp_does_not_pass_for_ascii(kiln):
    kiln.write("a.txt", "竜".encode("iso2022_jp"))
    error = kiln.run("chars", kiln.config(chars={"file": "a.txt"}), status=2).stderr
    assert "ISO-2022-JP" in error and "encoding" in error
    config = kiln.config(chars={"file": "a.txt", "encoding": "iso-2022-jp"})
    assert "U+7ADC" in kiln.run("chars", config).stdout
