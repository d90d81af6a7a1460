"""Shaping ahead: ids, tags, placeholders, boxes, and the rest of glyphkiln around it."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from support.paths import NOTO_CJK_FULL, NOTO_EMOJI, NOTO_SANS, TERMINUS
from support.strings import (ARABIC, DEVANAGARI, HEBREW, THAI, Strings, is_private, places_of,
                             translations, width_of)

CHAIN = [NOTO_SANS, ARABIC, HEBREW, THAI, DEVANAGARI]
NEEDED = {"shape": "needed", "markup": ["<>", "[]"]}
YES, NO, BOOK = "نعم", "لا", "كتاب"
FAMILY, FLAG, THUMB = "👨\u200d👩\u200d👧", "🇯🇵", "👍🏽"


@pytest.fixture
def shape(kiln):
    def run(texts, rules=None, **keys):
        return Strings(kiln).copy(texts, {**NEEDED, **(rules or {})}, **{"fonts": CHAIN, **keys})

    return run


def refusal(kiln, text, rules=None, **keys):
    keys = {"fonts": CHAIN, **keys}
    said = Strings(kiln).build({"ok": "x", "bad": text}, {**NEEDED, **(rules or {})}, status=2,
                               **keys).stderr
    assert re.search(r'text.json:3:\d+: error: .*"bad"', said), said
    return said


def test_other_text_stays_as_it_is(shape):
    texts = ["Hello, office (1)!", "é ü ß", "Привет", "e\u0301"]
    assert shape(texts, language="ar") == texts
    (mixed,) = shape([f"{YES} 120 abc {NO}"])
    assert re.sub("[\ue000-\uf8ff]+", "#", mixed) == "# abc 120 #"


@pytest.mark.parametrize("text, expected", [
    ("{yes} <b>{no}</b> {book}", "{book} <b>{no}</b> {yes}"),
    ("<i>{yes} <color=red>{no}</color></i> {book}", "{book} <i><color=red>{no}</color> {yes}</i>"),
    ("[RED]{yes}[] {no}", "{no} [RED]{yes}[]"),
    ("<#f00>{yes}</color> {no}", "{no} <#f00>{yes}</color>"),
    ("{yes} <sprite=3> {no}", "{no} <sprite=3> {yes}"), ("{yes}<b></b> {no}", "{no} <b></b>{yes}"),
    ("<b>{yes} one</b> two {no}", "{no} <b>one</b> two<b> {yes}</b>"),
    ("{yes} {{first name}} %2$s ${{x}} %1$d%%", "%%%1$d ${{x}} %2$s {{first name}} {yes}"),
    ("{yes} %s", "%s {yes}"), ("<b>{yes}\n{no} %d</b>", "<b>{yes}\n%d {no}</b>"),
])
def test_tags_and_placeholders_move_with_their_words(shape, text, expected):
    words = {"yes": YES, "no": NO, "book": BOOK}
    *alone, found = shape([*words.values(), text.format(**words)], language="ar")
    assert found == expected.format(**dict(zip(words, alone)))


@pytest.mark.parametrize("language, expected", [
    ("ar", "# abc"), ("ara", "# abc"), ("eng", "abc #"),
])
def test_the_language_gives_the_direction_in_either_of_its_codes(shape, language, expected):
    (found,) = shape([f"abc {YES}"], language=language)
    assert re.sub("[\ue000-\uf8ff]+", "#", found) == expected


def test_a_tag_inside_a_word_does_not_break_its_joining(shape):
    plain, tagged, lone = shape([BOOK, "ك<b>ت</b>اب", "كت<wait=1>اب"])
    assert tagged == f"{plain[:2]}<b>{plain[2]}</b>{plain[3]}"
    assert lone == f"{plain[:2]}<wait=1>{plain[2:]}"


def test_a_turned_bracket_cannot_become_a_tag(kiln, shape):
    (found,) = shape([f"{YES} > {NO} < {BOOK}"])
    assert "<" not in found and ">" not in found
    first, second = (word for word in found.split() if len(word) == 1 and word != found.split()[2])
    assert np.array_equal(kiln.atlas().coverage(first), kiln.atlas().coverage(">"))
    assert np.array_equal(kiln.atlas().coverage(second), kiln.atlas().coverage("<"))


@pytest.mark.parametrize("text, message", [
    (f"<b>{YES} <i>{NO}</b> x</i>", "has </b>, which closes its tag"),
    (f"%s {YES} %d", "number them"), (f"{{}} {YES} {{}}", "number them"),
    (f"{{n, plural, one {{{YES}}} other {{{NO}}}}}", "cannot be shaped ahead"),
    (YES * 33_334, "limit of 100000 characters"),
], ids=["crossing tags", "printf", "braces", "a plural", "too long"])
def test_what_cannot_be_shaped_is_refused_with_its_place(kiln, text, message):
    assert message in refusal(kiln, text)


def test_crossing_tags_and_unnumbered_placeholders_are_fine_from_left_to_right(shape):
    (found,) = shape(["<b>%s <i>น้ำ</b> %d</i>"])
    assert re.fullmatch("<b>%s <i>[\ue000-\uf8ff]+</b> %d</i>", found)


def test_a_character_that_no_font_has_is_reported_as_itself(kiln):
    assert "ข (U+0E02)" in refusal(kiln, f"{YES} ข", fonts=[NOTO_SANS, ARABIC])


def test_a_right_to_left_paragraph_reads_from_its_top_line_down(kiln, shape):
    words = [YES, NO, BOOK, "مدرسة", "قلم", "بيت", "شمس", "قمر"]
    boxes = [{"keys": "8", "width": 200, "lines": 9}]
    *alone, paragraph = shape([*words, " ".join(words)], {"boxes": boxes})
    lines = paragraph.split("\n")
    assert len(lines) > 1 and all(width_of(kiln.atlas(), line) <= 200 for line in lines)
    assert [word for line in lines for word in reversed(line.split())] == alone


def test_thai_breaks_at_spaces_and_zero_width_spaces_and_never_in_a_cluster(kiln, shape):
    rules = {"boxes": [{"keys": "[23]", "width": 70, "lines": 99}], "break_lines": True}
    water, here, marked, unmarked = shape(["น้ำ", "ที่นี่", "น้ำ\u200bที่นี่ น้ำ", "ที่" * 12],
                                          rules)
    assert marked == f"{water}\u200b\n{here}\n{water}"
    assert {len(line) % 3 for line in unmarked.split("\n")} == {0} and "\n" in unmarked


def test_a_shaped_string_is_measured_by_its_glyphs(kiln):
    found = Strings(kiln).overflows(["क्षत्रिय", YES], {**NEEDED, "boxes": [{"width": 1}]},
                                    fonts=CHAIN)
    copy = json.loads((kiln.dir / "out/strings/text.json").read_text())
    assert [item["width"] for item in found.values()] == [width_of(kiln.atlas(), s) for s in copy]


# ---- Ids ----

@pytest.mark.parametrize("keys", [
    {"size": 13}, {"mode": "msdf"}, {"style": {"outline": {"width": 2}}}, {"letter_spacing": 3},
    {"antialias": False}, {"kerning": False},
], ids=lambda keys: next(iter(keys)))
def test_ids_are_the_same_at_every_size_and_in_every_style(shape, keys):
    texts = [BOOK, "ที่นี่", "हिन्दी"]
    assert shape(texts, **keys) == shape(texts)


def test_ids_do_not_depend_on_order_or_threads_and_a_new_string_renumbers_few(kiln):
    texts, strings = translations("ar")[:1500], Strings(kiln)

    def copy(texts, *flags):
        strings.build(texts, {"shape": "needed", "placeholders": []}, *flags, fonts=CHAIN,
                      missing="ignore", size=12)
        return json.loads((kiln.dir / "out/strings/text.json").read_text())

    first = copy(texts, "--jobs", "1")
    assert copy(texts[::-1], "--jobs", "3") == first[::-1]
    more = copy(["ڤڠڭ ݣَڥُ", *texts])[1:]
    assert len(set("".join(first)) - set("".join(more))) <= 1


def test_ids_of_one_glyph_share_its_rectangle_and_form_no_pairs(kiln, shape):
    low, high = shape(["ก่", "ญ่ ข่"])
    atlas = kiln.atlas()
    ids = {id for id in atlas.chars if is_private(chr(id))}
    assert low[1] != high[1] and not ids & {id for pair in atlas.kernings for id in pair}
    assert len({(atlas.chars[id].x, atlas.chars[id].y) for id in ids}) < len(ids)
    assert ord("ก") not in atlas.chars, "nothing draws the unshaped letter"


def test_ids_pass_over_those_in_use_and_then_leave_the_first_plane(kiln, shape):
    Image.new("RGBA", (4, 4), "red").save(kiln.dir / "icon.png")
    keys = {"images": [{"file": "icon.png", "char": "U+E000"}], "exclude": ["U+E003-U+F8FF"]}
    (found,) = shape([f"{BOOK}\ue000"], **keys)
    assert found[0] == "\ue000" and sorted(found[1:])[:2] == ["\ue001", "\ue002"]
    assert min(sorted(found[1:])[2:]) >= "\U000f0000"
    said = refusal(kiln, BOOK, output={"engine": "phaser"}, **keys)
    assert "the strings need 4, and 2 are free up to U+FFFF" in said


# ---- Emoji and variation selectors ----

def test_emoji_sequences_are_one_glyph_each_even_for_an_engine_of_16_bits(kiln, shape):
    texts = [FAMILY, FLAG, THUMB, "1\ufe0f\u20e3", "😀", "🏴\U000e0067\U000e0062\U000e0073\U000e0063"
             "\U000e0074\U000e007f", "葛\U000e0100"]
    copy = shape(texts, fonts=[NOTO_SANS, NOTO_CJK_FULL, NOTO_EMOJI], output={"engine": "phaser"})
    atlas = kiln.atlas("font.xml")
    assert [len(text) for text in copy] == [1] * len(texts) and max(atlas.chars) <= 0xFFFF
    red, green, _, alpha = atlas.texels(copy[1])[atlas.char(copy[1]).height // 2].T.astype(int)
    assert (red - green)[len(red) // 2] > 100 and green[len(red) // 6] > 200, "a red disc on white"


def test_flags_break_between_and_never_within(shape):
    rules = {"boxes": [{"width": 90, "lines": 9}], "break_lines": True}
    (plain,) = shape([FLAG * 3], {**rules, "shape": "none"}, fonts=[NOTO_EMOJI])
    assert plain == "\n".join([FLAG] * 3)
    assert [len(line)
            for line in shape([FLAG * 3], rules, fonts=[NOTO_EMOJI])[0].split("\n")] == [2, 1]


def test_a_variant_that_no_font_has_gets_a_warning(kiln):
    said = Strings(kiln).build(["山\U000e0105"], NEEDED, fonts=[NOTO_CJK_FULL]).stderr
    assert "has 山 (U+5C71) in a variant that no font has" in said


@pytest.mark.parametrize("text, font", [("ปี่ ซื้อ", THAI), ("שלום", HEBREW),
                                        ("葛\U000e0100", NOTO_CJK_FULL)])
def test_text_that_needs_shaping_gets_a_warning_until_it_has_it(kiln, text, font):
    strings, fonts = Strings(kiln), [NOTO_SANS, font]
    assert re.search("text.json:2:.* warning: .*`strings.shape: needed`",
                     strings.build([text], None, fonts=fonts).stderr)
    assert not strings.build([text], NEEDED, "--strict", fonts=fonts).stderr


def test_a_letter_in_parts_needs_no_warning_once_it_is_shaped(kiln):
    assert not Strings(kiln).build(["\u0627\u0653"], NEEDED, fonts=CHAIN).stderr


# ---- With the rest ----

@pytest.mark.parametrize("keys", [{"letter_spacing": 4}, {"fonts": [{"file": THAI, "bold": True}]}],
                         ids=["letter_spacing", "bold"])
def test_a_mark_stays_on_its_letter_when_the_advance_grows(kiln, shape, keys):
    def gaps(**more):
        (text,) = shape(["กิก"], **{"fonts": [THAI], "chars": [{"file": "text.json"}], **more})
        (_, base, _), (_, mark, _), (_, following, _) = places_of(kiln.atlas(), text)
        return mark - base, following - base

    plain, grown = gaps(), gaps(**keys)
    assert abs(grown[0] - plain[0]) <= ("fonts" in keys) and grown[1] > plain[1]


def test_letter_spacing_leaves_joined_letters_joined(kiln, shape):
    (word,) = shape([BOOK])
    plain = places_of(kiln.atlas(), word)
    shape([BOOK], letter_spacing=5)
    assert places_of(kiln.atlas(), word) == plain


def test_all_gives_the_text_the_case_of_its_box_first(shape):
    rules = {"shape": "all", "boxes": [{"keys": "0", "width": 999, "case": "upper"}]}
    cased, written = shape(["fit <b>avatar</b>", "FIT <b>AVATAR</b>"], rules)
    assert cased == written and any(map(is_private, cased))


def test_a_font_of_bitmaps_is_only_reordered(shape):
    assert shape(["אב (ג)"], fonts=[TERMINUS], size=16) == ["(ג) בא"]


def test_a_preset_refuses_what_its_loader_draws_wrong(kiln):
    assert "raylib" in refusal(kiln, "น้ำ", output={"engine": "raylib"})
    assert "first in its word" in refusal(kiln, "سيفٌ", output={"engine": "godot3"})
    Strings(kiln).build(["น้ำ", BOOK], NEEDED, fonts=CHAIN, output={"engine": "godot3"})


def test_check_and_stable_packing_follow_a_new_string(kiln, shape):
    keys = {"packing": {"stable": True}, "texture": {"min": 256}}
    (word,) = shape([BOOK], **keys)
    before = [kiln.atlas().char(glyph) for glyph in word]
    config = Strings(kiln).config([BOOK, "شمس"], NEEDED, fonts=CHAIN, **keys)
    for flags in [], ["--coverage"]:
        said = kiln.run("check", config, *flags, status=1).stderr
        assert re.search(r'text.json:3:2: error: .* in "1" is new', said)
    kiln.run("build", config)
    kiln.run("check", config)
    assert [kiln.atlas().char(glyph) for glyph in word] == before


def test_by_use_counts_shaped_glyphs(kiln, shape):
    common, *_ = shape(["شمس"] * 50 + [BOOK], packing={"by_use": True}, texture={"max": 64})
    assert len(kiln.atlas().pages) > 3 and {kiln.atlas().char(c).page for c in common} == {0}
