"""LÖVE and Godot 3 draw what `glyphkiln preview` draws. Each starts once, for all the cases."""

import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cases import CASES, Drawing, assert_same, prepare, replace, snippet, with_text
from support.command import Kiln

HERE = Path(__file__).parent
TIMEOUT = 180  # seconds


class Game:
    """An engine's driver, with a numbered folder for each case."""

    def __init__(self, folder, driver, config, script, code):
        self.dir = folder
        self.expected = {}
        shutil.copytree(HERE / driver, folder, dirs_exist_ok=True)
        for number, (name, case) in enumerate(CASES.items()):
            kiln = Kiln(folder / str(number))
            self.expected[name] = expected = prepare(kiln, config, case, "ui.fnt")
            kiln.write(script, with_text(replace(code, "fonts/", f"{number}/fonts/"), case.text))
            kiln.write("job.txt", "%d %d\n" % expected.size + case.text)
            for picture in kiln.dir.glob("*.png"):
                picture.unlink()  # or Godot would import it

    def run(self, environment, *command):
        subprocess.run(command, cwd=self.dir, env=environment, timeout=TIMEOUT, check=True)

    def check(self, name):
        folder = self.dir / str(list(CASES).index(name))
        pixels = np.asarray(Image.open(folder / "drawn.png").convert("RGB"))
        width = float((folder / "width.txt").read_text())
        assert_same(Drawing(pixels, width), self.expected[name], folder)


@pytest.fixture(scope="module")
def love(tmp_path_factory, desktop):
    game = Game(tmp_path_factory.mktemp("love"), "love", snippet("love", "Text", "yaml"),
                "main.lua", snippet("love", "Text", "lua"))
    game.run(desktop, "love", game.dir)
    return game


def import_pages(folder, environment):
    """Runs Godot's editor until it has imported every page. With --quit it may never end."""
    pages = len(list(folder.glob("*/fonts/*.png")))
    deadline = time.monotonic() + TIMEOUT
    command = ["godot3-server", "--path", folder, "--editor"]
    with subprocess.Popen(command, env=environment) as editor:
        try:
            while len(list(folder.glob(".import/*.md5"))) < pages:  # the last file of an import
                assert editor.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
        finally:
            editor.kill()


@pytest.fixture(scope="module")
def godot3(tmp_path_factory, desktop):
    game = Game(tmp_path_factory.mktemp("godot3"), "godot3", snippet("godot", "Godot 3", "yaml"),
                "label.gd", snippet("godot", "Godot 3", "gdscript"))
    import_pages(game.dir, desktop)
    game.run(desktop, "godot3", "--path", ".", "--audio-driver", "Dummy", "--script", "main.gd")
    return game


@pytest.mark.parametrize("case", CASES)
def test_love_matches_the_preview(love, case):
    love.check(case)


@pytest.mark.parametrize("case", CASES)
def test_godot3_matches_the_preview(godot3, case):
    godot3.check(case)
