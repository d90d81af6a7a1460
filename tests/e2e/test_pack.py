"""glyphkiln pack: its layouts, its flags, and the lists that it reads or refuses."""

import json
import random
import re

import numpy as np
import pytest
from PIL import Image

from support.paths import NOTO_SANS, RECTS, ROOT

ALGORITHMS = ["anchor", "maxrects", "spaces", "best"]


def as_text(sizes):
    return "".join(f"{width} {height}\n" for width, height in sizes)


def random_sizes(count, most=40):
    rng = random.Random(count)
    return [(rng.randint(1, most), rng.randint(1, most)) for _ in range(count)]


def read_list(name):
    return [tuple(map(int, line.split())) for line in (RECTS / f"{name}.txt").open()]


def pack(kiln, sizes, *flags, spacing=0):
    """Packs, and checks that every rectangle is on its page, whole and clear of the others."""
    result = kiln.run("pack", "-", "--spacing", spacing, *flags, stdin=as_text(sizes))
    layout = json.loads(result.stdout)
    pages = [np.zeros((page["height"], page["width"]), bool) for page in layout["pages"]]
    covered = [0] * len(pages)
    for size, rect in zip(sizes, layout["rects"], strict=True):
        page, x, y, width, height, rotated = rect.values()
        assert (width, height) == (size[::-1] if rotated else size)
        assert "--rotate" in flags or not rotated
        if width and height:
            assert pages[page][y:y + height, x:x + width].shape == (height, width)
            claimed = pages[page][y:y + height + spacing, x:x + width + spacing]
            assert not claimed.any()
            claimed[:] = True
            covered[page] += width * height
    fills = [area / page.size for area, page in zip(covered, pages)]
    assert [page["fill"] for page in layout["pages"]] == pytest.approx(fills, abs=1e-6)
    assert layout["fill"] == pytest.approx(sum(covered) / sum(p.size for p in pages), abs=1e-6)
    return layout


def page_sizes(layout):
    return [(page["width"], page["height"]) for page in layout["pages"]]


def test_the_result_has_its_documented_fields(kiln):
    layout = pack(kiln, [(20, 30)])
    assert layout.pop("milliseconds") >= 0
    assert layout == {
        "pages": [{"width": 32, "height": 32, "fill": 0.585938}],
        "rects": [{"page": 0, "x": 0, "y": 0, "width": 20, "height": 30, "rotated": False}],
        "fill": 0.585938,
    }


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    "flags", [(), ("--rotate",), ("--any-size",), ("--width", 100), ("--max", "128x64")], ids=str
)
def test_every_algorithm_gives_one_sound_layout(kiln, algorithm, flags):
    first, second = (
        pack(kiln, random_sizes(50), "--algorithm", algorithm, *flags, spacing=2) for _ in range(2)
    )
    assert (first["pages"], first["rects"]) == (second["pages"], second["rects"])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_page_flags_give_the_sizes_that_arithmetic_does(kiln, algorithm):
    def pages(*flags):
        return page_sizes(pack(kiln, [(10, 10)] * 9, "--algorithm", algorithm, *flags))

    assert pages() == [(32, 32)]
    assert pages("--any-size") == [(30, 30)]
    assert pages("--max", "16x64") == [(16, 64)] * 2
    assert pages("--width", 25, "--max", 10) == [(25, 50)]


def test_orders_and_heuristics_each_change_the_layout(kiln):
    choices = [("--order", order) for order in ("longest-side", "height", "width", "area")]
    choices += [("--order", "perimeter", "--algorithm", "maxrects", "--heuristic", heuristic)
                for heuristic in ("bl", "bssf", "baf")]
    layouts = {str(pack(kiln, random_sizes(80), *flags)["rects"]) for flags in choices}
    assert len(layouts) == len(choices)


@pytest.mark.slow
def test_a_coarse_discard_step_settles_for_looser_pages(kiln):
    """One list may be lucky either way, so this adds up the fills of many."""
    flags = ("--algorithm", "spaces", "--any-size", "--order", "height", "--discard-step")
    fine, coarse = (
        sum(pack(kiln, random_sizes(count), *flags, step)["fill"] for count in range(20, 60))
        for step in (1, 128)
    )
    assert fine > coarse


def test_a_rectangle_with_a_side_of_zero_takes_no_room(kiln):
    assert page_sizes(pack(kiln, [(0, 9000), (8, 8), (5, 0)], spacing=3)) == [(8, 8)]


def test_the_reference_list_fills_the_pages_that_its_area_allows(kiln):
    sizes = read_list("ja8500-32")
    assert page_sizes(pack(kiln, sizes)) == [(4096, 2048)]
    assert page_sizes(pack(kiln, sizes, "--max", 2048)) == [(2048, 2048)] * 2
    assert pack(kiln, sizes, "--algorithm", "spaces", "--any-size")["fill"] >= 0.975


# The heights are those of another implementation of MaxRects, bottom-left and tallest first.
@pytest.mark.parametrize(
    ("name", "width", "peer"), [("random-500", 1024, 835), ("ja8500-32", 2048, 3884)]
)
@pytest.mark.slow
def test_maxrects_matches_its_peer_and_best_beats_it(kiln, name, width, peer):
    anchor, maxrects, best = (
        page_sizes(pack(kiln, read_list(name), "--width", width, "--algorithm", algorithm))[0][1]
        for algorithm in ("anchor", "maxrects", "best")
    )
    assert best < maxrects == peer
    assert anchor <= peer * 1.003


@pytest.mark.slow
def test_best_saves_a_page_that_the_others_need(kiln):
    sizes, flags = read_list("ja8500-32"), ("--any-size", "--max", "2048x1941")
    assert len(pack(kiln, sizes, *flags)["pages"]) == 3
    assert len(pack(kiln, sizes, *flags, "--algorithm", "best")["pages"]) == 2


def test_the_picture_shows_each_rectangle_on_its_page(kiln):
    layout = pack(kiln, [(20, 20), (20, 9), (30, 30)], "--max", 32, "--png", "new/layout.png")
    expected = np.zeros((32, 32 + 8 + 32), bool)
    for rect in layout["rects"]:
        x, y = rect["page"] * 40 + rect["x"], rect["y"]
        expected[y:y + rect["height"], x:x + rect["width"]] = True
    picture = Image.open(kiln.dir / "new/layout.png").convert("L")
    assert np.array_equal(np.array(picture) > 50, expected)


def test_a_layout_too_large_for_a_picture_is_shrunk(kiln):
    result = kiln.run("pack", "-", "--width", 64, "--png", "tall.png", stdin="64 16384\n" * 3)
    assert "drawn at 1/4 of its size" in result.stderr
    assert Image.open(kiln.dir / "tall.png").size == (16, 12288)


def test_the_picture_never_replaces_the_list(kiln):
    path = kiln.write("list.txt", "1 1\n")
    assert "would overwrite" in kiln.run("pack", path, "--png", "list.txt", status=2).stderr
    assert path.read_text() == "1 1\n"


def test_the_picture_cannot_share_standard_output(kiln):
    result = kiln.run("pack", "-", "--png", "-", stdin="1 1\n", status=2)
    assert "--png takes a file name" in result.stderr and not (kiln.dir / "-").exists()


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf20 30\r\n7 5\r\n",
        b"20 30\r7 5",
        b"\n  20\t30 \n\t\n+7   05\t\n\n",
        "20 30\r\n7 5\r\n".encode("utf-16"),
        "20\u00a030\n\ufeff7\u30005\n".encode(),
    ],
)
def test_lists_are_read_as_people_save_them(kiln, saved):
    rects = json.loads(kiln.run("pack", kiln.write("list.txt", saved)).stdout)["rects"]
    assert [(rect["width"], rect["height"]) for rect in rects] == [(20, 30), (7, 5)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("20", "3:3: error: the height is missing"),
        ("20x30", '3:1: error: the width "20x30" is not a whole number'),
        ("1,024 8", '3:1: error: the width "1,024" is not a whole number'),
        ("20 3.5", '3:4: error: the height "3.5" is not a whole number'),
        ("20 -", '3:4: error: the height "-" is not a whole number'),
        ("20 30 40", '3:7: error: the word "40" follows the height'),
        ("20 -3", '3:4: error: the height "-3" is negative'),
        ("16385 1", '3:1: error: the width "16385" is over the limit of 16384'),
        ("1 18446744073709551617", "is over the limit of 16384"),
        ("幅" * 99, '"' + "幅" * 13 + '..." is not'),
        ("4097 8", "3:1: error: a rectangle of 4097x8 does not fit on the largest page, 4096x4096"),
    ],
)
def test_a_bad_line_is_refused_at_its_place(kiln, line, message):
    kiln.write("list.txt", f"8 8\n\n{line}\n8 8\n")
    result = kiln.run("pack", "list.txt", status=2)
    assert result.stderr.startswith("list.txt:3:")
    assert message in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--max", 1000), "must be powers of two"),
        (("--max", "64x"), "--max takes a size such as 1024 or 1024x512"),
        (("--max", 32768), "from 1 to 16384"),
        (("--max", "8x16"), "allow rotation or larger pages"),
        (("--max", "16x8"), "more than the limit of 256 pages of 16x8"),
        (("--width", 15), "does not fit in a width of 15"),
        (("--spacing", 256), "from 0 to 255"),
        (("--algorithm", "skyline"), "anchor, maxrects, spaces, best"),
    ],
    ids=str,
)
def test_flags_that_cannot_be_met_are_refused(kiln, flags, message):
    assert message in kiln.run("pack", "-", *flags, stdin="16 8\n" * 257, status=2).stderr


def test_what_would_do_nothing_gets_a_warning(kiln):
    stderr = kiln.run("pack", "-", "--heuristic", "baf", stdin="\n").stderr
    assert "--heuristic has no effect without --algorithm maxrects" in stderr
    assert "the list has no rectangles" in stderr


def test_one_rectangle_past_the_limit_is_refused(kiln):
    result = kiln.run("pack", "-", stdin="1 1\n" * 1_000_001, status=2, memory_mib=128)
    assert "<stdin>:1000001:1: error: the list is over the limit of 1000000" in result.stderr


MANUAL = (ROOT / "docs/packing.md").read_text(encoding="utf-8")


def test_the_manual_gives_the_heights_of_the_quick_algorithms(kiln):
    rows = re.findall(r"^\| `([\w-]+)` \| ([\d,| ]+) \|$", MANUAL, re.MULTILINE)
    assert {name for name, _ in rows} == {path.stem for path in RECTS.glob("*.txt")}
    for name, cells in rows:
        _, width, _, _, *heights, _ = (int(cell.replace(",", "")) for cell in cells.split("|"))
        for algorithm, height in zip(ALGORITHMS, heights):
            flags = ("--width", width, "--algorithm", algorithm)
            result = kiln.run("pack", RECTS / f"{name}.txt", *flags)
            assert page_sizes(json.loads(result.stdout)) == [(width, height)], (name, algorithm)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_manual_shows_the_picture_that_the_command_draws(kiln, algorithm):
    flags = ("--width", 320, "--algorithm", algorithm, "--png", "drawn.png")
    pack(kiln, read_list("random-500")[:60], *flags)
    shown = Image.open(ROOT / f"docs/images/pack-{algorithm}.png").convert("RGB")
    assert Image.open(kiln.dir / "drawn.png").convert("RGB") == shown


def test_the_manual_has_configs_that_build(kiln):
    kiln.write(NOTO_SANS.name, NOTO_SANS.read_bytes())
    for name in ("button-a.png", "dmg_7.png"):
        Image.new("RGB", (12, 20), "red").save(kiln.dir / name)
    kiln.write("locale/en/story.po", 'msgid "hello"\nmsgstr "Hello, world"\n')
    configs = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
    assert configs
    for config in configs:
        kiln.run("build", kiln.config(config), "--strict")
