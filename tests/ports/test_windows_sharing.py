"""The Windows program under Wine, beside others: open files, locks, watching and the console."""

import contextlib
import json
import os
import queue
import shutil
import subprocess
import threading
import time
from subprocess import PIPE, STDOUT

import pytest

from support import wine
from support.command import Kiln
from support.files import contents
from support.paths import DEJAVU, NOTO_CJK, NOTO_SANS, ROOT

MANY_PAGES = {"size": 36, "texture": {"max": 128}}


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")
    for source in (ROOT / "tests/ports/win32").glob("*.c"):
        wine.wrapper(wine.compile_c(source, folder), folder)
    return folder


@pytest.fixture
def kiln(tmp_path, programs):
    return Kiln(tmp_path, wine.command(programs))


@contextlib.contextmanager
def started(kiln, *arguments, **options):
    with subprocess.Popen(arguments, cwd=kiln.dir, stdin=PIPE, stdout=PIPE, stderr=STDOUT,
                          **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def hold(kiln, programs):
    @contextlib.contextmanager
    def holding(how, path):
        with started(kiln, programs / "hold", how, path) as holder:
            assert holder.stdout.readline().strip() == b"held"
            yield holder
            holder.stdin.close()
            holder.wait(60)

    return holding


# ---- Open and read-only files ----

@pytest.mark.parametrize("how, name, action", [
    ("read", "font_0.png", "replace"), ("read", "font.fnt", "replace"),
    ("read", "font_2.png", "remove"), ("none", "font.fnt", "replace")])
def test_an_open_file_gives_a_clear_error_and_the_old_atlas_stays(kiln, hold, how, name, action):
    kiln.bake(**MANY_PAGES)
    before = contents(kiln.dir / "out")
    with hold(how, "out/" + name):
        said = kiln.run("build", kiln.config(size=12), status=3).stderr
    assert said == (f"out/{name}: error: cannot {action} this file: another program has it open; "
                    "close it there and try again\n")
    assert contents(kiln.dir / "out") == before


def test_a_file_that_is_closed_soon_is_replaced(kiln, hold):
    kiln.bake()
    config = kiln.config(atlases=[{"name": "first"}, {"name": "font", "size": 12}])
    with hold("read", "out/font_0.png") as holder, \
            started(kiln, kiln.command, "build", config) as build:
        while not (kiln.dir / "out/first.fnt").exists():
            assert build.poll() is None
            time.sleep(0.02)
        time.sleep(0.5)
        assert build.poll() is None
        holder.stdin.close()
        assert build.wait(60) == 0
    assert kiln.atlas().info["size"] == 12


def test_a_page_that_is_open_but_fully_shared_is_replaced(kiln, hold):
    kiln.bake()
    with hold("all", "out/font_0.png"):
        assert kiln.bake(size=12).info["size"] == 12
    assert sorted(contents(kiln.dir / "out")) == ["font.fnt", "font_0.png"]


def test_an_open_page_that_need_not_change_is_no_error(kiln, hold):
    advance = kiln.bake().char("A").xadvance
    with hold("read", "out/font_0.png"):
        assert kiln.bake(letter_spacing=1).char("A").xadvance == advance + 1


def test_an_open_report_stays_and_no_staged_file_does(kiln, hold):
    kiln.run("build", kiln.config(), "--report", "logs/report.json")
    before = contents(kiln.dir / "logs")
    with hold("read", "logs/report.json"):
        said = kiln.run("build", "font.yaml", "--report", "logs/report.json", status=3).stderr
    assert "another program has it open" in said and contents(kiln.dir / "logs") == before


def test_an_input_that_may_not_be_read_now_says_why(kiln, hold):
    shutil.copy(NOTO_SANS, kiln.dir / "body.ttf")
    with hold("none", "body.ttf"):
        said = kiln.run("build", kiln.config(fonts=["body.ttf"]), status=3).stderr
    assert "cannot read body.ttf: another program has it open" in said


def test_read_only_files_are_replaced_and_removed(kiln):
    kiln.run("build", kiln.config(**MANY_PAGES), "--report", "out/report.json")
    for path in (kiln.dir / "out").iterdir():
        path.chmod(0o444)
    kiln.run("build", kiln.config(size=12), "--report", "out/report.json")
    after = contents(kiln.dir / "out")
    assert sorted(after) == ["font.fnt", "font_0.png", "report.json"]
    assert kiln.atlas().info["size"] == 12 and b"font_0.png" in after["report.json"]


# ---- Locks ----

@pytest.mark.parametrize("command", ["build", "check"])
def test_a_run_waits_for_the_lock_until_its_holder_dies(kiln, hold, command):
    kiln.config(atlases=[{"name": "first", "output": {"dir": "other"}}, {"name": "font"}])
    kiln.run("build", "font.yaml")
    before = contents(kiln.dir / "out")
    shutil.rmtree(kiln.dir / "other")
    with hold("lock", "OUT") as holder, started(kiln, kiln.command, command, "font.yaml") as run:
        with pytest.raises(subprocess.TimeoutExpired):
            run.wait(2)
        assert contents(kiln.dir / "out") == before
        holder.kill()
        assert run.wait(60) == (command == "check")
    assert contents(kiln.dir / "out") == before


def test_builds_into_one_folder_at_once_leave_one_whole_atlas(kiln):
    configs = [kiln.config(file=f"{i}.yaml", name="font", size=30 + i, texture={"max": 64})
               for i in range(4)]
    with contextlib.ExitStack() as stack:
        builds = [stack.enter_context(started(kiln, kiln.command, "build", "--strict", config))
                  for config in configs]
        assert [build.wait(120) for build in builds] == [0] * 4
    kiln.run("check", configs[kiln.atlas().info["size"] - 30])


# ---- Watching ----

def test_a_font_can_be_replaced_during_a_watch(kiln, hold):
    font = kiln.write("body.ttf", NOTO_SANS.read_bytes())
    kiln.write("text/a.txt", "A")
    config = kiln.config(fonts=["body.ttf"], chars={"file": "text\\*.txt"})
    lines = queue.Queue()

    def wait_for(text):
        for expected in text, b"watching":
            while expected not in lines.get(timeout=60):
                pass

    with started(kiln, kiln.command, "build", "--watch", config) as watch:
        threading.Thread(target=lambda: list(map(lines.put, watch.stdout)), daemon=True).start()
        wait_for(b"2 glyphs")
        # This opens only if nobody else has the font open.
        with hold("none", "body.ttf"):
            pass
        kiln.write("new.ttf", DEJAVU.read_bytes()).replace(font)
        wait_for(b"2 glyphs")
        assert kiln.atlas().info["face"] == "DejaVu Sans"
        # A copy can keep the size and the time of writing. Only the time of change tells then.
        times = (kiln.dir / "text/a.txt").stat()
        os.utime(kiln.write("text/a.txt", "B"), ns=(times.st_atime_ns, times.st_mtime_ns))
        wait_for(b"2 glyphs")
        assert list(kiln.atlas().chars) == [32, 66]


# ---- The console ----

@pytest.fixture
def on_a_console(kiln, programs):
    """Gives the screen. Wine's console keeps escape sequences there, and does not obey them."""
    def run(*arguments, slow_input=None, **env):
        command = subprocess.list2cmdline([wine.windows_path(wine.PROGRAM), *arguments])
        env = os.environ | {"COMMAND": command, "NO_COLOR": "", "TERM": ""} | env
        with started(kiln, programs / "console", env=env) as process:
            if slow_input:
                # This is more than a pipe holds, so the command has started when it returns.
                process.stdin.write(b"#" * 200_000 + b"\n")
                process.stdin.flush()
                time.sleep(0.5)
            output = process.communicate(slow_input, timeout=120)[0]
        before, after, *rows = output.decode("utf-16-le").split("\n")
        assert before.startswith("437 ") and after == before, "the code page or the mode changed"
        return "\n".join(row.rstrip() for row in rows).strip()

    return run


def test_a_console_shows_japanese_whatever_its_code_page(kiln, on_a_console):
    assert on_a_console("build", kiln.config(file="日本語.yaml")).count("日本語: 95 glyphs") == 1
    shown = on_a_console("build", "--diagnostics", "github", "无,字.yaml")
    assert shown.startswith("::error file=无%2C字.yaml,")


def test_color_is_for_a_console_that_allows_it(kiln, on_a_console):
    config = kiln.config(chars={"text": "走"})
    assert "\033[1;31merror:" in on_a_console("build", config)
    for setting in {"NO_COLOR": "1"}, {"TERM": "dumb"}:
        shown = on_a_console("build", config, **setting)
        assert "走" in shown and "\033" not in shown
    assert "\033" not in kiln.run("build", config, status=2).stderr


def test_long_work_shows_a_progress_bar_on_a_console(kiln, on_a_console):
    kiln.config(fonts=[NOTO_CJK], chars="hiragana", name="slow", output={"dir": kiln.dir / "out"})
    shown = on_a_console("build", "/dev/stdin", slow_input=(kiln.dir / "font.yaml").read_bytes())
    assert shown.startswith("\033[Kslow: ")


def test_con_is_the_console_for_output_and_for_input(kiln, on_a_console):
    shown = on_a_console("build", "-q", kiln.config(name="題"), "--depfile", "CON")
    assert shown.startswith("out/題.fnt: \\\n")
    typed = json.dumps({"name": "題名", "size": 9, "fonts": [str(NOTO_SANS)]}, ensure_ascii=False)
    assert "題名: 95 glyphs" in on_a_console("build", "con", TYPED=typed + "\r\x1a\r")
