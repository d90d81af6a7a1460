"""What every section of the benchmark shares: jobs, measuring them, and rows with bars.

A section is a module section_NAME.py. Its docstring's first line is its title, and it defines

    def run(bench: Bench) -> None:
        outlined = bench.build("outlined", {**REFERENCE, "style": {"outline": {"width": 2}}})
        bench.measure(outlined)
        bench.time_row("With a 2 px outline", outlined, at_most=3)

A file NAME.c in this folder is a program linked with the library: see Bench.program.
"""

import json
import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from support.paths import JA8500, NOTO_CJK_FULL

# The reference job. Spacing 1 and kerning are the defaults.
REFERENCE: dict[str, Any] = {
    "fonts": [NOTO_CJK_FULL],
    "size": 32,
    "chars": [{"file": JA8500}],
    "texture": {"max": 2048},
}
REFERENCE_ARGUMENTS = (NOTO_CJK_FULL, JA8500, 32)  # for the programs that include job.h


class Sample(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mib: float
    stdout: str


@dataclass
class Job:
    """A command and the folder that it runs in. Its figures are medians over its samples."""

    command: Sequence[object]
    folder: Path
    prepare: Callable[[], object] = lambda: None  # runs before each sample, untimed
    samples: list[Sample] = field(default_factory=list)
    loop_seconds: float = 0  # the raster loop's time, measured in turn with this job

    @property
    def seconds(self) -> float:
        return median(sample.seconds for sample in self.samples)

    @property
    def cpu_seconds(self) -> float:
        return median(sample.cpu_seconds for sample in self.samples)

    @property
    def peak_mib(self) -> float:
        return median(sample.peak_mib for sample in self.samples)

    @property
    def loops(self) -> float:
        return self.seconds / self.loop_seconds

    def pages(self) -> list[Path]:
        return sorted(self.folder.glob("out/font_*"))

    def page_megabytes(self) -> float:
        return sum(page.stat().st_size for page in self.pages()) / 1e6


class Bench:
    def __init__(self, build_dir: Path, scratch: Path, rounds: int) -> None:
        self.build_dir = build_dir
        self.glyphkiln = build_dir / "src/glyphkiln"
        self.scratch = scratch
        self.rounds = rounds
        self.bars_met: list[bool] = []
        self.launcher = self.program("measure")
        self.raster_loop = self.program("raster_loop")

    def program(self, name: str) -> Path:
        """Builds NAME.c of this folder, and returns the program's path."""
        target = f"tests/bench_{name}"
        run_quietly(["ninja", target], self.build_dir)
        return self.build_dir / target

    def job(self, name: str, *command: object) -> Job:
        """Any command. Jobs of one name share a folder, which lasts until the section ends."""
        (self.scratch / name).mkdir(parents=True, exist_ok=True)
        return Job(command, self.scratch / name)

    def build(self, name: str, config: Mapping[str, object], *flags: object) -> Job:
        """`glyphkiln build` of a config, saved as font.yaml, into an empty out/."""
        job = self.job(name, self.glyphkiln, "build", "font.yaml", *flags)
        text = json.dumps(config, ensure_ascii=False, default=str)
        (job.folder / "font.yaml").write_text(text, encoding="utf-8")
        job.prepare = lambda: shutil.rmtree(job.folder / "out", ignore_errors=True)
        return job

    def sample(self, job: Job) -> Sample:
        """Runs a job once, and keeps nothing."""
        job.prepare()
        figures = self.scratch / "figures"
        stdout = run_quietly([self.launcher, figures, *job.command], job.folder)
        seconds, cpu_seconds, peak_mib = map(float, figures.read_text().split())
        return Sample(seconds, cpu_seconds, peak_mib, stdout)

    def measure(self, *jobs: Job, rounds: int | None = None) -> Job:
        """Runs the raster loop and the jobs in turn, so that a drift in speed touches all alike.

        Returns the raster loop's job.
        """
        loop = self.job("raster-loop", self.raster_loop, *REFERENCE_ARGUMENTS)
        for job in jobs:
            job.samples.clear()
        for _ in range(min(rounds or self.rounds, self.rounds)):
            for job in (loop, *jobs):
                job.samples.append(self.sample(job))
        for job in (loop, *jobs):
            job.loop_seconds = loop.seconds
        return loop

    def row(self, label: str, value: float, unit: str = "", *, at_most: float | None = None,
            at_least: float | None = None, note: str = "") -> None:
        """Prints a figure, and whether it meets its bar if it has one."""
        bar = ""
        if at_most is not None or at_least is not None:
            met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
            limits = (("≥", at_least), ("≤", at_most))
            bar = " ".join(f"{sign} {limit:g}" for sign, limit in limits if limit is not None)
            bar += " met" if met else " MISSED"
            self.bars_met.append(met)
        shown = f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
        print(f"  {label:<48} {shown:>9} {unit:<6} {bar:<16} {note}".rstrip(), flush=True)

    def time_row(self, label: str, job: Job, *, at_most: float | None = None) -> None:
        """Prints a measured job's wall time in raster loops."""
        note = (f"{job.seconds * 1000:,.0f} ms, CPU {job.cpu_seconds * 1000:,.0f} ms, "
                f"{job.peak_mib:.0f} MiB")
        self.row(label, job.loops, "loops", at_most=at_most, note=note)

    def cost_rows(self, label: str, job: Job, *, loops: float, mib: float) -> None:
        """Prints a job's time and its peak memory, each with a bar."""
        self.time_row(label, job, at_most=loops)
        self.row("  peak memory", job.peak_mib, "MiB", at_most=mib)

    def growth_rows(self, label: str, usual: Job, tenfold: Job) -> None:
        """Prints what ten times the input costs: at most twelve times the time and the memory."""
        self.row(f"{label}: time", tenfold.seconds / usual.seconds, "times", at_most=12,
                 note=f"{usual.seconds * 1000:,.0f} to {tenfold.seconds * 1000:,.0f} ms")
        self.memory_row(label, usual, tenfold, at_most=12)

    def memory_row(self, label: str, usual: Job, larger: Job, *, at_most: float) -> None:
        self.row(f"{label}: memory", larger.peak_mib / usual.peak_mib, "times", at_most=at_most,
                 note=f"{usual.peak_mib:.0f} to {larger.peak_mib:.0f} MiB")


def run_quietly(command: Sequence[object], folder: Path) -> str:
    """Returns a command's standard output. A failure ends the benchmark."""
    words = [str(word) for word in command]
    result = subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8")
    if result.returncode != 0:
        raise SystemExit(f"{' '.join(words)} failed:\n{result.stdout}{result.stderr}")
    return result.stdout
