"""What `fit` and a refusal cost against a bake."""

import re
from collections.abc import Mapping
from typing import Any

from harness import Bench, Job
from support.paths import NOTO_CJK_FULL, NOTO_SANS

JOYO: dict[str, Any] = {"fonts": [NOTO_CJK_FULL], "chars": ["joyo"]}
ALL: dict[str, Any] = {"fonts": [NOTO_CJK_FULL], "chars": ["all"]}
ASCII: dict[str, Any] = {"fonts": [NOTO_SANS], "chars": ["ascii"]}
LOOKS: dict[str, dict[str, Any]] = {
    "plain": {},
    "outline": {"style": {"outline": {"width": 2}}},
    "soft shadow": {"style": {"shadow": {"blur": 3}}},
    "sdf": {"mode": "sdf"},
    "msdf": {"mode": "msdf"},
}


def refusal(bench: Bench, config: Mapping[str, object]) -> Job:
    """A build that must be refused as bad input. Its output is the error."""
    job = bench.build("refused", config)
    job.command = ("sh", "-c", '"$0" build font.yaml 2>&1; test $? = 2', bench.glyphkiln)
    return job


def cost_row(bench: Bench, label: str, job: Job, bake: Job, at_most: float) -> None:
    bench.row(label, job.cpu_seconds / bake.cpu_seconds, "bakes", at_most=at_most,
              note=f"CPU {job.cpu_seconds * 1000:,.0f} and {bake.cpu_seconds * 1000:,.0f} ms")


def refusal_rows(bench: Bench, label: str, refused: Mapping[str, object],
                 baked: Mapping[str, object], rounds: int) -> None:
    job, bake = refusal(bench, refused), bench.build("baked", baked)
    bench.measure(job, bake, rounds=rounds)
    cost_row(bench, label, job, bake, 1)
    # A near miss draws what the bake draws, so their peaks are about the same.
    bench.row("  its memory", round(job.peak_mib / bake.peak_mib, 2), "bakes", at_most=1,
              note=f"{job.peak_mib:.0f} and {bake.peak_mib:.0f} MiB")


def fit_row(bench: Bench, label: str, config: Mapping[str, object]) -> int:
    """Returns the size that `fit` chose."""
    fit = bench.build("fit", {**config, "fit": [1, 1024]})
    bench.sample(fit)
    size = int(re.findall(r"size=(\d+)", (fit.folder / "out/font.fnt").read_text("utf-8"))[0])
    bake = bench.build("baked", {**config, "size": size})
    bench.measure(fit, bake, rounds=5)
    cost_row(bench, f"fit: {label}, to {size} px", fit, bake, 1.5)
    return size


def fits_and_near_misses(bench: Bench) -> None:
    for name, look in LOOKS.items():
        size = fit_row(bench, f"joyo, {name}", JOYO | look)
        over = JOYO | look | {"size": size + 1}
        refusal_rows(bench, "  refusing the next size", over | {"texture": {"max_pages": 1}},
                     over | {"texture": {"equal_pages": False}}, rounds=3)
    for name, look in LOOKS.items():
        fit_row(bench, f"ASCII, {name}", ASCII | look | {"texture": {"max": 512}})


def far_misses(bench: Bench) -> None:
    field = ALL | {"size": 64, "mode": "msdf"}
    refusal_rows(bench, "Refusing all of a CJK font in msdf", field | {"texture": {"max_pages": 1}},
                 field, rounds=1)
    shadow = JOYO | {"size": 16, "style": {"shadow": {"offset": [255, 255]}}}
    refusal_rows(bench, "Refusing a shadow 255 px away",
                 shadow | {"texture": {"max": 1024, "max_pages": 1}},
                 shadow | {"texture": {"max": 1024}}, rounds=1)
    padded = ALL | {"size": 32, "padding": 255}
    advised = re.findall(r"`padding: (\d+)`", bench.sample(refusal(bench, padded)).stdout)[0]
    refusal_rows(bench, f"Refusing padding 255, against its advice of {advised}", padded,
                 padded | {"padding": int(advised)}, rounds=1)


def run(bench: Bench) -> None:
    fits_and_near_misses(bench)
    far_misses(bench)
