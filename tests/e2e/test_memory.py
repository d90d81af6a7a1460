"""When any one allocation fails, in any library, the command exits with 3 or is still right."""

import itertools
import platform
import shutil
import subprocess
from pathlib import Path

import pytest

from support.command import is_sanitized
from support.files import contents
from support.paths import NOTO_CJK, NOTO_SANS


@pytest.mark.skipif(
    platform.libc_ver()[0] != "glibc", reason="it stands in front of glibc's malloc"
)
def test_no_failed_allocation_gives_a_wrong_atlas(kiln):
    if is_sanitized():
        pytest.skip("a sanitizer has its own malloc; test_allocation covers that build")
    if b"libc.so" not in kiln.command.read_bytes():
        pytest.skip("no library can be put in front of a static program's malloc")
    library, mark, out = kiln.dir / "failing.so", kiln.dir / "failed", kiln.dir / "out"
    source = Path(__file__).with_name("failing_malloc.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", library], check=True)
    kiln.write("strings.xml", '<resources><string name="a">AVTo直</string></resources>')
    atlas = kiln.bake(
        fonts=[NOTO_SANS, NOTO_CJK],
        language="zh-Hans",
        hinting="none",
        chars={"file": "strings.xml"},
    )
    assert atlas.kernings
    expected, refused = contents(out), 0
    for number in itertools.count():
        shutil.rmtree(out, ignore_errors=True)
        environment = {
            "LD_PRELOAD": library,
            "FAILING_ALLOCATION": str(number),
            "FAILURE_MARK": mark,
        }
        result = kiln.run("build", "-j1", "font.yaml", status=None, env=environment)
        if not mark.exists():
            break
        mark.unlink()
        if result.returncode == 0:
            assert contents(out) == expected, number
        else:
            assert (result.returncode, result.stderr) == (
                3,
                "glyphkiln: error: out of memory\n",
            ), number
            refused += 1
    assert refused > 500
