"""Installs the packed npm package, which `./dev release --for-tests npm` builds."""

import re
import subprocess
from pathlib import Path

import pytest

from support.command import Kiln
from support.paths import ROOT

TOOLS = ROOT / "tests/engines/node_modules/.bin"


def packed() -> Path:
    files = list(ROOT.glob("build/ports/npm/glyphkiln-*.tgz"))
    assert files, "run ./dev release --for-tests npm first"
    return max(files, key=lambda path: path.stat().st_mtime)


def command(folder: Path) -> Path:
    """Makes `folder` a project that has the package, and returns its glyphkiln command."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "package.json").write_text('{"private": true, "type": "module"}\n')
    subprocess.run(["npm", "install", "--offline", "--ignore-scripts", "--no-audit", "--no-fund",
                    "--loglevel=error", f"--cache={folder / '.npm'}", packed()],
                   cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder / "node_modules/.bin/glyphkiln"


def examples(language: str) -> list[str]:
    """The code blocks of the package's page."""
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs/npm.md").read_text("utf-8"))


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    return command(tmp_path_factory.mktemp("npm"))


@pytest.fixture
def project(tmp_path, installed):
    """The package's command, in a project of its own that can import the package."""
    kiln = Kiln(tmp_path / "project", installed)
    kiln.write("package.json", '{"type": "module"}')
    (kiln.dir / "node_modules").symlink_to(installed.parents[1])
    return kiln


@pytest.fixture
def native(tmp_path):
    (tmp_path / "native").mkdir()
    return Kiln(tmp_path / "native")
