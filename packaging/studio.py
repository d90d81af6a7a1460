"""Builds the studio: one HTML file around the npm target's WebAssembly program."""

import json
import tempfile
from pathlib import Path

from archives import Member
from common import ROOT, Failure, run, say

FILE_NAME = "glyphkiln-studio.html"
LARGEST_BYTES = 12_000_000
WEB = ROOT / "src/web"


def install_packages() -> None:
    installed, wanted = WEB / "node_modules/.package-lock.json", WEB / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
        say("studio: installing its npm packages")
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=WEB)


def package_licenses() -> list[Member]:
    """Those of the npm packages that go into the page."""
    found = []
    for folder, package in json.loads((WEB / "package-lock.json").read_bytes())["packages"].items():
        if not folder or package.get("dev") or not (WEB / folder).exists():
            continue
        name = folder.rpartition("node_modules/")[2]
        files = sorted((WEB / folder).glob("LICEN[SC]E*"))
        if not files:
            raise Failure(f"the npm package {name} has no licence file")
        found.append(Member(f"{name} {package['version']}", files[0].read_bytes()))
    return found


def font_license() -> Member:
    credit = b"Copyright 2016-2022 The Inter Project Authors.\n\n"
    terms = (ROOT / "fonts/OFL.txt").read_bytes()
    return Member("Inter, the example's font",
                  credit + terms[terms.index(b"This Font Software is licensed"):])


def build(program: Path, licenses: list[Member]) -> tuple[str, bytes]:
    """The file's name and bytes. `licenses` are those of the program."""
    install_packages()
    say("studio: building the page")
    notices = [*licenses, font_license(), *package_licenses()]
    with tempfile.TemporaryDirectory() as scratch:
        listed, page = Path(scratch, "licenses.txt"), Path(scratch, FILE_NAME)
        listed.write_bytes(b"\n\n".join(
            f"======== {notice.name}\n\n".encode() + notice.content for notice in notices))
        run("node", WEB / "build_studio.js", program, listed, page)
        content = page.read_bytes()
    if len(content) > LARGEST_BYTES:
        raise Failure(f"the studio has {len(content):,} bytes, and may have at most "
                      f"{LARGEST_BYTES:,}")
    return FILE_NAME, content
