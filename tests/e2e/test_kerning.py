"""Kerning equals what HarfBuzz gives when every pair is shaped."""

import pytest
from fontTools.ttLib import TTFont

from support.fontmaker import add_legacy_kerning, make_font, save
from support.paths import DEJAVU, INTER, JA8500, LATIN, NOTO_CJK, NOTO_SANS, system_font
from support.shaping import Shaper

ASCII = "".join(map(chr, range(32, 127)))
KANA = "".join(map(chr, [*range(0x3041, 0x3097), *range(0x30A1, 0x30FD)]))
MIXED = 'AVTWYLPFfrjoe.,-"1ÅÄïĽАУГДТуΑΥΓΛ '


def assert_equals_shaping(kiln, font, text, size=100, entry=None, keys=None, **shaping):
    atlas = kiln.bake(
        fonts=[{"file": font, **(entry or {})}], size=size, chars={"text": text}, **(keys or {})
    )
    expected = Shaper(font, **shaping).kerning(sorted({*text, " "}), size)
    assert expected, "the case has no kerning to compare"
    assert atlas.kernings == expected
    return atlas


def test_latin_and_cyrillic_pairs_come_from_gpos_classes_in_both_directions(kiln):
    atlas = assert_equals_shaping(kiln, NOTO_SANS, LATIN.read_text().strip("\n"), 32)
    assert (
        atlas.kerning("A", "V") < 0 and atlas.kerning("V", "A") < 0 and atlas.kerning("T", "o") < 0
    )


def test_kana_kern_with_each_other_and_with_punctuation(kiln):
    assert_equals_shaping(kiln, NOTO_CJK, KANA + "、。「」・人大AVT.,")


def test_a_large_set_has_the_pairs_of_a_small_one(kiln):
    small = KANA + ASCII
    large = kiln.bake(fonts=[NOTO_CJK], chars={"file": JA8500}).kernings
    ids = set(map(ord, small)) & set(map(ord, JA8500.read_text()))
    expected = Shaper(NOTO_CJK).kerning(list(map(chr, ids)), 32)
    assert {pair: px for pair, px in large.items() if set(pair) <= ids} == expected


@pytest.mark.parametrize("weight", [400, 100, 650, 900])
def test_a_variable_font_kerns_at_its_instance(kiln, weight):
    entry = {"axes": {"wght": weight}}
    assert_equals_shaping(kiln, INTER, ASCII + MIXED, 200, entry, axes=[weight])


def test_pairs_are_shaped_in_the_script_of_their_letters(kiln):
    atlas = assert_equals_shaping(kiln, DEJAVU, ASCII + MIXED)
    assert atlas.kerning("A", "V") == round(-131 * 100 / 2048)
    assert (ord("A"), ord("У")) not in atlas.kernings


def test_a_real_legacy_table_gives_whole_amounts(kiln):
    font = TTFont(DEJAVU)
    del font["GPOS"]
    atlas = assert_equals_shaping(kiln, save(kiln, font), ASCII + MIXED)
    units = font["kern"].kernTables[0].kernTable["A", "V"]
    assert atlas.kerning("A", "V") == round(units * 100 / 2048)


def test_gpos_kerning_hides_the_legacy_table(kiln):
    font = make_font(features="feature kern { pos A B -100; } kern;")
    add_legacy_kerning(font, {("A", "B"): -300, ("C", "D"): -200})
    assert assert_equals_shaping(kiln, save(kiln, font), "ABCD").kernings == {(65, 66): -10}


def test_substituted_glyphs_are_the_ones_kerned(kiln):
    keys = {"features": ["smcp"]}
    small_caps = assert_equals_shaping(kiln, NOTO_SANS, "avtoyAVT.", keys=keys, features=["smcp"])
    assert small_caps.kernings != kiln.bake(size=100, chars={"text": "avtoyAVT."}).kernings


def test_right_to_left_pairs_are_listed_as_they_are_drawn(kiln):
    hebrew = "".join(map(chr, range(0x5D0, 0x5EB)))
    assert_equals_shaping(kiln, system_font("NotoSerifHebrew-Regular.ttf"), hebrew)


LOOKUPS = {
    "an exception to a class": "pos A C 0; pos [A B] [C D] -100;",
    "lookups that add up": "lookup x { pos A B -50; } x; lookup y { pos [A] [B C] -30; } y;",
    "a class that hides a later subtable": "pos [A] [B] -50; subtable; pos [A D] [C] -70;",
    "placements on both glyphs": "pos A <20 0 -50 0> B <-30 0 10 0>;",
    "an extension lookup": "lookup x useExtension { pos A B -50; pos [C D] [E F] 40; } x;",
    "a single adjustment": "lookup x { pos A <10 0 90 0>; } x; lookup y { pos A B -20; } y;",
    "context after": "pos A' -80 [B C]; lookup y { pos A [B D] -20; } y;",
    "context before": "pos [A B] C' <-60 0 0 0>;",
    "context too long for a pair": "pos A' -80 B C; lookup y { pos E F -20; } y;",
    "context that excepts a few": "ignore pos A' B; pos A' -80;",
    "skipped marks": "lookupflag IgnoreMarks; pos A H -50; pos H A -50; pos A B -20;",
    "marks that lose their advance": "pos H A -50; pos A H -30;",
    "skipped ligatures": "lookupflag IgnoreLigatures; pos A G -50; pos A B -20;",
}


@pytest.mark.parametrize("rules", LOOKUPS.values(), ids=LOOKUPS)
def test_each_kind_of_lookup_agrees_with_shaping(kiln, rules):
    features = (
        f"feature kern {{ {rules} }} kern; table GDEF {{ GlyphClassDef [A-F], [G], [H], ; }} GDEF;"
    )
    assert_equals_shaping(kiln, save(kiln, make_font(features=features)), "ABCDEFGH")


def test_class_zero_stands_for_every_other_glyph(kiln):
    font = make_font(features="feature kern { pos [A B] [C] -100; } kern;")
    subtable = font.font["GPOS"].table.LookupList.Lookup[0].SubTable[0]
    subtable.Class1Record[0].Class2Record[0].Value1.XAdvance = -40
    assert assert_equals_shaping(kiln, save(kiln, font), "ABCDE").kerning("A", "E") == -4


def test_glyphs_from_two_fonts_form_no_pair(kiln):
    fonts = [{"file": NOTO_SANS, "exclude": [{"text": "V"}]}, NOTO_SANS]
    atlas = kiln.bake(fonts=fonts, chars={"text": "AVT"})
    assert atlas.kerning("A", "T") < 0
    assert atlas.kerning("A", "V") == atlas.kerning("V", "A") == 0


def test_an_alias_kerns_like_the_character_that_it_shows(kiln):
    atlas = kiln.bake(chars={"text": "AV"}, aliases={"Ａ": "A"})
    assert atlas.kerning("Ａ", "V") == atlas.kerning("A", "V") < 0


def test_kerning_can_be_switched_off(kiln):
    assert kiln.bake(kerning=False).kernings == {}
