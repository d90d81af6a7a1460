"""packing.stable: a small change to the characters is a small change to the files."""

import json
import random
import re

import numpy as np
import pytest

from support.files import contents, identities
from support.fontmaker import png
from support.paths import JA8500, NOTO_CJK
from support.reference import assert_drawn_by_freetype

KANJI = [c for c in JA8500.read_text() if "一" <= c <= "鿿"]


def build(kiln, text, *flags, texture=None, **keys):
    """Returns the atlas and the notes. Each build must pass check, and not change again."""
    config = kiln.config(
        fonts=[NOTO_CJK],
        chars={"text": "".join(text)},
        packing={"stable": True},
        texture={"max": 256, **(texture or {})},
        **keys,
    )
    notes = kiln.run("build", config, *flags).stderr
    before = identities(kiln.dir / "out")
    kiln.run("check", config)
    kiln.run("build", config)
    assert identities(kiln.dir / "out") == before
    return kiln.atlas(), notes


def places(atlas):
    return {id: (c.page, c.chnl, c.x, c.y) for id, c in atlas.chars.items() if c.width}


SETTINGS = [
    {},
    {"texture": {"equal_pages": False}},
    {"texture": {"channel_packing": True}},
    {"texture": {"power_of_two": False, "max": 250, "min": 250}},
    {"padding": [1, 0, 2, 3], "extrude": 1, "align": 4, "spacing": [2, 0]},
    {"style": {"outline": {"width": 2}, "fill": "#fc0"}},
]


@pytest.mark.parametrize("keys", SETTINGS, ids=str)
def test_one_new_character_changes_one_page_and_moves_nothing(kiln, keys):
    old, notes = build(kiln, KANJI[:100], **keys)
    assert "packed afresh: there is no previous descriptor" in notes
    before = contents(kiln.dir / "out")
    new, notes = build(kiln, KANJI[:100] + ["龍"], **keys)
    after = contents(kiln.dir / "out")
    assert "afresh" not in notes and places(old).items() < places(new).items()
    assert {name for name in after if after[name] != before[name]} == {
        "font.fnt",
        new.pages[new.char("龍").page],
    }


def test_the_room_of_removed_glyphs_is_used_again(kiln):
    old, _ = build(kiln, KANJI[:128])
    new, _ = build(kiln, KANJI[10:128] + list("abcdefghij"))
    assert len(new.pages) == len(old.pages) == 2
    assert all(places(new)[ord(c)] == places(old)[ord(c)] for c in KANJI[10:128])
    assert_drawn_by_freetype(new, NOTO_CJK, 32)


def test_a_page_grows_and_then_another_opens_only_when_they_must(kiln):
    atlas, _ = build(kiln, KANJI[:4])
    for count, expected in (12, [(128, 128)]), (50, [(256, 256)]), (100, [(256, 256)] * 2):
        earlier, (atlas, _) = atlas, build(kiln, KANJI[:count])
        assert [image.size for image in atlas.images] == expected
        assert places(earlier).items() < places(atlas).items()


def test_glyphs_that_shared_a_rectangle_can_part(kiln):
    build(kiln, "日目", aliases={"曰": "日"})
    atlas, notes = build(kiln, "日目曰")
    assert notes == ""
    assert_drawn_by_freetype(atlas, NOTO_CJK, 32)


def test_a_note_suggests_repacking_when_that_saves_a_page(kiln):
    build(kiln, KANJI[:200])
    sparse, notes = build(kiln, KANJI[:200:4])
    assert f"takes {len(sparse.pages)} pages; `glyphkiln build --repack` would fit it on 1" in notes
    assert len(build(kiln, KANJI[:200:4], "--repack")[0].pages) == 1


@pytest.mark.parametrize(
    "keys",
    [{"spacing": 3}, {"align": 4}, {"extrude": 1}, {"texture": {"max": 128}}, {"size": 30}],
    ids=str,
)
def test_other_settings_pack_afresh_and_say_so(kiln, keys):
    build(kiln, KANJI[:50])
    assert "packed afresh" in build(kiln, KANJI[:50], **keys)[1]


@pytest.mark.parametrize("form", ["xml", "binary", "json"])
def test_any_form_serves_as_the_previous_descriptor(kiln, form):
    def bake(text):
        output = {"formats": [form]}
        kiln.run(
            "build", kiln.config(chars={"text": text}, packing={"stable": True}, output=output)
        )
        return places(kiln.atlas({"binary": "font.bin.fnt"}.get(form, "font." + form)))

    assert bake("acemnor").items() < bake("acemnorW").items()


@pytest.mark.parametrize(
    "fonts",
    [{"fonts": None, "size": None, "output": {"formats": ["frames"]}}, {}],
    ids=["alone", "with glyphs"],
)
def test_frames_stay_where_they_are(kiln, fonts):
    def add(number, width, height):
        kiln.write(f"art/{number}.png", png(np.full((height, width, 4), 100 + number, np.uint8)))
        keys = {"output": {"formats": ["text", "frames"]}, **fonts}
        packing = {"stable": True, "rotate": True}
        kiln.run("build", kiln.config(images=[{"file": "art/*.png"}], packing=packing, **keys))
        assert "unchanged" in kiln.run("build", "font.yaml").stdout
        sheet = json.loads((kiln.dir / "out/font.frames.json").read_text())
        return {
            (name, *entry["frame"].values(), entry["rotated"])
            for name, entry in sheet["frames"].items()
        }

    seen = set()
    for number, size in enumerate([(5, 30), (20, 7), (33, 40), (9, 60)]):
        now = add(number, *size)
        assert seen < now
        seen = now


def test_a_damaged_descriptor_never_crashes_a_build_or_spoils_it(kiln):
    build(kiln, KANJI[:20])
    sound = (kiln.dir / "out/font.fnt").read_text()
    numbers = list(re.finditer(r"\d+", sound))
    seeded = random.Random(5)
    for _ in range(40):
        at = seeded.choice(numbers)
        damage = seeded.choice(["-1", "0", "3", "255", "16777216", "99999999999", "x", ""])
        kiln.write(
            "out/font.fnt",
            (sound[:at.start()] + damage + sound[at.end():])[
                : seeded.choice([None, None, at.end()])
            ],
        )
        kiln.run("build", "font.yaml")
        assert_drawn_by_freetype(kiln.atlas(), NOTO_CJK, 32)
