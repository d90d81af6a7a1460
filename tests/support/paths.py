"""Where the project, its fonts and its workloads are."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

NOTO_SANS = ROOT / "fonts/NotoSans-Regular.ttf"
NOTO_CJK = ROOT / "fonts/NotoSansCJKjp-Subset.otf"
INTER = ROOT / "tests/support/fonts/Inter.var.ttf"  # variable: wght and slnt

PORTS = ROOT / "build/ports"  # where `./dev release --for-tests` builds
RELEASES = sorted((ROOT / "tests/e2e/released").iterdir())

JA8500 = ROOT / "config/ja8500.txt"
GB2312 = ROOT / "tests/bench/workloads/chars/gb2312.txt"
LATIN = ROOT / "tests/bench/workloads/chars/latin.txt"
RECTS = ROOT / "tests/bench/workloads/rects"


def system_font(*names: str) -> Path:
    """A font from a package that ./dev installs. Folders and names differ between releases."""
    folder = Path("/usr/share/fonts")
    return min((path for name in names for path in folder.rglob(name)), default=folder / names[0])


NOTO_CJK_FULL = system_font("NotoSansCJK-Regular.ttc")  # a collection; face 0 is Japanese
NOTO_EMOJI = system_font("NotoColorEmoji.ttf")  # one colour strike
INTER_FULL = system_font("Inter-roman.var.ttf", "InterVariable.ttf")  # for the benchmark
DEJAVU = system_font("DejaVuSans.ttf")  # has a legacy kern table
TERMINUS = system_font("terminus-normal.otb")  # bitmaps only
DOT_GOTHIC = system_font("DotGothic16-Regular.ttf")  # a pixel font for 16 px
MISAKI = system_font("misaki_gothic.ttf")  # a pixel font for 8 px
