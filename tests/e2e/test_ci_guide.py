"""The jobs, the hook and the build rules of docs/ci.md, run as they stand there."""

import os
import re
import shutil
import subprocess
import time

import pytest
import yaml

from support.atlas import read_atlas
from support.paths import NOTO_CJK, ROOT

GUIDE = (ROOT / "docs/ci.md").read_text(encoding="utf-8")
PO = 'msgid "start"\nmsgstr "開始"\n'
DRAGON = '\nmsgid "dragon"\nmsgstr "龍"\n'


def block(file):
    """The code block that names this file in a comment at its top."""
    (found,) = (
        b for b in re.findall(r"^```\w+\n(.*?)^```", GUIDE, re.M | re.S) if f"# {file}\n" in b
    )
    return found


class Game:
    """A project with one font, and glyphkiln on its PATH."""

    def __init__(self, kiln, locale="locale"):
        self.kiln, self.locale = kiln, locale
        self.write(f"{locale}/ja.po", PO)
        kiln.config(file="fonts/ui.yaml", fonts=[NOTO_CJK], chars={"file": f"../{locale}/*.po"})
        kiln.write(
            "bin/glyphkiln",
            f'#!/bin/sh\necho >>"{kiln.dir}/bin/runs"\nexec "{kiln.command}" "$@"\n',
        ).chmod(0o755)
        kiln.write("bin/runs", "")

    def write(self, name, text):
        time.sleep(0.02)  # file times move in steps, and build systems compare them
        return self.kiln.write(name, text)

    def shell(self, script, status=0):
        environment = {
            key: value for key, value in os.environ.items() if not key.startswith("GIT_")
        }
        environment["PATH"] = f"{self.kiln.dir}/bin:{os.environ['PATH']}"
        result = subprocess.run(
            ["sh", "-ec", script],
            cwd=self.kiln.dir,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert result.returncode == status, result.stdout + result.stderr
        return result.stderr

    def bakes(self, script):
        """Whether the script runs glyphkiln."""
        self.kiln.write("bin/runs", "")
        self.shell(script)
        return (self.kiln.dir / "bin/runs").read_text() != ""

    def assert_rebuilds_only_when_needed(self, build):
        def characters():
            return "".join(map(chr, read_atlas(self.kiln.dir / "build/ui.fnt").chars))

        assert self.bakes(build) and characters() == " 始開"
        self.shell(build)  # CMake's Makefiles take the depfile in on their next run
        assert not self.bakes(build)
        self.write(f"{self.locale}/ja.po", PO + DRAGON)
        assert self.bakes(build) and characters() == " 始開龍"
        self.write(f"{self.locale}/ja.po", PO + DRAGON + "# no new character\n")
        assert self.bakes(build) and not self.bakes(build)
        added = self.write(f"{self.locale}/dlc.po", 'msgid "x"\nmsgstr "日"\n')
        assert self.bakes(build) and "日" in characters()
        time.sleep(0.02)
        added.unlink()
        assert self.bakes(build) and "日" not in characters()


@pytest.mark.parametrize(
    "file, setup, build",
    [
        ("meson.build", "meson setup build", "ninja -C build"),
        ("CMakeLists.txt", "cmake -B build -G Ninja", "cmake --build build"),
        ("CMakeLists.txt", "cmake -B build", "cmake --build build"),
        ("Makefile", "", "make"),
    ],
    ids=["meson", "cmake-ninja", "cmake-make", "make"],
)
@pytest.mark.slow
def test_each_build_rule_rebuilds_only_when_needed(kiln, file, setup, build):
    game = Game(kiln)
    kiln.write(file, block(file))
    game.shell(setup)
    game.assert_rebuilds_only_when_needed(build)


NINJA = """
rule bake
  command = glyphkiln build $in -o build --depfile $out.d
  depfile = $out.d
  restat = 1
build build/ui.fnt: bake fonts/ui.yaml
"""


@pytest.mark.parametrize("folder", ["my text", "#1 訳", "a$b", "c:d", "locale (old)", "a(b)"])
@pytest.mark.parametrize("tool", ["ninja", "make"])
@pytest.mark.slow
def test_odd_paths_survive_the_depfile(kiln, tool, folder):
    game = Game(kiln, folder)
    kiln.write("build.ninja", NINJA)
    kiln.write("Makefile", block("Makefile"))
    game.assert_rebuilds_only_when_needed(tool)


def test_a_path_that_no_depfile_can_hold_is_refused(kiln):
    Game(kiln, "a\nb")
    assert "line break" in kiln.run("build", "fonts/ui.yaml", "--depfile", "ui.d", status=2).stderr


@pytest.mark.parametrize(
    "file, script_of, sign",
    [
        (
            ".github/workflows/fonts.yml",
            lambda job: "\n".join(step.get("run", "") for step in job["jobs"]["fonts"]["steps"]),
            "::error file=locale/ja.po,line=5,",
        ),
        (
            ".gitlab-ci.yml",
            lambda job: "\n".join(job["fonts"]["script"]),
            "locale/ja.po:5:9: error: ",
        ),
    ],
    ids=["github", "gitlab"],
)
def test_each_job_fails_once_a_translator_adds_a_character(kiln, file, script_of, sign):
    game, script = Game(kiln), script_of(yaml.safe_load(block(file)))
    # An archive with a release's name and layout, around the command that is being tested.
    release = "-".join([*kiln.run("--version").stdout.split()[:2], "linux-x86_64"])
    game.shell(f"mkdir tools {release}; cp bin/glyphkiln {release}; "
               f"tar -czf tools/{release}.tar.gz {release}")
    kiln.run("build", "fonts/ui.yaml")
    game.shell(script)
    game.write("locale/ja.po", PO + DRAGON)
    assert sign in game.shell(script, status=1)
    assert '"status": "stale"' in (kiln.dir / "font-report.json").read_text()


def test_the_hook_refuses_a_commit_that_leaves_the_fonts_out(kiln):
    game, commit = (
        Game(kiln),
        "git -c user.name=Test -c user.email=test@example.org commit -qm Change",
    )
    game.shell("git init -q")
    kiln.write(".git/hooks/pre-commit", block(".git/hooks/pre-commit")).chmod(0o755)
    game.shell(f"glyphkiln build fonts/ui.yaml; git add fonts locale; {commit}")
    game.write("locale/ja.po", PO + DRAGON)
    assert "龍" in game.shell(f"glyphkiln build fonts/ui.yaml; git add locale; {commit}", status=1)
    game.shell(f"git add fonts; {commit}")


def test_the_sample_diagnostic_is_real(kiln):
    kiln.write("locale/ja.po", PO)
    shutil.copy(NOTO_CJK, kiln.dir / "a.otf")
    kiln.run("build", kiln.config(file="ui.yaml", fonts=["a.otf"], chars={"file": "locale/*.po"}))
    kiln.write("locale/ja.po", PO + DRAGON)
    assert f"\n{kiln.run('check', 'ui.yaml', status=1).stderr.splitlines()[0]}\n" in GUIDE


def test_a_folder_that_lacks_the_globs_file_is_a_dependency(kiln):
    kiln.write("loc/en/text/s.txt", "A")
    kiln.write("loc/ja/other.txt", "")
    kiln.run("build", kiln.config(chars={"file": "loc/*/text/s.txt"}), "--depfile", "ui.d")
    assert "\nloc/ja:\n" in (kiln.dir / "ui.d").read_text()


def test_a_path_that_a_build_system_may_misread_is_warned_of(kiln):
    Game(kiln, "R&D")
    assert "misread the &" in kiln.run("build", "fonts/ui.yaml", "--depfile", "ui.d").stderr


@pytest.mark.parametrize("name, odd", [("text (old)", ")"), ("~text", "~"), ("text[1]", "[")])
def test_a_file_that_make_would_misread_gets_a_warning(kiln, name, odd):
    kiln.write(name, "A")
    said = kiln.run("build", kiln.config(chars={"file": name}), "--depfile", "ui.d").stderr
    assert f"misread the {odd} in {name}" in said
