"""Packing by use: the reference job on 1024² pages, with the system's Japanese translations."""

import gettext
import re
from pathlib import Path

from harness import REFERENCE, Bench, Job
from support.paths import JA8500


def translations() -> list[str]:
    """Every Japanese string of the installed packages."""
    strings: list[str] = []
    for path in sorted(Path("/usr/share/locale/ja/LC_MESSAGES").glob("*.mo")):
        with path.open("rb") as file:
            catalog = vars(gettext.GNUTranslations(file))["_catalog"]
        strings += [text for source, text in catalog.items() if source]
    return strings


def page_switches(job: Job, strings: list[str]) -> float:
    """How often, in 100 glyphs that have ink, a string goes on with a glyph of another page."""
    descriptor = (job.folder / "out/font.fnt").read_text(encoding="utf-8")
    inked = re.findall(r"^char id=(\d+) .* width=[1-9].* page=(\d+)", descriptor, re.MULTILINE)
    page_of = {chr(int(codepoint)): page for codepoint, page in inked}
    glyphs = switches = 0
    for text in strings:
        pages = [page_of[character] for character in text if character in page_of]
        glyphs += len(pages)
        switches += sum(first != second for first, second in zip(pages, pages[1:]))
    return 100 * switches / glyphs


def run(bench: Bench) -> None:
    strings = translations()
    if not strings:
        print("  Left out: /usr/share/locale/ja has no translations")
        return
    config = {**REFERENCE, "texture": {"max": 1024},
              "chars": [{"file": JA8500}, {"file": "ja.txt", "missing": "ignore"}]}
    usual = bench.build("usual", config)
    by_use = bench.build("by-use", {**config, "packing": {"by_use": True}})
    for job in (usual, by_use):
        (job.folder / "ja.txt").write_text("\n".join(strings), encoding="utf-8")
    bench.measure(usual, by_use)
    bench.row("Page switches in 100 glyphs", page_switches(usual, strings),
              note=f"in {len(strings):,} strings")
    bench.row("  with by_use", page_switches(by_use, strings), at_most=1)
    bench.row("Pages with by_use", len(by_use.pages()), at_most=len(usual.pages()))
    bench.row("Time with by_use, against without", by_use.seconds / usual.seconds, "times",
              at_most=1.1, note=f"{usual.seconds * 1000:,.0f} to {by_use.seconds * 1000:,.0f} ms")
