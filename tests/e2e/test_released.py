"""What users stored with each release opens whole: released/VERSION has a config and its atlas."""

import shutil

import pytest

from support.atlas import read_atlas
from support.paths import RELEASES, ROOT

FORMS = {"text": "ui.fnt", "xml": "ui.xml", "binary": "ui.bin.fnt", "json": "ui.json"}


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def stored(kiln, request):
    shutil.copytree(request.param, kiln.dir, dirs_exist_ok=True)
    (kiln.dir / "fonts").symlink_to(ROOT / "fonts")
    return kiln


def test_it_still_passes_check(stored):
    """The tolerance is for other versions of FreeType."""
    stored.run("check", "--strict", "--tolerance", 32, "ui.yaml")


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"], ids=["LF", "CRLF"])
def test_its_html_preview_passes_check_with_a_note_until_it_is_built_again(stored, line_end):
    preview = stored.dir / "baked/coin.html"
    preview.write_bytes(preview.read_bytes().replace(b"\n", line_end))
    said = stored.run("check", "--strict", "coin.yaml").stderr
    assert "coin.html: note: this preview has the right atlas" in said
    stored.run("build", "coin.yaml")
    assert stored.run("check", "coin.yaml").stderr == ""


@pytest.mark.parametrize("old, new", [
    (b" 57344,", b" 57345,"), (b"</html>", b""), (b'id="atlas"', b""),
], ids=["another glyph", "cut short", "no atlas"])
def test_its_html_preview_fails_check_when_the_atlas_in_it_is_wrong(stored, old, new):
    preview = stored.dir / "baked/coin.html"
    preview.write_bytes(preview.read_bytes().replace(old, new))
    said = stored.run("check", "coin.yaml", status=1).stderr
    assert "coin.html: error: this file is out of date" in said and "note" not in said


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
