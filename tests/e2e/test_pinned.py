"""The atlases in tests/pinned come out exactly as the release that recorded them baked them.

To record a new atlas, or a corrected result, run this with GLYPHKILN_RECORD=1. Then read the change
to hashes.json: a hash that changes needs a line in docs/upgrading.md.
"""

import json
import os

import pytest

from support import pinned

RECORD = pinned.FOLDER / "hashes.json"


def test_every_page_and_descriptor_is_as_recorded(kiln):
    pinned.copy_inputs(kiln.dir)
    kiln.run("build", pinned.CONFIG, "--report", "report.json")
    freetype = json.loads((kiln.dir / "report.json").read_text())["libraries"]["freetype"]
    baked = {"freetype": freetype, "files": pinned.hashes(kiln.dir / "out")}
    if os.environ.get("GLYPHKILN_RECORD"):
        RECORD.write_text(json.dumps(baked, indent=2) + "\n")
        pytest.skip("recorded, and not compared")
    recorded = json.loads(RECORD.read_text())
    if freetype != recorded["freetype"]:
        pytest.skip(f"the hashes are for FreeType {recorded['freetype']}, and this is {freetype}")
    assert baked["files"] == recorded["files"]
