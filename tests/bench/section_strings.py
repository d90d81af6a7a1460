"""String files, a workbook, and four locales at three sizes."""

import os
import random
from collections.abc import Callable

import xlsxwriter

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
# Languages, their letters, the shortest and longest word, and what follows a word.
SCRIPTS = [
    ("en fr de es it pt-BR pl tr", "abcdefghijklmnopqrstuvwxyzaeioué", (2, 8), " "),
    ("ru uk", "абвгдежзиклмнопрстуя", (2, 8), " "),
    ("ja zh-Hans zh-Hant", "".join(map(chr, range(0x4E00, 0x5A00))), (1, 3), ""),
    ("ko", "".join(map(chr, range(0xAC00, 0xB400))), (1, 3), " "),
]


def write_script(job: Job, extension: str, megabytes: int) -> None:
    """Lines of dialogue whose Japanese uses all of the reference job's characters in the end."""
    letters = [letter for letter in JA8500.read_text("utf-8") if letter > "\u3000"]
    dice = random.Random(1)
    start, render, end = FORMATS[extension]
    with open(job.folder / f"script.{extension}", "wb") as file:
        file.write(start.encode())
        while file.tell() < megabytes * 1_000_000:
            source = " ".join(dice.choices(WORDS, k=dice.randint(2, 16)))
            translation = "".join(dice.choices(letters, k=dice.randint(4, 40)))
            file.write(render((f"line_{file.tell()}", source, translation)).encode())
        file.write(end.encode())


def reading(bench: Bench, name: str, file: str) -> Job:
    job = bench.build(name, {**REFERENCE, "chars": [{"file": file}]})
    job.command = (bench.glyphkiln, "chars", "font.yaml")
    return job


def scan(bench: Bench, extension: str, megabytes: int) -> Job:
    job = reading(bench, f"{extension}-{megabytes}", f"script.{extension}")
    write_script(job, extension, megabytes)
    return job


def workbook(bench: Bench, shares_strings: bool) -> Job:
    """50,000 rows in 14 languages, with 2 to 12 words in a cell and hardly two cells alike."""
    job = reading(bench, f"xlsx-{shares_strings}", "script.xlsx")
    dice = random.Random(1)
    words = {
        tag: ["".join(dice.choices(letters, k=dice.randint(*lengths))) + gap for _ in range(3000)]
        for tags, letters, lengths, gap in SCRIPTS for tag in tags.split()
    }
    options = {"constant_memory": not shares_strings}
    with xlsxwriter.Workbook(job.folder / "script.xlsx", options) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["key", *words])
        for row in range(1, 50_001):
            count = dice.randint(2, 12)
            cells = ["".join(dice.choices(own, k=count)).strip() for own in words.values()]
            sheet.write_row(row, 0, [f"line_{row}", *cells])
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
    for extension in FORMATS:
        usual, tenfold = scan(bench, extension, 10), scan(bench, extension, 100)
        bench.measure(usual, tenfold, rounds=5)
        bench.time_row(f"10 MB as .{extension}", usual, at_most=1)
        bench.growth_rows(f"10 to 100 MB as .{extension}", usual, tenfold)
        (tenfold.folder / f"script.{extension}").unlink()
    for label, shares_strings in (("A workbook", True), ("With inline strings", False)):
        job = workbook(bench, shares_strings)
        bench.measure(job, rounds=5)
        bench.time_row(f"{label}, 50,000 rows by 14", job, at_most=5)
        bench.row(f"{label}: memory", job.peak_mib, "MiB", at_most=150)
    locales(bench)
