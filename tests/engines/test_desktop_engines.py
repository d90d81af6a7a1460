"""LÖVE and Godot 3 draw what `glyphkiln preview` draws. Each starts once, for all the cases."""

import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cases import (CASES, SHAPED_CASES, Drawing, assert_same, page_cases, prepare, replace, snippet,
                   with_text)
from support.atlas import read_atlas
from support.command import Kiln

HERE = Path(__file__).parent
TIMEOUT = 180  # seconds
BACKWARD, MARK_FIRST = "an advance below 0", "an advance of 0 that starts a word"
LOVE_CASES = CASES | SHAPED_CASES | page_cases("TGA", "DDS")
GODOT3_CASES = CASES | page_cases("TGA", "DDS", "BC3")


class Game:
    """An engine's driver, with a numbered folder for each case."""

    def __init__(self, folder, driver, cases, config, script, code):
        self.dir = folder
        self.expected = {}
        shutil.copytree(HERE / driver, folder, dirs_exist_ok=True)
        for number, (name, case) in enumerate(cases.items()):
            kiln = Kiln(folder / str(number))
            self.expected[name] = expected = prepare(kiln, config, case, "ui.fnt")
            kiln.write(script,
                       with_text(replace(code, "fonts/", f"{number}/fonts/"), expected.text))
            kiln.write("job.txt", "%d %d\n" % expected.size + expected.text)
            for picture in kiln.dir.glob("*.png"):
                picture.unlink()  # or Godot would import it

    def run(self, environment, *command):
        subprocess.run(command, cwd=self.dir, env=environment, timeout=TIMEOUT, check=True)

    def folder(self, name):
        return self.dir / str(list(self.expected).index(name))

    def drawn(self, name):
        pixels = np.asarray(Image.open(self.folder(name) / "drawn.png").convert("RGB"))
        return Drawing(pixels, float((self.folder(name) / "width.txt").read_text()))

    def check(self, name):
        assert_same(self.drawn(name), self.expected[name], self.folder(name))


@pytest.fixture(scope="module")
def love(tmp_path_factory, desktop):
    game = Game(tmp_path_factory.mktemp("love"), "love", LOVE_CASES,
                snippet("love", "Text", "yaml"), "main.lua", snippet("love", "Text", "lua"))
    game.run(desktop, "love", game.dir)
    return game


def import_pages(folder, environment):
    """Runs Godot's editor until it has imported every page. With --quit it may never end."""
    pages = len([*folder.glob("*/fonts/*.png"), *folder.glob("*/fonts/*.tga")])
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
    game = Game(tmp_path_factory.mktemp("godot3"), "godot3", GODOT3_CASES,
                snippet("godot", "Godot 3", "yaml"), "label.gd",
                snippet("godot", "Godot 3", "gdscript"))
    import_pages(game.dir, desktop)
    game.run(desktop, "godot3", "--path", ".", "--audio-driver", "Dummy", "--script", "main.gd")
    return game


@pytest.mark.parametrize("case", LOVE_CASES)
def test_love_matches_the_preview(love, case):
    love.check(case)


@pytest.mark.parametrize("case", [name for name in GODOT3_CASES
                                  if name not in (BACKWARD, MARK_FIRST)])
def test_godot3_matches_the_preview(godot3, case):
    godot3.check(case)


def test_godot3_moves_the_pen_by_the_width_of_a_glyph_whose_advance_is_below_0(godot3):
    atlas = read_atlas(godot3.folder(BACKWARD) / "fonts/ui.fnt")
    glyphs = [atlas.char(character) for character in CASES[BACKWARD].text]
    assert min(glyph.xadvance for glyph in glyphs) < 0
    assert godot3.drawn(BACKWARD).width == sum(
        glyph.width if glyph.xadvance < 0 else glyph.xadvance for glyph in glyphs)


def test_godot3_leaves_out_a_glyph_with_no_advance_at_the_start_of_a_word(godot3):
    drawn, expected = godot3.drawn(MARK_FIRST), godot3.expected[MARK_FIRST]
    # White text on blue has as much red as green, and the icon does not.
    assert (expected.pixels[:, :, 0] != expected.pixels[:, :, 1]).any()
    assert (drawn.pixels[:, :, 0] == drawn.pixels[:, :, 1]).all()
    assert drawn.width == expected.width
