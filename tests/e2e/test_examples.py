"""Every config in config/ bakes as it stands."""

import pytest

from support.atlas import read_atlas
from support.paths import JA8500, NOTO_CJK, NOTO_SANS, ROOT
from support.reference import assert_drawn_by_freetype

EXAMPLES = sorted((ROOT / "config").rglob("*.yaml"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
@pytest.mark.slow
def test_an_example_bakes_without_a_warning_and_passes_check(kiln, example):
    flags = (example, "-o", "out", "-j", 4, "--strict")
    kiln.run("build", *flags)
    outputs = (kiln.dir / "out").rglob("*")
    descriptors = [path for path in outputs if path.suffix in (".fnt", ".xml", ".json")]
    assert descriptors
    for path in descriptors:
        if not path.name.endswith(".frames.json"):
            read_atlas(path).check()
    kiln.run("check", *flags)


def test_the_latin_example_is_printable_ascii(kiln):
    kiln.run("build", ROOT / "config/latin.yaml", "-o", "out")
    atlas = kiln.atlas("latin.fnt")
    assert list(atlas.chars) == list(range(0x20, 0x7F))
    assert_drawn_by_freetype(atlas, NOTO_SANS, 32)


def test_the_japanese_example_is_8500_exact_glyphs_on_two_pages(kiln):
    kiln.run("build", ROOT / "config/japanese.yaml", "-o", "out")
    atlas = kiln.atlas("japanese.fnt")
    assert list(atlas.chars) == sorted(map(ord, JA8500.read_text(encoding="utf-8")))
    assert len(atlas.chars) == 8500
    assert [image.size for image in atlas.images] == [(2048, 2048)] * 2
    assert_drawn_by_freetype(atlas, NOTO_CJK, 32)
