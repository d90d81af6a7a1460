"""Many atlases in one folder, which is then listed only once."""

import pytest
from PIL import Image

from support.faults import traced

COUNT = 130  # their pages alone make a folder that counts as large
KEYS = {"size": 8, "chars": ["A-D"], "hinting": "none", "kerning": False}


def config(kiln, last=None):
    """The last atlas has a name that starts every other's."""
    atlases = [{"name": f"font_{i}x"} for i in range(COUNT)] + [{"name": "font", **(last or {})}]
    return kiln.config(atlases=atlases, **KEYS)


def names(kiln):
    return {path.name for path in (kiln.dir / "out").iterdir()}


def test_the_last_atlas_still_finds_what_earlier_builds_left(kiln):
    kiln.run("build", config(kiln, {"texture": {"max": 8}}))
    assert "font_3.png" in names(kiln)
    kiln.write("out/.font_0.png.gk-new", "from a build that was killed")
    kiln.write("out/font_1080.png", "the user's")
    expected = names(kiln) - {"font_1.png", "font_2.png", "font_3.png", ".font_0.png.gk-new"}

    said = kiln.run("check", config(kiln), status=1).stderr
    assert said.count("is left over") == 4
    kiln.run("build", config(kiln))
    assert names(kiln) == expected
    kiln.run("check", config(kiln))


def test_pages_are_known_by_a_descriptor_whose_ending_has_changed(kiln):
    kiln.run("build", config(kiln, {"output": {"endings": {"text": ".txt"}}}))
    kiln.run("build", "--strict", config(kiln, {"size": 9}))
    assert not any(name.endswith(".bak") for name in names(kiln))


@pytest.mark.posix("strace counts the calls")
def test_the_folder_is_not_listed_for_each_atlas(kiln):
    kiln.run("build", config(kiln))
    for path in (kiln.dir / "out").glob("*.fnt"):
        path.unlink()
    for _ in ("every descriptor is written", "nothing is"):
        assert traced(kiln, "-e", "trace=getdents64").returncode == 0
        assert 1 <= (kiln.dir / "trace.txt").read_text().count("getdents64") < 10


@pytest.mark.parametrize("first, second", [
    ({"name": "Title"}, {"name": "title"}),
    ({"name": "a", "output": {"formats": ["binary"], "endings": {"binary": ".b.fnt"}}},
     {"name": "a.b"}),
    ({"name": "a", "output": {"formats": ["text", "frames"]}},
     {"name": "a_1", "output": {"formats": ["text", "frames"]}}),
], ids=["case", "ending", "frames"])
def test_two_configs_that_would_write_one_file_are_refused_in_either_order(kiln, first, second):
    Image.new("RGB", (1, 1)).save(kiln.dir / "dot.png")
    images = [{"file": "dot.png", "char": "A"}]
    files = [kiln.config(file="first.yaml", images=images, **first),
             kiln.config(file="second.yaml", images=images, **second)]
    for order in (files, files[::-1]):
        assert "would write" in kiln.run("build", *order, status=2).stderr
