"""Installs the packed npm package, which `./dev release --for-tests npm` builds."""

import subprocess
from pathlib import Path

from support.paths import ROOT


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
