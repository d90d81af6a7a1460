"""2,000 seeded truncations and corruptions of real fonts end in an atlas or in a clear error."""

import io
import random

import pytest
from fontTools import subset
from fontTools.ttLib import TTFont

from support.paths import DEJAVU, INTER, NOTO_CJK, NOTO_EMOJI, NOTO_SANS, TERMINUS

TEXT = "AVTo.é1あ直😀"
CASES_FOR_EACH = 250
SETTINGS = [
    {},
    {"hinting": "full"},
    {"antialias": False},
    {"language": "zh-Hans"},
    {"style": {"outline": {"width": 1}}},
    {"mode": "sdf"},
    {"mode": "msdf"},
]
FONTS = {
    "truetype": (NOTO_SANS, None, {}),
    "cff": (NOTO_CJK, None, {}),
    "variable": (INTER, None, {"axes": {"wght": 650}}),
    "legacy": (DEJAVU, None, {"bold": True}),
    "colour": (NOTO_EMOJI, None, {}),
    "bitmap": (TERMINUS, None, {}),
    "woff": (NOTO_SANS, "woff", {}),
    "woff2": (NOTO_SANS, "woff2", {}),
}


def cut_down(path, flavor):
    """Only the glyphs that are baked, so that most damage lands on data that is read."""
    if path == TERMINUS:
        return path.read_bytes()
    font = TTFont(path, recalcTimestamp=False)
    options = subset.Options(
        legacy_kern=True, drop_tables=["MATH", "FFTM", *["GPOS"] * (path == DEJAVU)]
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=TEXT + " ")
    subsetter.subset(font)
    font.flavor, out = flavor, io.BytesIO()
    font.save(out)
    return out.getvalue()


def damage(sound, tables, seeded):
    if seeded.random() < 0.1:
        return sound[: seeded.randrange(len(sound))]
    data = bytearray(sound)
    start, length = seeded.choice(tables)
    for _ in range(seeded.choice([1, 2, 4, 16])):
        at = start + seeded.randrange(min(length, seeded.choice([32, length])))
        data[at] = seeded.choice(
            [0, 0x7F, 0x80, 0xFF, seeded.randrange(256), data[at] ^ 1 << seeded.randrange(8)]
        )
    return bytes(data)


@pytest.mark.parametrize("kind", FONTS)
def test_no_damage_crashes_or_hangs(kiln, kind):
    path, flavor, entry = FONTS[kind]
    sound = cut_down(path, flavor)
    tables = [(0, len(sound))]
    if not flavor:
        tables += [
            (t.offset, t.length)
            for t in TTFont(io.BytesIO(sound)).reader.tables.values()
            if t.length
        ]
    has_outlines = kind not in ("colour", "bitmap")
    seeded = random.Random(kind)
    atlases = []
    for number in range(CASES_FOR_EACH):
        name = kiln.write(f"{number}.font", damage(sound, tables, seeded)).name
        settings = seeded.choice(SETTINGS if has_outlines else SETTINGS[:5])
        atlases.append({"name": f"n{number}", "fonts": [{"file": name, **entry}], **settings})
    keys = {"size": 16, "chars": {"text": TEXT}, "missing": "ignore", "texture": {"max": 512}}
    result = kiln.run(
        "build",
        kiln.config(fonts=None, atlases=atlases, **keys),
        status=2,
        timeout=300,
        memory_mib=1024,
    )

    baked = [line.split(":")[0] for line in result.stdout.splitlines()]
    errors = [line for line in result.stderr.splitlines() if ": error: " in line]
    assert len(baked) + len(errors) == CASES_FOR_EACH
    assert baked and all(error.startswith("font.yaml:") for error in errors)
    for name in baked:
        kiln.atlas(name + ".fnt")
