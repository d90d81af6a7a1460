"""String files, and four locales at three sizes."""

import json
import os
import random
from collections.abc import Callable

from harness import REFERENCE, Bench, Job
from support.paths import GB2312, JA8500

# A key, a source text and its translation. None needs an escape in any of the formats.
Line = tuple[str, str, str]

# The start, each line and the end of a file in each format.
FORMATS: dict[str, tuple[str, Callable[[Line], str], str]] = {
    "txt": ("", lambda line: "%s\n%s\n" % line[1:], ""),
    "po": ("", lambda line: 'msgctxt "%s"\nmsgid "%s"\nmsgstr "%s"\n\n' % line, ""),
    "csv": ("keys,en,ja\n", lambda line: '%s,"%s",%s\n' % line, ""),
    "json": ("{\n", lambda line: '  "%s": {"en": "%s", "ja": "%s"},\n' % line, '  "": ""\n}\n'),
}
WORDS = "the a dragon, sword is not here: you must go north and find my lost key soon".split()


def write_script(job: Job, ending: str, megabytes: int) -> None:
    """Lines of dialogue whose Japanese uses all of the reference job's characters in the end."""
    letters = [letter for letter in JA8500.read_text("utf-8") if letter > "\u3000"]
    dice = random.Random(1)
    start, render, end = FORMATS[ending]
    with open(job.folder / f"script.{ending}", "wb") as file:
        file.write(start.encode())
        while file.tell() < megabytes * 1_000_000:
            source = " ".join(dice.choices(WORDS, k=dice.randint(2, 16)))
            translation = "".join(dice.choices(letters, k=dice.randint(4, 40)))
            file.write(render((f"line_{file.tell()}", source, translation)).encode())
        file.write(end.encode())


def scan(bench: Bench, ending: str, megabytes: int) -> Job:
    job = bench.job(f"{ending}-{megabytes}", bench.glyphkiln, "chars", "font.yaml")
    config = {**REFERENCE, "chars": [{"file": f"script.{ending}"}]}
    (job.folder / "font.yaml").write_text(json.dumps(config, default=str), encoding="utf-8")
    write_script(job, ending, megabytes)
    return job


def locales(bench: Bench) -> None:
    config = {
        **REFERENCE,
        "size": [16, 24, 32],
        "locales": {
            "ja": {"chars": [{"file": JA8500}]},
            "zh-Hans": {"chars": [{"file": GB2312}]},
            "zh-Hant": {"chars": ["ascii", "big5"]},
            "ko": {"chars": ["ascii", "hangul"]},
        },
    }
    whole = bench.build("locales", config)
    largest = [bench.build(tag, config, "--only", f"*-{tag}-32") for tag in ("zh-Hant", "ko")]
    bench.measure(whole, *largest, rounds=3)
    label = "Four locales at three sizes"
    bench.time_row(label, whole)
    cores = len(os.sched_getaffinity(0))
    bench.row(f"{label}: cores busy", whole.cpu_seconds / whole.seconds / cores * 100, "%",
              at_least=80, note=f"of {cores}")
    together = sum(job.peak_mib for job in largest)
    bench.row(f"{label}: memory", whole.peak_mib / together, "times", at_most=1,
              note=f"of the two largest alone, {together:.0f} MiB together")


def run(bench: Bench) -> None:
    for ending in FORMATS:
        usual, tenfold = scan(bench, ending, 10), scan(bench, ending, 100)
        bench.measure(usual, tenfold, rounds=5)
        bench.time_row(f"10 MB as .{ending}", usual, at_most=1)
        bench.growth_rows(f"10 to 100 MB as .{ending}", usual, tenfold)
        (tenfold.folder / f"script.{ending}").unlink()
    locales(bench)
