"""What every engine is asked to draw, and what `glyphkiln preview` says it should look like."""

import json
import re
import shutil
from dataclasses import dataclass, field

import numpy as np
import yaml
from PIL import Image

from support.paths import DOT_GOTHIC, JA8500, NOTO_CJK, NOTO_CJK_FULL, NOTO_SANS, ROOT
from support.strings import ARABIC, DEVANAGARI, THAI, is_private
from support.styles import LAYERED

BACKGROUND = (0, 0, 64)
CORNER = 16  # where the code in the docs puts its text, across and down
HELLO = "Hello, world"  # and what it says
ICON = "\ue000"
WIDE = "\U00020bb7"


def snippet(page, heading, language):
    """The first block of code in a language under a heading of a page in docs/engines."""
    text = (ROOT / "docs/engines" / f"{page}.md").read_text()
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", text, re.M | re.S)[1]
    return re.search(rf"^```{language}\n(.*?)^```", section, re.M | re.S)[1]


def replace(code, old, new):
    assert old in code, f"the docs no longer say {old}"
    return code.replace(old, new)


def with_text(code, text):
    """Lua, GDScript and JavaScript all read a JSON string that has no \\u escapes."""
    return replace(code, re.search(f"['\"]{HELLO}['\"]", code)[0],
                   json.dumps(text, ensure_ascii=False))


def in_rows(characters):
    return "\n".join("".join(characters[at:at + 100]) for at in range(0, len(characters), 100))


@dataclass
class Case:
    text: str
    keys: dict = field(default_factory=dict)  # laid over the config in the docs
    least_pages: int = 1
    is_shaped: bool = False  # the engine then draws the text of the copy


JAPANESE = [character for character in JA8500.read_text() if not character.isspace()]
EVERY_GLYPH = {"fonts": [NOTO_CJK_FULL], "size": 20, "chars": [{"file": JA8500}]}
SENTENCE = "Sphinx of black quartz, judge my vow!"
ZERO_ADVANCE = {"images": [{"file": "icon.png", "char": "U+E000", "advance": 0,
                            "offset": [-30, -14]}]}
CASES = {
    "the docs as they are": Case(HELLO),
    "kerning": Case("AVATAR Wavy To, Type. LT P.A"),
    "several lines": Case("Try jumping\nAVoid\n\n(fjord) 0123"),
    "several pages": Case(SENTENCE, {"texture": {"max": 64}}, least_pages=4),
    "a smaller last page": Case(in_rows([chr(id) for id in range(33, 127)]),
                                {"texture": {"max": 128, "equal_pages": False}}, least_pages=2),
    "8,500 glyphs": Case(in_rows(JAPANESE), {**EVERY_GLYPH, "texture": {"max": 1024}},
                         least_pages=3),
    "above U+FFFF": Case(f"A{WIDE}\u0bb7野家", {
        "fonts": [NOTO_CJK_FULL], "chars": [{"text": f"A{WIDE}野家"}], "aliases": {"\u0bb7": "A"}}),
    "an outline and a shadow": Case(SENTENCE, {"style": {
        "fill": {"gradient": ["#ffe080", "#ff6020"]},
        "outline": {"width": 2, "color": "#208040"},
        "shadow": {"offset": [2, 3], "blur": 2, "color": "#000000a0"}}}),
    "a layered style": Case(SENTENCE, {"letter_spacing": 4, "style": LAYERED}),
    "an icon": Case(f"Press {ICON} now", {"images": [{"file": "icon.png", "char": "U+E000"}]}),
    "an advance of 0": Case(f"Press{ICON} now", ZERO_ADVANCE),
    "an advance of 0 that starts a word": Case(f"Press {ICON}now", ZERO_ADVANCE),
    "an advance below 0": Case("WMiWlM.W", {"letter_spacing": -12, "kerning": False}),
    "indexed pages": Case(SENTENCE, {"texture": {"pixels": "indexed"}}),
    "gray-alpha pages": Case(SENTENCE, {"texture": {"pixels": "gray-alpha"}}),
    "padding and extrusion": Case(SENTENCE, {"padding": [1, 2, 3, 4], "extrude": 1}),
    "a pixel font": Case("ゆうしゃ Lv.99", {
        "fonts": [DOT_GOTHIC], "size": 16, "antialias": False, "chars": ["ascii", "hiragana"]}),
    "a fallback font": Case("HP 120 かいふく", {
        "fonts": [NOTO_SANS, NOTO_CJK], "chars": ["ascii", "hiragana"]}),
}


def shaped(font, language, text):
    keys = {"fonts": [font, NOTO_SANS], "language": language, "chars": [{"file": "text.json"}]}
    return Case(text, {**keys, "strings": {"shape": "needed"}}, is_shaped=True)


SHAPED_CASES = {
    "Arabic": shaped(ARABIC, "ar", "السَّلَامُ عَلَيْكُمْ (25) Gold!\nلا إله"),
    "Thai": shaped(THAI, "th", "ปี่ ซื้อ น้ำ ผู้ใหญ่ 25 ญี่ปุ่น"),
    "Hindi": shaped(DEVANAGARI, "hi", "क्षत्रिय की हिन्दी, 25 सिक्के"),
}


def stored_as(**texture):
    """A case whose colours show channels that are swapped, and whose rows show a flip."""
    return Case(SENTENCE, {**CASES["an outline and a shadow"].keys, "texture": texture})


PAGE_CASES = {
    "TGA": stored_as(format="tga"),
    "TGA with runs": stored_as(format="tga", compression="best", max=128),
    "DDS": stored_as(format="dds"),
    "DDS with mipmaps": stored_as(format="dds", mipmaps=2),
    "BC3 in DDS": stored_as(format="dds", blocks="bc3", max=128),
    "BC3 in DDS with mipmaps": stored_as(format="dds", blocks="bc3", mipmaps=1),
    "KTX2": stored_as(format="ktx2"),
    "KTX2 with mipmaps": stored_as(format="ktx2", mipmaps=2),
    "16 colours": stored_as(pixels="indexed", colors=16),
}


def page_cases(*starts):
    return {name: case for name, case in PAGE_CASES.items() if name.startswith((*starts, "16"))}


def draw_sprite(path, width, height, margins=(0, 0, 0, 0)):
    """Saves opaque noise that no turn or flip leaves the same, inside clear margins."""
    noise = np.random.default_rng(width * height).integers(0, 256, (height, width, 4), np.uint8)
    noise[:, :, 3] = 255
    up, right, down, left = margins
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.pad(noise, ((up, down), (left, right), (0, 0)))).save(path)


def bake(kiln, config, keys):
    """Builds a config from the docs as ui.yaml, with `keys` laid over it if there are any."""
    kiln.dir.mkdir(parents=True, exist_ok=True)
    shutil.copy(NOTO_SANS, kiln.dir)
    draw_sprite(kiln.dir / "icon.png", 22, 18, margins=(1, 2, 3, 4))
    if keys:
        kiln.config(file="ui.yaml", **{**yaml.safe_load(config), **keys})
    else:
        kiln.config(config, file="ui.yaml")
    kiln.run("build", "ui.yaml")


@dataclass
class Drawing:
    pixels: np.ndarray  # RGB, with the text's corner at CORNER
    width: float  # of the text, as it was measured
    text: str = ""  # what the engine is to draw

    @property
    def size(self):
        return self.pixels.shape[1::-1]


def preview(kiln, descriptor, text, scale=1, flags=(), background=BACKGROUND):
    """What `glyphkiln preview` draws, on a canvas with room around it."""
    colour = "#%02x%02x%02x" % background
    said = kiln.run("preview", descriptor, "--text", text, "--background", colour,
                    "--scale", scale, *flags, "-o", "expected.png")
    assert not said.stderr
    measures = re.search(r"measures (\d+)x\d+ from \((\d+), (\d+)\)", said.stdout)
    width, x, y = (int(number) * scale for number in measures.groups())
    picture = Image.open(kiln.dir / "expected.png")
    # With an odd side, Phaser's camera would stand between two pixels.
    size = [side + side % 2 + 2 * CORNER for side in picture.size]
    canvas = Image.new("RGB", size, background)
    canvas.paste(picture, (CORNER - x, CORNER - y))
    assert len(canvas.getcolors(1 << 24)) > 1, "nothing is drawn"
    return Drawing(np.asarray(canvas), width, text)


def prepare(kiln, config, case, descriptor):
    """Bakes a case, and returns the drawing that an engine should make of it."""
    kiln.write("text.json", json.dumps([case.text]))
    bake(kiln, config, case.keys)
    text = case.text
    if case.is_shaped:
        (text,) = json.loads((kiln.dir / "fonts/strings/text.json").read_text())
        assert any(map(is_private, text))
    assert len(list(kiln.dir.glob("fonts/ui_*"))) >= case.least_pages
    return preview(kiln, f"fonts/{descriptor}", text)


def assert_same_pixels(drawn, expected, folder, tolerance=2):
    """Renderers round their blending differently, by a level or two."""
    assert drawn.shape == expected.shape
    wrong = np.abs(drawn.astype(int) - expected).max(axis=2) > tolerance
    if wrong.any():
        Image.fromarray(np.vstack([drawn, expected])).save(folder / "drawn-over-expected.png")
    assert not wrong.any(), f"{wrong.sum()} pixels differ; see {folder}/drawn-over-expected.png"


def assert_same(drawn, expected, folder):
    assert_same_pixels(drawn.pixels, expected.pixels, folder)
    assert drawn.width == expected.width
