"""A shaped copy, drawn by the plain BMFont rule, against Raqm laying out the original."""

import re
import unicodedata

import numpy as np
import pytest

from support.paths import DEJAVU, INTER, NOTO_CJK_FULL, NOTO_SANS, system_font
from support.raqm import Layout
from support.strings import (ARABIC, DEVANAGARI, HEBREW, THAI, Strings, is_private, places_of,
                             translations)

NASTALIQ = system_font("NotoNastaliqUrdu-Regular.ttf")
# A language, its font, and strings of our own with what the translations seldom have.
SCRIPTS = {
    "Arabic": ("ar", ARABIC, ["السَّلَامُ عَلَيْكُمْ", "لا إله", "السعر (12.5%) أو [٣٤] فقط",
                              "اضغط Start ثم «OK»!", "مـــرحبا", "ه‍ ‍ه"]),
    "Naskh": ("ar", system_font("NotoNaskhArabic-Regular.ttf"), ["بِسْمِ ٱللَّٰهِ"]),
    "Persian": ("fa", ARABIC, ["می‌خواهم ۱۲۳ کتاب‌ها"]),
    "Nastaliq": ("ur", NASTALIQ, ["ہر انسان کو آزادی کا حق حاصل ہے", "نستعلیق خط میں ٹھیک"]),
    "Hebrew": ("he", HEBREW, ["בְּרֵאשִׁית בָּרָא", "שלום (עולם) 3 < 4 abc."]),
    "Thai": ("th", THAI, ["ปี่ ซื้อ น้ำ ผู้ใหญ่ ญี่ปุ่น ฎุ ป๊ำ"]),
    "Devanagari": ("hi", DEVANAGARI, ["क्षत्रिय कि श्री र्क ट्ठ हिन्दी क्‍ष क्‌ष"]),
    "Bengali": ("bn", system_font("NotoSansBengali-Regular.ttf"), ["কোক্ষ্ম র‍্য শ্রৌ"]),
    "Tamil": ("ta", system_font("NotoSansTamil-Regular.ttf"), ["கொ கௌ ஸ்ரீ க்ஷ"]),
    "Khmer": ("km", system_font("NotoSansKhmer-Regular.ttf"), ["ស្ត្រី ខ្ញុំ​ស្រឡាញ់"]),
    "Myanmar": ("my", system_font("NotoSansMyanmar-Regular.ttf"), ["မြန်မာ ကျွန်တော် သင်္ဘော"]),
}


def is_right_to_left(text):
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def differences(atlas, copy, inks, same):
    """What differs, in words. `same` remembers the glyphs that were compared.

    Spaces and other text that stays as it is have the font's plain advances and pairs, so each may
    be a pixel further off.
    """
    places = places_of(atlas, copy)
    if len(places) != len(inks):
        return f"{len(places)} glyphs for {len(inks)}"
    inked = [at for at, character in enumerate(copy) if atlas.char(character).width]
    for number, ((id, x, y), ink) in enumerate(zip(places, inks)):
        if (id, ink.glyph) not in same and not np.array_equal(atlas.coverage(id), ink.coverage):
            return f"glyph {number} is another"
        same.add((id, ink.glyph))
        if abs(y - ink.y) > 0.51:
            return f"glyph {number} is {y - ink.y:.2f} px too low"
        if number:
            pair = copy[inked[number - 1]:inked[number] + 1]
            error = (x - places[number - 1][1]) - (ink.x - inks[number - 1].x)
            if abs(error) > 1.01 + len(pair) - 2 + (not any(map(is_private, pair))):
                return f"glyph {number} is {error:.2f} px too far right"
    return None


def compare(kiln, texts, fonts, size, *, language=None, shape="needed"):
    """Returns the copy's strings."""
    layouts = {direction: Layout(fonts, size, language=language, direction=direction)
               for direction in (None, "ltr", "rtl")}
    texts = [text for text in texts if layouts[None].can_draw(text)]
    copy = Strings(kiln).copy(texts, {"shape": shape, "placeholders": []}, fonts=fonts, size=size,
                              language=language, hinting="none")
    atlas, wrong, same = kiln.atlas(), {}, set()
    for text, shaped in zip(texts, copy):
        if shaped == text and shape == "needed":
            continue
        runs_backward = language in ("ar", "fa", "ur", "he") and is_right_to_left(text)
        direction = language and ("rtl" if runs_backward else "ltr")
        if found := differences(atlas, shaped, layouts[direction].inks(text), same):
            wrong[text] = found
    assert not wrong, f"{len(wrong)} of {len(texts)}"
    return copy


@pytest.mark.parametrize("language, font, own", SCRIPTS.values(), ids=list(SCRIPTS))
@pytest.mark.slow
def test_every_glyph_is_raqms_and_lies_within_a_pixel(kiln, language, font, own):
    # `needed` leaves Latin words as they are, with no ligatures and the language's own full stop.
    # Nor does it put a dotted circle under a mark that has no letter.
    real = [text for text in translations(language)
            if not text.isascii() and not re.search(r"f[fil]|[a-z]\.[a-z]", text)
            and unicodedata.category(text[0]) != "Mn"]
    assert len(real) > 200, "the translations of libgtk-3-common and iso-codes are not installed"
    copy = compare(kiln, own + real, [font, NOTO_SANS], 27, language=language)
    assert all(any(map(is_private, text)) for text in copy[:len(own)])
    assert sum(any(map(is_private, text)) for text in copy) > 0.9 * len(real)


@pytest.mark.parametrize("size", [11, 16, 73])
def test_the_bound_holds_at_any_size(kiln, size):
    for name in "Nastaliq", "Thai":
        language, font, own = SCRIPTS[name]
        real = [text for text in translations(language)[::20] if "f" not in text]
        compare(kiln, own + real, [font, NOTO_SANS], size, language=language)


def test_without_a_language_the_first_strong_letter_gives_the_direction(kiln):
    texts = ["abc مرحبا، 12!", "مرحبا abc, 12!", "12 שלום مرحبا?", "(abc) שלום [a]"]
    compare(kiln, texts, [DEJAVU], 24)


def test_a_left_to_right_language_keeps_its_direction(kiln):
    compare(kiln, ["العربية (Arabic)!", "Say שלום עולם, twice."], [DEJAVU], 24, language="en")


def test_marks_with_no_composed_form_are_shaped(kiln):
    copy = compare(kiln, ["ɛ̃ q̣̇", "x̂"], [NOTO_SANS], 40)
    assert all(is_private(text[0]) for text in copy)


def test_a_variation_selector_gives_its_own_form_of_a_kanji(kiln):
    copy = compare(kiln, ["葛\U000e0100", "葛\U000e0101", "辻\U000e0100"], [NOTO_CJK_FULL], 40)
    atlas = kiln.atlas()
    assert [len(text) for text in copy] == [1, 1, 1]
    assert not np.array_equal(atlas.coverage(copy[0]), atlas.coverage(copy[1]))


@pytest.mark.parametrize("font", [DEJAVU, NOTO_SANS], ids=["DejaVu", "Noto"])
def test_all_gives_ligatures_and_kerning(kiln, font):
    texts = ["office affluent fjord", "AVATAR To Wavy. A V", "a -> b (3x4) 12:30"]
    copy = compare(kiln, texts + translations("de")[::10], [font], 31, shape="all")
    assert len(copy[0]) < len(texts[0])


def test_a_variable_font_is_shaped_at_its_instance(kiln):
    """Its outlines overlap, and the oracle does not draw them so. Only the places are compared."""
    text = "AVATAR Wavy Tofu"
    for weight in 100, 900:
        fonts = [{"file": INTER, "axes": {"wght": weight}}]
        (copy,) = Strings(kiln).copy([text], {"shape": "all"}, fonts=fonts, size=90, hinting="none")
        places = places_of(kiln.atlas(), copy)
        inks = Layout([INTER], 90, axes=(weight, 0)).inks(text)
        assert len(places) == len(inks) == 14
        assert np.allclose(np.diff([x for _, x, _ in places]), np.diff([ink.x for ink in inks]),
                           atol=2)
