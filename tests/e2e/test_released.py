"""What users stored with each release opens whole: released/VERSION has configs and their files."""

import csv
import json
import shutil

import numpy as np
import pytest
from PIL import Image

from support.atlas import read_atlas
from support.paths import RELEASES, ROOT
from support.strings import is_private

FORMS = {"text": "ui.fnt", "xml": "ui.xml", "binary": "ui.bin.fnt", "json": "ui.json"}
BAKED_WITH = {"freetype 2.12.1", "harfbuzz 6.0.0"}

each_release = pytest.mark.parametrize("release", [path.name for path in RELEASES])


@pytest.fixture
def stored(kiln, release):
    shutil.copytree(ROOT / "tests/e2e/released" / release, kiln.dir, dirs_exist_ok=True)
    (kiln.dir / "fonts").symlink_to(ROOT / "fonts")
    return kiln


def configs_of(stored):
    return sorted(path.name for path in stored.dir.glob("*.yaml"))


def all_but_previews(folder):
    return {path.relative_to(folder): path.read_bytes()
            for path in folder.rglob("*") if path.is_file() and path.suffix != ".html"}


@each_release
def test_it_still_passes_check(stored):
    """The tolerance is for other versions of FreeType. Blocks make a difference larger."""
    for config in configs_of(stored):
        has_blocks = "blocks:" in (stored.dir / config).read_text(encoding="utf-8")
        stored.run("check", "--strict", "--tolerance", 64 if has_blocks else 32, config)


@each_release
def test_with_the_same_libraries_it_passes_the_exact_check_and_a_build_keeps_it(stored):
    if not BAKED_WITH <= set(stored.run("--version").stdout.splitlines()):
        pytest.skip(f"it was baked with {' and '.join(sorted(BAKED_WITH))}")
    before = all_but_previews(stored.dir / "baked")
    stored.run("check", "--strict", *configs_of(stored))
    stored.run("build", "--strict", *configs_of(stored))
    assert all_but_previews(stored.dir / "baked") == before


@each_release
def test_every_glyph_pair_and_page_of_it_is_read(stored):
    descriptors = {*stored.dir.glob("baked/*.fnt"), *(stored.dir / "baked" / name
                                                      for name in FORMS.values())}
    for path in sorted(descriptors):
        atlas = read_atlas(path)
        atlas.check()
        facts = json.loads(stored.run("inspect", "--json", path).stdout)
        assert (facts["characters"], facts["pairs"], facts["pages"]) == (
            len(atlas.chars), len(atlas.kernings), atlas.pages), path.name
        # With empty lines between them no glyphs overlap, so the picture has all of their ink.
        inked = [chr(c.id) for c in atlas.chars.values() if c.id and c.width]
        stored.run("preview", path, "--text", "\n\n".join(inked), "-o", "all.png")
        drawn = np.asarray(Image.open(stored.dir / "all.png").convert("RGBA"))[:, :, 3]
        assert drawn.sum() == sum(atlas.coverage(c).sum() for c in inked) > 0, path.name


@pytest.mark.parametrize("release", ["1.1"])
def test_a_new_string_keeps_the_ids_and_places_of_its_shaped_glyphs(stored):
    def read(tag):
        with open(stored.dir / "baked/strings" / tag / "shop.csv", encoding="utf-8") as file:
            texts = [row[tag] for row in csv.DictReader(file)]
        return texts, read_atlas(stored.dir / f"baked/shop-{tag}.fnt").chars

    before = {tag: read(tag) for tag in ("ar", "hi", "th")}
    with open(stored.dir / "shop.csv", "a", encoding="utf-8") as file:
        file.write("button.gold,ذهب,मुद्रा,พื้น\n")
    stored.run("check", "shop.yaml", status=1)
    assert stored.run("build", "--quiet", "shop.yaml").stderr == ""
    for tag, (texts, chars) in before.items():
        shaped = {ord(character) for character in "".join(texts) if is_private(character)}
        assert shaped and shaped <= set(chars)
        new_texts, new_chars = read(tag)
        assert new_texts[:-1] == texts and chars.items() < new_chars.items()


@pytest.mark.parametrize("release", ["1.0"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"], ids=["LF", "CRLF"])
def test_its_html_preview_passes_check_with_a_note_until_it_is_built_again(stored, line_end):
    preview = stored.dir / "baked/coin.html"
    preview.write_bytes(preview.read_bytes().replace(b"\n", line_end))
    said = stored.run("check", "--strict", "coin.yaml").stderr
    assert "coin.html: note: this preview has the right atlas" in said
    stored.run("build", "coin.yaml")
    assert stored.run("check", "coin.yaml").stderr == ""


@pytest.mark.parametrize("release", ["1.0"])
@pytest.mark.parametrize("old, new", [
    (b" 57344,", b" 57345,"), (b"</html>", b""), (b'id="atlas"', b""),
], ids=["another glyph", "cut short", "no atlas"])
def test_its_html_preview_fails_check_when_the_atlas_in_it_is_wrong(stored, old, new):
    preview = stored.dir / "baked/coin.html"
    preview.write_bytes(preview.read_bytes().replace(old, new))
    said = stored.run("check", "coin.yaml", status=1).stderr
    assert "coin.html: error: this file is out of date" in said and "note" not in said


@each_release
@pytest.mark.parametrize("form", FORMS)
def test_stable_packing_builds_on_each_form(stored, form):
    descriptor = stored.dir / "baked" / FORMS[form]
    before = read_atlas(descriptor)
    for name in set(FORMS.values()) - {FORMS[form]}:
        (stored.dir / "baked" / name).unlink()
    stored.write("ja.po", 'msgid "start"\nmsgstr "開始龍"\n')
    assert stored.run("build", "ui.yaml").stderr == ""
    after = read_atlas(descriptor)
    assert before.chars.items() < after.chars.items()
