"""build --watch follows every input, and outlives mistakes in them."""

import queue
import shutil
import subprocess
import threading

import numpy as np
import pytest

from support.command import SANITIZER_REPORT
from support.fontmaker import png
from support.paths import DEJAVU, NOTO_SANS


@pytest.fixture
def watch(kiln):
    """Starts watching, and gives a function that waits for a build that prints some text."""
    kiln.write("text/a.txt", "A")
    shutil.copy(NOTO_SANS, kiln.dir / "body.ttf")
    config = kiln.config(fonts=["body.ttf"], chars={"file": "text/*.txt"})
    command = [kiln.command, "build", "--watch", config]
    process = subprocess.Popen(
        command, cwd=kiln.dir, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    lines = queue.Queue()
    threading.Thread(
        target=lambda: [lines.put(line) for line in process.stdout], daemon=True
    ).start()

    def wait_for(text):
        for expected in (text, "watching"):
            while expected not in (line := lines.get(timeout=60)):
                assert not SANITIZER_REPORT.search(line)

    wait_for("2 glyphs")
    yield wait_for
    assert process.poll() is None
    process.kill()
    process.wait()


def replace(kiln, name, content):
    """As an editor saves: never half there."""
    kiln.write(".saving", content).replace(kiln.dir / name)


def test_a_changed_or_new_string_file_is_baked(kiln, watch):
    replace(kiln, "text/a.txt", "AB")
    watch("3 glyphs")
    replace(kiln, "text/b.txt", "C")
    watch("4 glyphs")
    assert list(kiln.atlas().chars) == [32, 65, 66, 67]


def test_a_broken_config_is_survived(kiln, watch):
    sound = (kiln.dir / "font.yaml").read_text()
    replace(kiln, "font.yaml", "fonts: [")
    watch("error")
    replace(kiln, "font.yaml", sound + "extra_chars: [x-z]\n")
    watch("5 glyphs")


def test_a_font_that_goes_and_comes_back_is_survived(kiln, watch):
    (kiln.dir / "body.ttf").unlink()
    watch("there is no file body.ttf")
    replace(kiln, "body.ttf", DEJAVU.read_bytes())
    watch("2 glyphs")
    assert kiln.atlas().info["face"] == "DejaVu Sans"


def test_a_paints_image_is_followed(kiln, watch):
    plain = (kiln.dir / "font.yaml").read_text()
    replace(kiln, "font.yaml", plain + "style: {fill: {image: a.png}}")
    watch("there is no file a.png")
    for red in (10, 200):
        replace(kiln, "a.png", png(np.array([[[red, 0, 0, 255]]], np.uint8)))
        watch("2 glyphs")
        texels = kiln.atlas().texels("A")
        assert (texels[texels[:, :, 3] > 0, 0] == red).all()


def test_a_wrong_flag_ends_the_watch(kiln):
    kiln.run("build", "--watch", "-j0", kiln.config(), status=2, timeout=30)


def test_a_copy_follows_its_string_file(kiln, watch):
    rules = "strings: {break_lines: true, newline: '|', boxes: [{width: 50, lines: 9}]}\n"
    replace(kiln, "font.yaml", (kiln.dir / "font.yaml").read_text() + rules)
    watch("2 glyphs")
    replace(kiln, "text/a.txt", "AB BA")
    watch("3 glyphs")
    assert (kiln.dir / "out/strings/a.txt").read_text() == "AB|BA"
