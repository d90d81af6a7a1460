"""Textures: the reference job in blocks and in fewer colours."""

from typing import Any

import numpy as np

from harness import REFERENCE, Bench, Job
from support.textures import decibels, open_page

OUTLINED: dict[str, Any] = {"style": {"outline": {"width": 2}}}


def build(bench: Bench, name: str, keys: dict[str, Any], **texture: object) -> Job:
    return bench.build(name, {**REFERENCE, **keys, "texture": {**REFERENCE["texture"], **texture}})


def first_page(job: Job) -> Any:
    """Its colours as they show on black, and then its alpha."""
    image = open_page(job.pages()[0])
    if image.mode == "L":
        return np.asarray(image), np.asarray(image)
    texels = np.asarray(image.convert("RGBA"))
    return texels[:, :, :3] * (texels[:, :, 3:] / np.float32(255)), texels[:, :, 3]


def blocks(bench: Bench) -> None:
    exact = build(bench, "exact", {"align": 4})
    bench.sample(exact)
    bars = {"bc4": 1.2, "bc3": 1.2, "etc2": 2.5, "eac": 2.5}
    jobs = {name: build(bench, name, {}, format="ktx2", blocks=name) for name in bars}
    mipmaps = build(bench, "mipmaps", {}, format="ktx2", blocks="bc4", mipmaps=2)
    bench.measure(*jobs.values(), mipmaps)
    for name, job in jobs.items():
        bench.time_row(f"The reference job in {name}", job, at_most=bars[name])
        bench.row("  alpha of a full page", decibels(first_page(exact)[1], first_page(job)[1]),
                  "dB", at_least=36.5, note=f"{job.page_megabytes():.1f} MB")
    bench.time_row("In bc4 with mipmaps", mipmaps)


def colors(bench: Bench) -> None:
    plain = build(bench, "16-colours", {}, pixels="indexed", colors=16)
    unreduced = build(bench, "unreduced", {})
    bench.sample(unreduced)
    bench.measure(plain)
    bench.time_row("The reference job in 16 colours", plain, at_most=1.2)
    bench.row("  pages", plain.page_megabytes(), "MB", at_most=1.9)
    bench.row("  alpha of a full page", decibels(first_page(unreduced)[1], first_page(plain)[1]),
              "dB")

    aligned = {**OUTLINED, "align": 4}
    exact = build(bench, "outlined", aligned)
    jobs = {"bc3": build(bench, "outlined-bc3", aligned, format="dds", blocks="bc3"),
            **{f"{count} colours": build(bench, f"outlined-{count}", aligned, pixels="indexed",
                                         colors=count) for count in (16, 256)}}
    bench.measure(exact, *jobs.values(), rounds=3)
    bench.time_row("With a 2 px outline", exact)
    bench.row("  pages", exact.page_megabytes(), "MB")
    for name, job in jobs.items():
        bench.time_row(f"The same in {name}", job)
        bench.row("  colours of a full page", decibels(first_page(exact)[0], first_page(job)[0]),
                  "dB", note=f"{job.page_megabytes():.2f} MB")


def run(bench: Bench) -> None:
    blocks(bench)
    colors(bench)
