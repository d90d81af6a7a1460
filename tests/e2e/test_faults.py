"""Builds that are killed, run out of room or meet each other leave no file half written."""

import os
import re
import subprocess

import pytest
from PIL import Image

from support.command import Kiln
from support.faults import UNDER_STRACE, call_names, traced
from support.files import contents
from support.fontmaker import png
from support.paths import NOTO_SANS

WRITING_CALLS = ["write", "link", "rename", "unlink"]
OLD = {"size": 36, "texture": {"max": 128}, "output": {"formats": ["text", "xml"]}}
NEW = {**OLD, "size": 22}


class Upgrade:
    """An atlas of three pages that a build is to replace with one of two."""

    def __init__(self, kiln):
        self.kiln, self.out = kiln, kiln.dir / "out"
        kiln.bake(**OLD)
        self.old = contents(self.out)
        kiln.bake(**NEW)
        self.new = contents(self.out)
        assert set(self.new) < set(self.old)

    def reset(self):
        for path in self.out.iterdir():
            path.unlink()
        for name, content in self.old.items():
            (self.out / name).write_bytes(content)

    def count(self, call):
        self.reset()
        assert traced(self.kiln, "-e", "trace=" + call_names(call)).returncode == 0
        count = len(re.findall(rf"^{call}", (self.kiln.dir / "trace.txt").read_text(), re.M))
        assert count > 0
        return count

    def build_with(self, call, nth, fault):
        self.reset()
        return traced(self.kiln, "-e", f"inject={call_names(call)}:{fault}:when={nth}")


@pytest.mark.parametrize("call", WRITING_CALLS)
def test_after_a_kill_at_any_point_files_are_whole_check_fails_and_a_build_repairs(kiln, call):
    upgrade = Upgrade(kiln)
    for nth in range(1, upgrade.count(call) + 1):
        assert upgrade.build_with(call, nth, "signal=KILL").returncode == -9
        left = contents(upgrade.out)
        for name in (name for name in left if not name.startswith(".")):
            assert left[name] in (upgrade.old[name], upgrade.new.get(name)), (nth, name)
        if left["font.fnt"] == upgrade.new["font.fnt"]:
            assert upgrade.new.items() <= left.items(), "the descriptor is replaced last"
        kiln.run("check", "font.yaml", status=1)
        kiln.run("build", "font.yaml")
        assert contents(upgrade.out) == upgrade.new


@pytest.mark.parametrize(
    "call, error, cause",
    [
        ("write", "ENOSPC", "No space left on device"),
        ("rename", "EIO", "(Input/output|I/O) error"),
    ],
)
def test_a_reported_failure_leaves_the_old_files_and_nothing_else(kiln, call, error, cause):
    upgrade = Upgrade(kiln)
    for nth in range(1, upgrade.count(call) + 1):
        result = upgrade.build_with(call, nth, "error=" + error)
        assert result.returncode == 3 and re.fullmatch(
            rf"out/font\S+: error: .*{cause}\n", result.stderr
        )
        assert contents(upgrade.out) == upgrade.old


def test_without_hard_links_a_failed_rename_leaves_the_old_atlas_whole(kiln):
    """As on FAT. Each file then takes two renames."""
    upgrade = Upgrade(kiln)
    no_links = ["-e", f"inject={call_names('link')}:error=EPERM"]
    for nth in range(1, 2 * len(upgrade.new) + 2):
        upgrade.reset()
        failure = f"inject={call_names('rename')}:error=EIO:when={nth}"
        result = traced(kiln, *no_links, "-e", failure)
        failed = nth <= 2 * len(upgrade.new)
        assert result.returncode == (3 if failed else 0)
        assert contents(upgrade.out) == (upgrade.old if failed else upgrade.new)


def test_a_failure_brings_back_the_files_that_were_moved_aside(kiln):
    kiln.config()
    mine = {"font.fnt": b"my notes", "font_0.png": b"my picture"}
    for nth in range(1, 5):
        for name, content in mine.items():
            kiln.write("out/" + name, content)
        result = traced(kiln, "-e", f"inject={call_names('rename')}:error=EIO:when={nth}")
        assert result.returncode == 3 and "warning" not in result.stderr
        assert contents(kiln.dir / "out") == mine


def test_a_limit_on_file_size_is_a_failure_and_not_a_kill(kiln):
    kiln.bake(**OLD)
    before = contents(kiln.dir / "out")
    limited = Kiln(kiln.dir, "sh").run(
        "-c", 'ulimit -f 4; exec "$0" build "$1"', kiln.command, kiln.config(**NEW), status=3
    )
    assert "File too large" in limited.stderr and contents(kiln.dir / "out") == before


def test_builds_into_one_folder_at_once_leave_one_whole_atlas(kiln):
    upgrade = Upgrade(kiln)
    configs = [
        kiln.config(file=f"{i}.yaml", name="font", **keys) for i, keys in enumerate([OLD, NEW] * 3)
    ]
    # Each rename is held up, so that without the lock the builds would be sure to interleave.
    slowly = ["strace", "-o", os.devnull, "-e", f"inject={call_names('rename')}:delay_enter=30000"]
    builds = [
        subprocess.Popen(
            [*slowly, kiln.command, "build", "-q", config],
            cwd=kiln.dir,
            env={**os.environ, **UNDER_STRACE},
        )
        for config in configs
    ]
    assert [build.wait() for build in builds] == [0] * len(builds)
    assert contents(upgrade.out) in (upgrade.old, upgrade.new)


@pytest.mark.parametrize("page", ["../secret.png", "/secret.png", "..\\secret.png"])
def test_a_previous_descriptor_cannot_send_a_build_outside_its_folder(kiln, page):
    keys = {"packing": {"stable": True}, "texture": {"max": 128, "equal_pages": False}}
    kiln.bake(**keys)
    secret = kiln.write("secret.png", (kiln.dir / "out/font_1.png").read_bytes())
    descriptor = kiln.dir / "out/font.fnt"
    descriptor.write_text(descriptor.read_text().replace("font_1.png", page))
    assert traced(kiln, "-f", "-e", "trace=%file").returncode == 0
    assert "secret" not in (kiln.dir / "trace.txt").read_text() and secret.exists()
    kiln.atlas()


def test_a_link_at_a_staged_name_is_not_written_through(kiln):
    kiln.bake()
    precious = kiln.write("precious.txt", "mine")
    (kiln.dir / "out/.font.fnt.gk-new").symlink_to(precious)
    kiln.bake(size=20)
    assert precious.read_text() == "mine" and set(contents(kiln.dir / "out")) == {
        "font.fnt",
        "font_0.png",
    }


def test_a_first_build_that_is_killed_is_repaired_though_a_glob_sees_its_page(kiln):
    kiln.write("icon.png", png(Image.new("RGBA", (3, 3), "red")))
    kiln.config(images=["*.png"], output={"dir": ".", "formats": ["text", "frames"]})
    assert traced(kiln, "-e", f"inject={call_names('rename')}:signal=KILL:when=2").returncode == -9
    assert (kiln.dir / "font_0.png").exists()
    kiln.run("build", "font.yaml")
    assert "font_0.png" not in (kiln.dir / "font.frames.json").read_text().partition('"meta"')[0]


def test_a_font_that_is_cut_short_during_a_bake_is_an_error_and_no_crash(kiln):
    """The second atlas waits on a pipe for its characters, with the font already mapped."""
    font = kiln.write("body.ttf", NOTO_SANS.read_bytes())
    atlases = [{"name": "a"}, {"name": "b", "chars": {"file": "/dev/stdin"}}]
    kiln.config(fonts=["body.ttf"], atlases=atlases)
    pipes = dict.fromkeys(["stdin", "stderr"], subprocess.PIPE)
    build = subprocess.Popen([kiln.command, "build", "font.yaml"], cwd=kiln.dir, text=True, **pipes)
    build.stdin.write("Z" * (1 << 20))  # more than a pipe holds, so it is being read by now
    font.write_bytes(b"")
    assert "changed while it was being read" in build.communicate()[1] and build.returncode == 3
