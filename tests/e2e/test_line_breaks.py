"""Where `break_lines` breaks."""

import json
import random

import pytest

from support.paths import NOTO_CJK, NOTO_CJK_FULL, NOTO_SANS
from support.strings import Strings, translations, width_of

# From JIS X 4051's classes, as the W3C's Requirements for Japanese Text Layout lists them.
NEVER_FIRST = "、。，．）」』】！？：；・ーっゃゅょァィゥェォッャュョ々"
NEVER_LAST = "（「『【"


def broken(kiln, texts, width, rules=None, box=None, **keys):
    box = {"width": width, "lines": 100, **(box or {})}
    return Strings(kiln).copy(texts, {"boxes": [box], "break_lines": True, **(rules or {})}, **keys)


@pytest.mark.parametrize("language, tag", [("ja", "ja"), ("zh_CN", "zh-Hans")])
def test_real_japanese_and_chinese_fit_and_keep_their_rules(kiln, language, tag):
    texts = [text for text in translations(language) if len(text) > 12 and "%" not in text]
    copy = broken(kiln, texts, 200, fonts=[NOTO_CJK_FULL], size=16, language=tag, missing="warn")
    atlas, breaks = kiln.atlas(), 0
    for text, changed in zip(texts, copy):
        lines = changed.split("\n")
        assert changed.replace("\n", "").replace(" ", "") == text.replace(" ", "")
        assert all(width_of(atlas, line) <= 200 for line in lines)
        for before, after in zip(lines, lines[1:]):
            breaks += 1
            is_cut = before.isascii() and " " not in before
            assert is_cut or (after[0] not in NEVER_FIRST and before[-1] not in NEVER_LAST), changed
    assert breaks > 500


def test_each_line_takes_as_many_words_as_fit(kiln):
    dice = random.Random(1)
    words = "a To AVATAR of wavy jumping quiz I".split()
    texts = [" ".join(dice.choices(words, k=20)) for _ in range(100)]
    copy, atlas = broken(kiln, texts, 230), kiln.atlas()
    for text, changed in zip(texts, copy):
        lines = changed.split("\n")
        assert " ".join(lines) == text
        assert all(width_of(atlas, line) <= 230 for line in lines)
        assert all(width_of(atlas, f"{a} {b.split()[0]}") > 230 for a, b in zip(lines, lines[1:]))


@pytest.mark.parametrize("text, expected", [
    ("<b>one</b> <i>two</i>", "<b>one</b>|<i>two</i>"), ("<b>one </b>two", "<b>one</b>|two"),
    ("one {long name} two", "one|{long name}|two"), ("one|two  \ntwo", "one|two  \ntwo"),
    ("one\u00adtwo", "one-|two"), ("o\u00adne", "o\u00adne"), ("one-two", "one-|two"),
    ("o o\u00a0oo", "o|o\u00a0oo"), ("WWWWW", "WW|WW|W"), ("日本<b>語</b>。", "日本|<b>語</b>。"),
    ("WWW\u0301\u0323W", "WW|W\u0301\u0323W"), ("one\u200btwo", "one\u200b|two"),
])
def test_breaks_go_around_tags_placeholders_and_clusters(kiln, text, expected):
    rules = {"markup": "<>", "newline": "|", "samples": {"{long name}": "a b c"}}
    assert broken(kiln, [text], 80, rules, fonts=[NOTO_SANS, NOTO_CJK]) == [expected]


def test_lines_are_broken_in_the_case_of_the_box_but_keep_their_own(kiln):
    assert broken(kiln, ["maße ist"], 140) == ["maße ist"]
    assert broken(kiln, ["maße ist"], 140, box={"case": "upper"}) == ["maße\nist"]


def test_a_box_of_one_line_is_never_broken(kiln):
    assert broken(kiln, ["one two"], 80, box={"lines": 1}) == ["one two"]


def test_lines_fit_at_every_scale(kiln):
    dice = random.Random(2)
    texts = [" ".join(dice.choices("il ill Wm it to a".split(), k=30)) for _ in range(60)]
    rules = {"boxes": [{"width": 100, "lines": 99}], "break_lines": True}
    config = Strings(kiln).config(texts, rules, size=11, scales=[1, 1.5, 3])
    assert not kiln.run("build", config).stderr.count("warning")
    lines = "\n".join(json.loads((kiln.dir / "out/strings/text.json").read_text())).split("\n")
    for name, width in ("font.fnt", 100), ("font@1.5x.fnt", 150), ("font@3x.fnt", 300):
        atlas = kiln.atlas(name)
        assert max(width_of(atlas, line) for line in lines) <= width
    kiln.run("check", config)
