"""The npm package's command takes the paths of Windows when Node says that it runs there.

npm/as_windows.js imitates that system, and says how its drives lie in the test's folder.
"""

import json
import shutil
from pathlib import Path

import pytest

from support.atlas import read_atlas
from support.command import Kiln
from support.files import contents
from support.npm import installed, project  # noqa: F401
from support.paths import NOTO_SANS


@pytest.fixture
def kiln(project):  # noqa: F811
    script = shutil.copy(Path(__file__).parent / "npm/as_windows.js", project.dir)
    project.write("C/game/a.ttf", NOTO_SANS.read_bytes())
    return Kiln(project.dir, script)


def test_drives_shares_backslashes_and_globs_in_any_case(kiln):
    kiln.write("D/Fonts/字.ttf", NOTO_SANS.read_bytes())
    kiln.write("server/share/Text/ONE.TXT", "A")
    kiln.write("C/game/two.txt", "B")
    kiln.config(file="C/game/config/ui.yaml", fonts=[r"d:\fonts\字.TTF"],
                chars=[{"file": r"\\server\share\t*\*.txt"}, {"file": r"..\T?O.txt"}])
    kiln.run("build", r"config\ui.yaml", "-o", r"D:\baked\new")
    assert list(read_atlas(kiln.dir / "D/baked/new/ui.fnt").chars) == [32, 65, 66]
    kiln.run("check", "C:/GAME/config/ui.yaml", "-o", "d:/Baked/New")


def test_wildcards_in_arguments_are_expanded_only_there(kiln, project):  # noqa: F811
    for name in "one.yaml", "two.YAML":
        kiln.config(file=f"C/game/{name}", fonts=["a.ttf"])
    kiln.run("build", "*.yaml")
    assert {path.name for path in kiln.dir.glob("C/game/out/*.fnt")} == {"one.fnt", "two.fnt"}
    assert "no file C/game/*.yaml" in project.run("build", "C/game/*.yaml", status=2).stderr


def test_a_report_goes_to_the_devices_of_other_systems(kiln):
    kiln.config(file="C/game/ui.yaml", fonts=["a.ttf"])
    said = kiln.run("build", "-q", "ui.yaml", "--report", "/dev/stdout", "--depfile", "/dev/null")
    assert json.loads(said.stdout)["status"] == "ok"
    assert not (kiln.dir / "C/dev").exists()


def test_one_folder_has_one_lock_however_it_is_spelled(kiln):
    kiln.config(file="C/game/ui.yaml", fonts=["a.ttf"])
    for folder in "out", r"c:\GAME\Out", "other":
        kiln.run("build", "ui.yaml", "-o", folder)
    first, second, third = (kiln.dir / "locks.txt").read_text().splitlines()
    assert first == second != third and first.endswith(".lock true")


def test_a_page_that_is_held_open_leaves_the_old_atlas_whole(kiln):
    kiln.config(file="C/game/ui.yaml", fonts=["a.ttf"])
    kiln.run("build", "ui.yaml")
    old = contents(kiln.dir / "C/game/out")
    kiln.config(file="C/game/ui.yaml", fonts=["a.ttf"], size=9)
    said = kiln.run("build", "ui.yaml", env={"HELD": r"out\ui_0.png"}, status=3).stderr
    assert "out/ui_0.png: error: cannot replace this file: another program has it open" in said
    assert contents(kiln.dir / "C/game/out") == old
    kiln.run("build", "ui.yaml")
    assert contents(kiln.dir / "C/game/out").keys() == old.keys()
    kiln.run("check", "ui.yaml")
