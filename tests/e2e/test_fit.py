"""`fit`, and the advice that comes when an atlas does not fit."""

import re

import pytest
import yaml
from PIL import Image

from support.paths import DEJAVU, INTER, LATIN, MISAKI, NOTO_CJK, TERMINUS

LATIN_FILE = {"file": LATIN}
KANA = {"fonts": [NOTO_CJK], "chars": ["ascii", "hiragana", "katakana"]}
QUICK = {"kerning": False}


def pages(side, count=1):
    return {"texture": {"max": side, "max_pages": count, "format": "tga"}}


# ---- fit ----


def test_fit_takes_the_largest_size_within_the_budget(kiln):
    texture = {"max": 256, "max_pages": 2}
    size = kiln.bake(fit=[8, 100], chars=LATIN_FILE, texture=texture).info["size"]
    assert len(kiln.bake(size=size, chars=LATIN_FILE, texture=texture).pages) == 2
    assert "does not fit" in kiln.refuse(size=size + 1, chars=LATIN_FILE, texture=texture)


def test_fit_gives_every_locale_the_size_of_the_fullest(kiln):
    keys = {"fonts": [NOTO_CJK], "fit": [8, 64], "texture": {"max": 256}}
    fullest = kiln.bake(extra_chars=["hiragana"], **keys).info["size"]
    assert fullest < kiln.bake(**keys).info["size"]
    config = kiln.config(locales={"en": {}, "ja": {"extra_chars": ["hiragana"]}}, **keys)
    kiln.run("build", config, "--only", "font-en")
    assert kiln.atlas("font-en.fnt").info["size"] == fullest


def test_fit_says_so_when_even_its_least_size_is_too_large(kiln):
    error = kiln.refuse(fit=[30, 40], texture={"max": 64})
    assert "at 30 px does not fit on 1 page of 64x64" in error


@pytest.mark.parametrize("font, expected", [(TERMINUS, 28), (MISAKI, 24)], ids=["bitmap", "pixel"])
def test_fit_keeps_to_the_sizes_that_a_font_has(kiln, font, expected):
    kiln.run("build", "--strict", kiln.config(fonts=[font], fit=[8, 30]))
    assert kiln.atlas().info["size"] == expected


def bisect_by_baking(kiln, least, most, keys):
    """The size that `fit` has always chosen: it tries the largest, and then bisects."""
    low, high, size, found = least, most + 1, most, None
    while low < high:
        if kiln.run("build", kiln.config(size=size, **keys), status=None).returncode == 0:
            found, low = size, size + 1
        else:
            high = size
        size = (low + high) // 2
    return found


@pytest.mark.parametrize("keys", [
    {**KANA, **pages(512)},
    {**KANA, **pages(256, 2), "mode": "sdf", "align": 4},
    {**KANA, **pages(256), "style": {"outline": {"width": 2}, "shadow": {"offset": [1, 3]}}},
    {**KANA, **pages(256), "style": {"shadow": {"blur": 5, "color": "#00000030"}}},
    {**KANA, **pages(128), "antialias": False, "packing": {"algorithm": "maxrects"}},
    {**pages(128), "chars": ["A-Z"], "mode": "msdf"},
    {**pages(512), "fonts": [INTER], "chars": ["a-h"], "packing": {"order": "area"}},
    {**pages(16), "chars": ["latin-1"], "spacing": 0},  # so small that many glyphs look alike
], ids=["plain", "sdf", "outline", "blur", "1-bit", "msdf", "few", "tiny"])
def test_fit_bakes_the_bytes_of_a_bisection_that_bakes_every_size(kiln, keys):
    def files(**size):
        kiln.run("build", kiln.config(**size, **keys, **QUICK))
        return {path.name: path.read_bytes() for path in (kiln.dir / "out").iterdir()}

    expected = files(size=bisect_by_baking(kiln, 1, 300, keys | QUICK))
    assert files(fit=[1, 300]) == expected


def with_icon(kiln, size):
    Image.new("RGB", size, "red").save(kiln.dir / "icon.png")
    return {"images": [{"file": "icon.png", "char": "U+E000", "field": False}]}


def test_fit_follows_the_luck_of_a_few_large_rectangles(kiln):
    keys = {**with_icon(kiln, (48, 17)), **pages([64, 256]), **QUICK, "chars": ["U+0021-U+0040"],
            "mode": "sdf", "distance_range": 8, "packing": {"order": "height"}}
    assert kiln.bake(fit=[1, 100], **keys).info["size"] == bisect_by_baking(kiln, 1, 100, keys)


def test_fit_suits_a_later_locale_that_needs_every_block_of_its_page(kiln):
    """Each glyph takes one block, so it fits only at the sizes where enough glyphs look alike."""
    keys = {**with_icon(kiln, (46, 40)), **pages(256), **QUICK, "fonts": [DEJAVU], "spacing": 2,
            "align": 16, "locales": {"en": {}, "ru": {"extra_chars": ["U+0400-U+04AF"]}}}
    kiln.run("build", kiln.config(fit=[1, 15], **keys))
    assert kiln.atlas("font-ru.fnt").info["size"] == bisect_by_baking(kiln, 1, 15, keys)


def test_fit_keeps_to_a_later_locales_pixel_font(kiln):
    locales = {"ja": {"fonts": [MISAKI]}, "en": {"chars": ["latin-1"]}}
    kiln.run("build", "--strict", kiln.config(fit=[8, 64], locales=locales, **pages(256)))
    assert kiln.atlas("font-ja.fnt").info["size"] == kiln.atlas("font-en.fnt").info["size"] == 24


# ---- Advice ----


def follow_advice(kiln, keys):
    """Makes each change that the refusal names, by itself, and bakes. Returns the changes."""
    error = kiln.refuse(**keys, **QUICK)
    advice = {key: yaml.safe_load(value)
              for key, value in re.findall(r"`([\w.]+): ([^`]+)`", error)}
    for key, value in advice.items():
        group, _, inner = key.partition(".")
        change = {group: keys[group] | {inner: value} if inner else value}
        kiln.run("build", kiln.config(**keys | change, **QUICK))
    return advice


PAGES = {"texture.max", "texture.max_pages"}


@pytest.mark.parametrize("keys, named", [
    ({**pages(256), "chars": LATIN_FILE}, PAGES | {"size"}),
    ({**pages(256), **KANA, "mode": "sdf", "size": 48}, PAGES | {"size"}),
    ({**pages(128), "mode": "msdf"}, PAGES | {"size"}),
    ({**pages(256), **KANA, "style": {"shadow": {"blur": 4}}}, PAGES | {"size"}),
    ({**pages(256), **KANA, "size": 16, "style": {"depth": {"offset": [40, 40]}}}, PAGES),
    ({**pages(256), "fit": [60, 80]}, PAGES | {"fit"}),
    ({**pages(256), "scales": [1.5], "size": 20, "padding": 6}, PAGES | {"size", "padding"}),
    ({**pages(256), "spacing": 20}, PAGES | {"size", "spacing"}),
    ({**pages(256), "extrude": 12}, PAGES | {"extrude"}),
    ({**pages(256), "fonts": [NOTO_CJK], "chars": ["U+50D3-U+5263"], "missing": "ignore",
      "size": 200, "spacing": 2, "align": 16}, PAGES | {"size"}),
    ({**pages(128), "fonts": [TERMINUS]}, PAGES | {"size"}),
    ({"texture": {"max": 128}, "output": {"engine": "raylib"}}, {"texture.max", "size"}),
    ({**pages(128), "chars": {"text": ".W"}, "size": 200}, {"texture.max", "size"}),
    ({**pages(256), "chars": ["A-C"], "padding": 255}, {"texture.max", "padding"}),
], ids=["plain", "sdf", "msdf", "blur", "depth", "fit", "scales", "spacing", "extrude", "align",
        "bitmaps", "engine", "one-glyph", "one-padded-glyph"])
def test_each_change_that_a_refusal_names_is_enough(kiln, keys, named):
    assert set(follow_advice(kiln, keys)) == named


def test_advice_on_images_names_no_size(kiln):
    for i in range(9):
        Image.new("RGB", (40, 50), (i, 0, 0)).save(kiln.dir / f"{i}.png")
    keys = {"fonts": None, "size": None, "images": ["*.png"], "output": {"formats": ["frames"]}}
    assert follow_advice(kiln, keys | pages(128)) == {"texture.max": [256, 128],
                                                      "texture.max_pages": 2}


def test_the_size_that_is_named_is_near_the_largest(kiln):
    keys = {**KANA, **pages(512)}
    largest = kiln.bake(fit=[1, 100], **keys).info["size"]
    assert largest - 2 <= follow_advice(kiln, keys | {"size": 64})["size"] <= largest


def test_the_size_named_for_a_job_too_large_to_draw_fits(kiln):
    keys = {"fonts": [NOTO_CJK], "chars": "all", "padding": 2, **pages(1024)}
    kiln.bake(size=int(re.search(r"`size: (\d+)`", kiln.refuse(size=200, **keys))[1]), **keys)


def test_where_no_size_can_help_the_advice_names_the_padding(kiln):
    keys = {"fonts": [NOTO_CJK], "chars": "all", "size": 16, "padding": 255}
    assert set(follow_advice(kiln, keys | pages(2048))) == {"padding"}


def test_where_no_one_change_is_enough_the_error_lists_what_takes_the_room(kiln):
    error = kiln.refuse(fonts=[NOTO_CJK], chars="all", size=1000, padding=255)
    assert "split it into several atlases, or lower these together: `size`, `padding`" in error


def test_a_glyph_larger_than_the_page_is_named(kiln):
    error = kiln.refuse(size=200, chars={"text": ".W"}, texture={"max": 128})
    assert "W (U+0057)" in error and "128x128" in error


@pytest.mark.parametrize("keys", [{"mode": "mtsdf"}, {"style": {"shadow": {"blur": 3}}}], ids=str)
def test_a_refusal_does_not_spend_the_memory_of_the_sprites(kiln, keys):
    """They would take 200 MB."""
    config = kiln.config(fonts=[NOTO_CJK], chars="joyo", size=150, **keys, **pages(512))
    assert "does not fit" in kiln.run("build", config, "-j2", status=2, memory_mib=80).stderr
