"""docs/tutorial.md, followed step by step: its files, edits, commands and messages."""

import re
import shlex
import shutil

from PIL import Image

from support.paths import ROOT

PAGE = ROOT / "docs/tutorial.md"
STEP = re.compile(
    r"Copy\s+\[.*?]\((?P<copied>.*?)\)"
    r"|as `(?P<saved>[\w.]+)`[^`]*```\w+\n(?P<text>.*?)```"
    r"|Change\s+`(?P<old>.*?)`\s+to\s+`(?P<new>.*?)`"
    r"|^\$ glyphkiln (?P<command>[^\n]*)\n(?P<shown>(?:[^$`][^\n]*\n)*)", re.M | re.S)


def follow(kiln):
    """Does each step, and gives each command's name and exit status."""
    for step in STEP.finditer(PAGE.read_text("utf-8")):
        if step["copied"]:
            shutil.copy(PAGE.parent / step["copied"], kiln.dir)
        elif step["saved"]:
            kiln.write(step["saved"], step["text"])
        elif step["old"]:
            strings = (kiln.dir / "strings.csv").read_text("utf-8")
            kiln.write("strings.csv", strings.replace(step["old"], step["new"]))
        else:
            arguments = shlex.split(step["command"])
            result = kiln.run(*arguments, status=None)
            assert step["shown"] in result.stderr
            assert step["shown"] or not result.stderr
            yield arguments[0], result.returncode


def test_the_tutorial_ends_with_a_check_that_passes(kiln):
    assert list(follow(kiln)) == [
        ("build", 0), ("build", 0), ("preview", 0), ("check", 1), ("build", 0), ("check", 0)]
    assert len(list(kiln.dir.glob("fonts/*.fnt"))) == 4
    assert Image.open(kiln.dir / "text.png").convert("L").getextrema()[1] == 255
