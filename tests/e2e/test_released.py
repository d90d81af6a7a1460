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
