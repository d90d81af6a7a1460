"""PixiJS, Phaser and three.js, in Chromium, draw what `glyphkiln preview` draws."""

import json
import subprocess

import numpy as np
import pytest
import yaml
from PIL import Image

from cases import (BACKGROUND, CASES, CORNER, EVERY_GLYPH, HELLO, JAPANESE, SENTENCE, SHAPED_CASES,
                   Case, Drawing, assert_same, assert_same_pixels, bake, draw_sprite, in_rows,
                   page_cases,
                   prepare, preview, replace, snippet, with_text)
from support.browser import decode_png

PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script type="importmap">{"imports": {
  "pixi.js": "./node_modules/pixi.js/dist/pixi.min.mjs",
  "phaser": "./node_modules/phaser/dist/phaser.esm.min.js",
  "three": "./node_modules/three/build/three.module.js"
}}</script><body>"""

PIXI_CASES = CASES | SHAPED_CASES

# Phaser takes one page, and nothing above U+FFFF.
NARROW = [character for character in JAPANESE if ord(character) <= 0xFFFF]
PHASER_CASES = {
    **SHAPED_CASES,
    **{name: case for name, case in CASES.items()
       if case.least_pages == 1 and max(case.text) <= "\uffff"},
    "8,500 glyphs": Case(in_rows(NARROW), {**EVERY_GLYPH, "exclude": ["U+10000-U+10FFFF"]}),
}


@pytest.fixture
def play(kiln, site, tab):
    """Runs code from the docs in an engine, on a canvas of a given size."""
    def run(engine, code, size, *options):
        kiln.write("index.html", PAGE)
        kiln.write("game.js", code)
        tab.visit(site)
        arguments = json.dumps([*size, *options])
        drawn = tab.evaluate(f"import('./web/{engine}.js').then((it) => it.draw(...{arguments}))")
        assert not tab.errors()
        return Drawing(decode_png(drawn["png"]), drawn["width"])

    return run


def pixi_code(text, size):
    code = with_text(snippet("pixi", "Text", "js"), text)
    return replace(code, "fontSize: 32", f"fontSize: {size}")


@pytest.mark.parametrize("case", PIXI_CASES.values(), ids=list(PIXI_CASES))
def test_pixi_matches_the_preview(kiln, play, case):
    expected = prepare(kiln, snippet("pixi", "Text", "yaml"), case, "ui.xml")
    drawn = play("pixi", pixi_code(expected.text, case.keys.get("size", 32)), expected.size)
    assert_same(drawn, expected, kiln.dir)


def pixi_code_for_any_page():
    return snippet("pixi", "DDS and KTX2 pages", "js") + pixi_code(SENTENCE, 32)


PIXI_PAGE_CASES = page_cases("BC3", "KTX2")


@pytest.mark.parametrize("case", PIXI_PAGE_CASES.values(), ids=list(PIXI_PAGE_CASES))
def test_pixi_draws_from_the_pages_that_its_preset_takes(kiln, play, case):
    expected = prepare(kiln, snippet("pixi", "Text", "yaml"), case, "ui.xml")
    assert_same(play("pixi", pixi_code_for_any_page(), expected.size), expected, kiln.dir)


def test_pixi_swaps_red_and_blue_in_the_dds_pages_that_its_preset_refuses(kiln, play):
    keys = {"texture": {"format": "dds"}, "style": {"fill": "#ff0000"},
            "output": {"dir": "fonts", "formats": ["xml"]}}
    expected = prepare(kiln, snippet("pixi", "Text", "yaml"), Case(SENTENCE, keys), "ui.xml")
    drawn = play("pixi", pixi_code_for_any_page(), expected.size)
    assert drawn.pixels.max(axis=(0, 1)).tolist() == [0, 0, 255]


@pytest.mark.parametrize("mode, scale, texture", [
    ("msdf", 1, {}), ("msdf", 4, {}), ("sdf", 3, {}), ("msdf", 2, {"format": "ktx2"}),
    ("sdf", 2, {"format": "dds", "blocks": "bc3"}),
], ids=str)
def test_pixi_draws_distance_fields_at_any_size(kiln, play, mode, scale, texture):
    keys = {**yaml.safe_load(snippet("pixi", "Distance fields", "yaml")), "mode": mode}
    bake(kiln, snippet("pixi", "Text", "yaml"), {**keys, "texture": texture})
    expected = preview(kiln, "fonts/ui.xml", SENTENCE, scale)
    drawn = play("pixi", pixi_code_for_any_page() + f"label.scale = {scale};", expected.size)
    # Its shader raises the coverage of white text to the power 1 / 2.2. Red holds only that.
    coverage = np.round(255 * (drawn.pixels[:, :, :1] / 255) ** 2.2).astype(np.uint8)
    assert_same_pixels(coverage.repeat(3, 2), expected.pixels[:, :, :1].repeat(3, 2), kiln.dir, 12)
    assert drawn.width == expected.width


def test_pixi_draws_a_scaled_atlas_only_with_the_line_in_the_docs(kiln, play):
    bake(kiln, snippet("pixi", "Text", "yaml"), {"size": 16, "scales": 2})
    setting = snippet("pixi", "Scales", "js")
    assert setting.splitlines()[-1].rstrip(";") in kiln.run("build", "ui.yaml").stderr
    expected = preview(kiln, "fonts/ui@2x.xml", SENTENCE)
    code = replace(pixi_code(SENTENCE, 32), "ui.xml", "ui@2x.xml")
    misdrawn = play("pixi", code, expected.size)
    assert np.abs(misdrawn.pixels.astype(int) - expected.pixels).max() > 100
    assert_same(play("pixi", setting + code, expected.size), expected, kiln.dir)


def test_pixi_keeps_two_sizes_of_one_font_apart(kiln, play):
    bake(kiln, snippet("pixi", "Text", "yaml"), {"name": "small", "size": 12})
    expected = prepare(kiln, snippet("pixi", "Text", "yaml"), CASES["kerning"], "ui.xml")
    code = replace(pixi_code(CASES["kerning"].text, 32), "const label",
                   "await Assets.load('fonts/small.xml');\nconst label")
    assert_same(play("pixi", code, expected.size), expected, kiln.dir)


@pytest.mark.parametrize("case", PHASER_CASES.values(), ids=list(PHASER_CASES))
def test_phaser_matches_the_preview(kiln, play, case):
    expected = prepare(kiln, snippet("phaser", "Text", "yaml"), case, "ui.xml")
    drawn = play("phaser", with_text(snippet("phaser", "Text", "js"), expected.text), expected.size)
    assert_same(drawn, expected, kiln.dir)


def test_phaser_matches_the_preview_without_webgl(kiln, play):
    case = CASES["an icon"]
    expected = prepare(kiln, snippet("phaser", "Text", "yaml"), case, "ui.xml")
    code = with_text(snippet("phaser", "Text", "js"), case.text)
    assert_same(play("phaser", code, expected.size, "CANVAS"), expected, kiln.dir)


def test_phaser_needs_the_padding_in_its_config_when_text_is_scaled(kiln, play):
    def left_of_the_glyph(keys):
        # An image that fills its page, opaque only in its last column and its first texel.
        texels = np.zeros((14, 14, 4) if keys["padding"] else (16, 16, 4), np.uint8)
        texels[:, -1] = texels[0, 0] = 255
        Image.fromarray(texels).save(kiln.dir / "A.png")
        bake(kiln, config, {"fonts": None, "size": None, "chars": None, **keys,
                            "images": [{"file": "A.png", "char": "A"}], "texture": {"max": 16}})
        code = with_text(snippet("phaser", "Text", "js"), "A")
        drawn = play("phaser", replace(code, '"A")', '"A").setScale(4)'), (128, 128))
        return drawn.pixels[CORNER + 20:CORNER + 40, :CORNER + 8]

    config = snippet("phaser", "Text", "yaml")
    assert (left_of_the_glyph({"padding": 0}) != BACKGROUND).any()
    assert (left_of_the_glyph({"padding": yaml.safe_load(config)["padding"]}) == BACKGROUND).all()


@pytest.mark.parametrize("case, scale", [
    ("the docs as they are", 1), ("kerning", 4), ("several lines", 2), ("several pages", 3),
    ("padding and extrusion", 1), ("an advance below 0", 2)])
def test_three_draws_a_distance_field_as_the_preview_does(kiln, play, case, scale):
    text, keys = CASES[case].text, CASES[case].keys
    bake(kiln, snippet("three", "three.js", "yaml"), keys)
    assert len(list(kiln.dir.glob("fonts/ui_*.png"))) >= CASES[case].least_pages
    expected = preview(kiln, "fonts/ui.json", text, scale)
    bundle = subprocess.run(
        ["node_modules/.bin/esbuild", "--bundle", "--format=esm", "--external:three"],
        input=with_text(snippet("three", "three.js", "js"), text).encode(), cwd=kiln.dir,
        stdout=subprocess.PIPE, check=True).stdout
    drawn = play("three", bundle, expected.size, CORNER, scale)
    assert_same_pixels(drawn.pixels, expected.pixels, kiln.dir, 12)


def draw_frame(kiln, play, engine, config, trimmed, rotated):
    """What an engine draws of a frame, and the image that the frame was made from."""
    # On a page of 64x16, a tall sword fits only when it is turned.
    sword = kiln.dir / "sprites/sword.png"
    size = (9, 40) if rotated else (40, 9)
    draw_sprite(sword, *size, margins=(2, 7, 5, 3) if trimmed else (0, 0, 0, 0))
    draw_sprite(kiln.dir / "sprites/coin.png", 12, 14)
    kiln.run("build", kiln.config(config + "texture: {max: [64, 16]}\n", file="items.yaml"))
    frame = json.loads((kiln.dir / "sheets/items.frames.json").read_text())["frames"]["sword.png"]
    assert (frame["trimmed"], frame["rotated"]) == (trimmed, rotated)

    image, canvas = Image.open(sword), Image.new("RGB", (96, 96), BACKGROUND)
    canvas.paste(image, (CORNER, CORNER), image)
    drawn = play(engine, snippet(engine, "Sprites", "js"), canvas.size)
    return drawn, Drawing(np.asarray(canvas), image.width)


@pytest.mark.parametrize("trimmed", [False, True], ids=["whole", "trimmed"])
@pytest.mark.parametrize("engine, rotated", [("pixi", False), ("pixi", True), ("phaser", False)],
                         ids=["pixi", "pixi-rotated", "phaser"])
def test_a_frame_is_drawn_as_its_image(kiln, play, engine, rotated, trimmed):
    config = snippet(engine, "Sprites", "yaml")
    assert_same(*draw_frame(kiln, play, engine, config, trimmed, rotated), kiln.dir)


# When an engine's next version fails one of these, its preset can drop the refusal.

def test_phaser_misdraws_the_rotated_frames_that_its_preset_refuses(kiln, play):
    drawn, expected = draw_frame(kiln, play, "phaser", snippet("pixi", "Sprites", "yaml"),
                                 trimmed=False, rotated=True)
    assert np.abs(drawn.pixels.astype(int) - expected.pixels).max() > 100


@pytest.mark.parametrize("engine, keys, flags", [
    ("pixi", {"texture": {"premultiply": True}}, ["--premultiplied"]),
    ("phaser", {"texture": {"premultiply": True}}, ["--premultiplied"]),
    ("pixi", {"mode": "mtsdf"}, []),
], ids=["pixi-premultiply", "phaser-premultiply", "pixi-mtsdf"])
def test_the_pages_that_a_preset_refuses_come_out_too_faint(kiln, play, engine, keys, flags):
    no_preset = {"dir": "fonts", "formats": ["xml"]}
    bake(kiln, snippet(engine, "Text", "yaml"), {**keys, "output": no_preset})
    expected = preview(kiln, "fonts/ui.xml", HELLO, flags=flags)
    drawn = play(engine, snippet(engine, "Text", "js"), expected.size)
    assert 0 < drawn.pixels[:, :, 0].sum() < 0.9 * expected.pixels[:, :, 0].sum()
