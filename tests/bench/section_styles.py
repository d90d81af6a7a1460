"""Styles and distance fields, on the reference job."""

import json
import os
import string
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from harness import REFERENCE, Bench
from support.atlas import read_atlas
from support.fields import SIZE, Field, draw_beside_truth, field_of, stray_pixels
from support.paths import JA8500, NOTO_CJK, NOTO_SANS
from support.styles import LAYERED

SAMPLES = {
    "Latin letters": (NOTO_SANS, string.ascii_letters),
    "Kanji": (NOTO_CJK, JA8500.read_text(encoding="utf-8")[700:8300:19]),
}


def times(bench: Bench) -> None:
    glow = {"outline": {"width": 2}, "shadow": {"blur": 4}}
    rings = [{"width": 2, "color": color} for color in ("#000", "#f00", "#00f")]
    outline, three, layers, glowing = (
        bench.build(f"style-{number}", {**REFERENCE, "style": style})
        for number, style in enumerate(({"outline": rings[0]}, {"outline": rings}, LAYERED, glow)))
    sdf, msdf, mtsdf = (bench.build(mode, {**REFERENCE, "mode": mode})
                        for mode in ("sdf", "msdf", "mtsdf"))
    loop = bench.measure(outline, three, layers, glowing, sdf, msdf, mtsdf)
    bench.time_row("The raster loop", loop)
    bench.cost_rows("2 px outline", outline, loops=2, mib=68)
    bench.time_row("Three 2 px outlines", three)
    bench.row("  each further outline", (three.loops - outline.loops) / 2, "loops", at_most=1)
    bench.time_row("Every kind of layer", layers, at_most=8)
    bench.time_row("2 px outline and 4 px glow", glowing)
    bench.cost_rows("sdf", sdf, loops=1.3, mib=36)
    bench.cost_rows("msdf", msdf, loops=6, mib=72)
    bench.time_row("mtsdf", mtsdf)


def large_glyphs(bench: Bench) -> None:
    kanji = JA8500.read_text(encoding="utf-8")[700:8200:15]
    job = bench.build("large", {"fonts": REFERENCE["fonts"], "size": 512, "mode": "msdf",
                                "chars": [{"text": kanji}]})
    bench.measure(job, rounds=1)
    bench.row(f"{len(kanji)} kanji at 512 px in msdf: memory", job.peak_mib * 2**20 / 1e6, "MB",
              at_most=565, note=f"{job.seconds:.1f} s")


def our_fields(bench: Bench, font: Path, text: str, mode: str) -> dict[str, Any]:
    config = {"fonts": [font], "size": SIZE, "chars": [{"text": text}], "mode": mode}
    job = bench.build("quality", config)
    bench.sample(job)
    atlas = read_atlas(job.folder / "out/font.fnt")
    channels = slice(3, 4) if mode == "sdf" else slice(0, 3)
    return {character: field_of(atlas, character, channels) for character in text}


def peer_fields(bench: Bench, font: Path, text: str, program: str) -> dict[str, Any]:
    job = bench.job("peer", os.path.abspath(program), "-font", font, "-charset", "charset.txt",
                    "-type", "msdf", "-size", SIZE, "-pxrange", 4, "-yorigin", "top",
                    "-imageout", "font.png", "-json", "font.json")
    (job.folder / "charset.txt").write_text(",".join(str(ord(character)) for character in text))
    bench.sample(job)
    page = np.asarray(Image.open(job.folder / "font.png").convert("RGB"))
    fields = {}
    for glyph in json.loads((job.folder / "font.json").read_text())["glyphs"]:
        # Its bounds run between the centres of the outermost texels.
        box = {side: int(place) for side, place in glyph["atlasBounds"].items()}
        left, top = (glyph["planeBounds"][side] * SIZE - 0.5 for side in ("left", "top"))
        texels = page[box["top"]:box["bottom"] + 1, box["left"]:box["right"] + 1]
        fields[chr(glyph["unicode"])] = Field(texels, left, top)
    return fields


def judge(fields: dict[str, Any], font: Path) -> tuple[float, str]:
    """The mean count of wrong pixels at 256 px, and a note on specks."""
    wrong = specked = 0
    for character, field in fields.items():
        drawn, truth = draw_beside_truth(field, font, character)
        wrong += int((drawn != truth).sum())
        specked += stray_pixels(drawn, truth) > 0
    return wrong / len(fields), f"specks in {specked} of {len(fields)} glyphs"


def errors(bench: Bench, name: str, font: Path, text: str) -> None:
    sdf, note = judge(our_fields(bench, font, text, "sdf"), font)
    bench.row(f"{name} at 256 px, wrong pixels: sdf", sdf, "each", note=note)
    msdf, note = judge(our_fields(bench, font, text, "msdf"), font)
    bench.row("  msdf", msdf, "each", note=note)
    bench.row("  msdf against sdf", msdf / sdf, "times", at_most=0.5)
    if program := os.environ.get("MSDF_ATLAS_GEN"):
        peer, note = judge(peer_fields(bench, font, text, program), font)
        bench.row("  msdf-atlas-gen", peer, "each", note=note)
        bench.row("  msdf against msdf-atlas-gen", msdf / peer, "times", at_most=1)


def run(bench: Bench) -> None:
    times(bench)
    large_glyphs(bench)
    for name, (font, text) in SAMPLES.items():
        errors(bench, name, font, text)
