"""The npm package's module in Node, and its types. The scripts are in npm/."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support import npm
from support.files import contents
from support.npm import installed, native, project  # noqa: F401
from support.paths import NOTO_SANS

SCRIPTS = Path(__file__).parent / "npm"


@pytest.fixture
def kiln(project):  # noqa: F811
    shutil.copytree(SCRIPTS, project.dir, dirs_exist_ok=True)
    shutil.copy(NOTO_SANS, project.dir)
    return project


def output_of(kiln, *command):
    result = subprocess.run(command, cwd=kiln.dir, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("script", sorted(path.name for path in SCRIPTS.glob("*.test.js")))
def test_in_node(kiln, script):
    assert re.search(r"\bpass [1-9]", output_of(kiln, "node", script))


def test_the_pages_example_bakes_what_the_native_command_does(kiln, native):  # noqa: F811
    said = output_of(kiln, "node", kiln.write("example.js", npm.examples("js")[0]))
    assert re.match(r"0 ui: 95 glyphs.*up to date", said)
    native.run("build", native.config(file="ui.yaml", chars=["ascii"]))
    assert contents(kiln.dir / "out") == contents(native.dir / "out")


@pytest.mark.parametrize("flags", [
    "--module nodenext --lib es2022",
    "--module esnext --moduleResolution bundler --lib es2022,dom",
])
def test_a_typescript_user_compiles_under_strict(kiln, flags):
    strict = "--strict", "--exactOptionalPropertyTypes", "--noEmit", "--target", "es2022"
    assert output_of(kiln, npm.TOOLS / "tsc", *strict, *flags.split(), "consumer.ts") == ""
