"""packing.by_use: the characters that the strings use most share the first page."""

import random

import pytest
from PIL import Image

from support.fontmaker import png
from support.paths import JA8500, NOTO_CJK
from support.reference import assert_drawn_by_freetype

KANJI = [c for c in JA8500.read_text() if "一" <= c <= "鿿"][:300]
RANKED = random.Random(1).sample(KANJI, len(KANJI))


def by_rank(characters):
    """A text in which each character is used once more than the next, in shuffled order."""
    text = [c for rank, c in enumerate(characters) for _ in range(len(characters) - rank)]
    random.Random(2).shuffle(text)
    return "".join(text)


def config(kiln, chars, packing=None, texture=None, **keys):
    return kiln.config(fonts=[NOTO_CJK], chars=chars, packing={"by_use": True, **(packing or {})},
                       texture={"max": 256, **(texture or {})}, **keys)


def bake(kiln, *arguments, **keys):
    assert not kiln.run("build", config(kiln, *arguments, **keys)).stderr
    return kiln.atlas()


def pages_of(atlas, characters):
    return {atlas.char(character).page for character in characters}


@pytest.mark.parametrize("keys", [
    {}, {"texture": {"equal_pages": False}}, {"texture": {"power_of_two": False, "max": 300}},
    {"texture": {"channel_packing": True, "max": 128}}, {"packing": {"algorithm": "maxrects"}},
    {"align": 4, "spacing": 2},
], ids=str)
def test_pages_follow_the_counts_and_none_is_added(kiln, keys):
    kiln.write("script.txt", by_rank(RANKED))
    chars = [{"file": "script.txt"}]
    usual = bake(kiln, chars, **{**keys, "packing": {**keys.get("packing", {}), "by_use": False}})
    atlas = bake(kiln, chars, **keys)
    assert len(pages_of(usual, RANKED[:40])) > 2
    assert pages_of(atlas, RANKED[:40]) == {0}
    assert pages_of(atlas, RANKED[40:85]) <= {0, 1}
    assert len(atlas.pages) <= len(usual.pages)
    assert all((atlas.coverage(c) == usual.coverage(c)).all() for c in KANJI)
    kiln.run("check", "font.yaml", "-j", 1)


def test_characters_with_no_count_follow_in_the_order_of_chars(kiln):
    kiln.write("script.txt", "".join(RANKED[-10:]))
    kiln.write("list.txt", "".join(RANKED[100:290]) * 2)
    atlas = bake(kiln, [{"text": "".join(RANKED[:100])}, {"file": "list.txt", "strings": False},
                        {"file": "script.txt"}])
    assert pages_of(atlas, RANKED[-10:] + RANKED[:40]) == {0}
    assert_drawn_by_freetype(atlas, NOTO_CJK, 32)


def test_counts_add_up_over_files_and_over_characters_that_share_a_glyph(kiln):
    spread, aliased = RANKED[-2:]
    kiln.write("a.txt", "".join(RANKED[:-2]) * 3 + spread * 2 + aliased * 2)
    kiln.write("b.txt", spread * 2 + "\ue000" * 2)
    atlas = bake(kiln, [{"file": "*.txt"}], aliases={"U+E000": aliased})
    assert pages_of(atlas, [spread, aliased]) == {0}


def test_only_the_chosen_column_and_keys_count(kiln):
    forward, backward = by_rank(RANKED), by_rank(RANKED[::-1])
    kiln.write("t.csv", f"key,ja,zh\nmenu.a,{forward},{backward * 2}\nother,{backward * 2},\n")
    atlas = bake(kiln, [{"file": "t.csv", "column": "ja", "keys": ["menu.*"]}])
    assert pages_of(atlas, RANKED[:40]) == {0}


def test_an_atlas_counts_a_file_that_an_earlier_one_read_without_counting(kiln):
    kiln.write("script.txt", by_rank(RANKED[:200]) + "".join(RANKED[200:]))
    atlases = [{"name": "plain", "packing": {"by_use": False}}, {"name": "font"}]
    assert pages_of(bake(kiln, [{"file": "script.txt"}], atlases=atlases), RANKED[:40]) == {0}


def test_one_page_is_packed_as_usual(kiln):
    kiln.write("script.txt", by_rank(RANKED[:30]))
    on, off = (bake(kiln, [{"file": "script.txt"}], {"by_use": value}) for value in (True, False))
    assert on.chars == off.chars


def test_a_note_says_when_it_would_cost_a_page(kiln):
    # Two pages hold these only as a wide and a narrow one on each, and A and B are both narrow.
    for name, width, ink in ("A", 6, "red"), ("B", 6, "blue"), ("C", 10, "tan"), ("D", 10, "#0f0"):
        kiln.write(f"{name}.png", png(Image.new("RGBA", (width, 16), ink)))
    kiln.write("script.txt", "AAABBCD")
    name = kiln.config(fonts=None, size=None, images=[{"file": "{char}.png"}], spacing=0,
                       chars=[{"file": "script.txt"}], texture={"max": 16},
                       packing={"by_use": True})
    assert "`by_use` would need another" in kiln.run("build", name, "--strict").stderr
    assert len(kiln.atlas().pages) == 2


def test_stable_packing_keeps_places_and_says_when_repacking_would_help(kiln):
    def build(ranked, *flags):
        kiln.write("script.txt", by_rank(ranked))
        name = config(kiln, [{"file": "script.txt"}], {"stable": True})
        said = kiln.run("build", name, *flags).stderr
        kiln.run("check", name)
        return kiln.atlas(), said

    first, _ = build(RANKED[:-1])
    assert pages_of(first, RANKED[:40]) == {0}
    second, said = build(RANKED)
    assert first.chars.items() < second.chars.items() and not said
    third, said = build(RANKED[::-1])
    assert third.chars == second.chars and "--repack` could make that about" in said
    assert pages_of(build(RANKED[::-1], "--repack")[0], RANKED[-40:]) == {0}
