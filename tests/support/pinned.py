"""The atlases in tests/pinned: setting them up, and the hashes of what they bake."""

import hashlib
import shutil

import numpy as np
from PIL import Image

from support.fontmaker import boxes, make_font, png
from support.paths import ROOT

FOLDER = ROOT / "tests/pinned"
CONFIG = "atlases.yaml"


def icon(width, height):
    """Colors and alpha that change with every texel, inside a clear border."""
    y, x = np.mgrid[:height, :width]
    texels = np.dstack([x * 37, y * 53, x * y * 11, 255 - (x + y) * 5 % 200]).astype(np.uint8)
    return png(np.pad(texels, ((1, 2), (3, 0), (0, 0))))


def copy_inputs(folder):
    """Puts the config in `folder`, with all that it reads."""
    for path in FOLDER / CONFIG, *ROOT.glob("fonts/*.?tf"), *ROOT.glob("tests/support/fonts/*.ttf"):
        shutil.copy(path, folder)
    layers = {"A": boxes(), "wide": boxes((0, 0, 610, 230)), "tall": boxes((190, 0, 430, 640))}
    font = make_font("AB", glyphs=layers)
    font.setupCOLR({"A": [("wide", 0), ("tall", 1)]}, version=0)
    font.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 0.5)]])
    font.save(folder / "layers.ttf")
    for number, size in enumerate([(9, 31), (40, 7), (16, 16), (5, 23), (27, 12)]):
        (folder / f"icon_U+E00{number}.png").write_bytes(icon(*size))


def file_hash(path):
    """A page counts by its color type and decoded texels, so any deflate library will do."""
    content = path.read_bytes()
    if path.suffix == ".png":
        with Image.open(path) as page:
            content = f"{page.mode} {page.size}".encode() + page.convert("RGBA").tobytes()
    return hashlib.sha256(content).hexdigest()[:16]


def hashes(folder):
    return {path.name: file_hash(path) for path in sorted(folder.iterdir())}
