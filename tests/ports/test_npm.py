"""The npm package's command, installed from the packed file, behaves as the native one."""

import fcntl
import json
import os
import pty
import re
import select
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest

from support import npm
from support.command import Kiln
from support.files import contents
from support.npm import installed, native, project  # noqa: F401
from support.paths import JA8500, NOTO_CJK, NOTO_SANS


@pytest.fixture
def kiln(project):  # noqa: F811
    return project


@pytest.fixture
def both(project, native):  # noqa: F811
    for kiln in project, native:
        shutil.copy(NOTO_SANS, kiln.dir / "a.ttf")
    return project, native


def without_times(text):
    return re.sub(r'\d+ ms|"milliseconds": [\d.]+', "TIME", text)


def outcome(kiln, *arguments, **options):
    result = kiln.run(*arguments, status=None, **options)
    return result.returncode, without_times(result.stdout), result.stderr


def start(kiln, *arguments, **options):
    return subprocess.Popen([kiln.command, *arguments], cwd=kiln.dir, **options)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_pages_first_steps_work_through_npx(tmp_path):
    shutil.copy(NOTO_SANS, tmp_path)
    shutil.copy(npm.packed(), tmp_path / "glyphkiln-VERSION.tgz")
    (tmp_path / "package.json").write_text("{}")
    settings = {"npm_config_offline": "true", "npm_config_cache": str(tmp_path / "cache")}
    said = subprocess.check_output(["sh", "-ec", npm.examples("sh")[0]], cwd=tmp_path,
                                   env=os.environ | settings, text=True)
    assert "up to date" in said.splitlines()[-1]
    assert len(list(tmp_path.glob("out/*.png"))) == 1


def test_the_package_runs_no_script_and_needs_no_other(kiln):
    package = kiln.dir / "node_modules/glyphkiln"
    manifest = json.loads((package / "package.json").read_text())
    assert not [key for key in manifest if re.search("(?i)scripts|dependencies", key)]
    assert kiln.run("--version").stdout.startswith(f"glyphkiln {manifest['version']}\n")
    assert (package / "README.md").read_text("utf-8").startswith("# The npm package")
    assert (package / "LICENSE").is_file() and any((package / "licenses").iterdir())


def test_every_command_says_and_writes_what_the_native_one_does(both):
    def run_all(kiln):
        kiln.write("文字/あ.txt", "Wave")
        kiln.write("old.bmfc", "fontSize=-20\nchars=65-70\n")
        kiln.write("bad.yaml", "fonts: [文字/b.ttf]\nsize: 9\n")
        kiln.config(fonts=["a.ttf"], chars={"file": "文字/**/*.txt"})
        return [outcome(kiln, *line.split(), stdin="30 20\n7 9\n") for line in [
            "", "--help", "biuld", "check font.yaml",
            "build font.yaml -j4 --depfile out/font.d",
            "build font.yaml", "check font.yaml", "chars font.yaml",
            "build bad.yaml --diagnostics github",
            "build font.yaml -o a.ttf/out",
            "build --font a.ttf --size 9 -o out/small",
            "preview out/font.fnt --text Wave -o out/text.png",
            "diff out/font.fnt out/small/a.fnt",
            "pack - --png out/packed.png",
            "inspect a.ttf", "init a.ttf", "import old.bmfc --font a.ttf",
        ]], contents(kiln.dir / "out")

    ours, expected = map(run_all, both)
    assert {status for status, _, _ in expected[0]} == {0, 1, 2, 3}
    assert ours[0] == expected[0]
    assert ours[1] == expected[1]


def test_links_absolute_paths_and_names_that_are_not_utf8(both):
    def run_all(kiln):
        name = os.fsdecode(b"caf\xe9")
        kiln.write(f"text/{name}.txt", "XY")
        (kiln.dir / "text/loop").symlink_to("..")
        (kiln.dir / "real").mkdir()
        (kiln.dir / "out").symlink_to("real")
        (kiln.dir / "linked.d").symlink_to("real/rules.d")
        kiln.config(file=f"{name}.yaml", name="x", fonts=[NOTO_SANS], chars={"file": "text/**"})
        return [
            outcome(kiln, "build", f"{name}.yaml", "--depfile", "linked.d"),
            outcome(kiln, "build", f"{name}.yaml", "--report", "real/x.fnt"),
        ], contents(kiln.dir / "real")

    ours, expected = map(run_all, both)
    assert [status for status, _, _ in expected[0]] == [0, 2] and "rules.d" in expected[1]
    assert ours[0] == expected[0]
    assert ours[1] == expected[1]


def test_a_report_goes_to_standard_output_after_what_is_there(kiln):
    arguments = "build", kiln.config(), "-q", "--report", "/dev/stdout"
    assert json.loads(kiln.run(*arguments).stdout)["atlases"][0]["glyphs"] == 95
    with open(kiln.write("log", "before\n"), "a") as log:
        assert start(kiln, *arguments, stdout=log).wait() == 0
    assert (kiln.dir / "log").read_text().startswith("before\n{")


def test_pipes_that_do_not_block_lose_nothing(kiln):
    rectangles = b"3 4\n" * 3000
    (source, feed), (drain, sink) = os.pipe(), os.pipe()
    fcntl.fcntl(sink, fcntl.F_SETPIPE_SZ, 4096)
    os.set_blocking(source, False)
    os.set_blocking(sink, False)
    process = start(kiln, "pack", "-", stdin=source, stdout=sink)
    os.close(sink)
    os.write(feed, rectangles[:400])
    wait_until(lambda: not select.select([source], [], [], 0)[0])
    time.sleep(0.1)  # it finds its input empty
    os.write(feed, rectangles[400:])
    os.close(feed)
    assert select.select([drain], [], [], 60)[0]
    time.sleep(0.1)  # and its output full
    with open(drain) as output:
        said = output.read()
    os.close(source)
    assert process.wait() == 0 and len(said) > 8192
    assert without_times(said) == without_times(kiln.run("pack", "-", stdin=rectangles).stdout)


def test_a_closed_pipe_ends_it_in_silence_and_a_full_disk_does_not(kiln):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(kiln, "--help", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == (b"", -signal.SIGPIPE)
    with open("/dev/full", "w") as full:
        process = start(kiln, "--help", stdout=full, stderr=subprocess.PIPE)
    assert b"No space left" in process.communicate()[1] and process.returncode == 3


def on_a_terminal(kiln, *arguments, **settings):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | settings
    process = start(kiln, *arguments, stdout=theirs, stderr=theirs, env=environment)
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # how a terminal ends
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    process.wait()
    return shown.decode()


def test_a_terminal_gets_color_and_progress(kiln):
    assert "\033[1;31merror:" in on_a_terminal(kiln, "build", "absent.yaml")
    for settings in {"NO_COLOR": "1"}, {"TERM": "dumb"}:
        assert ": error: " in on_a_terminal(kiln, "build", "absent.yaml", **settings)
    slow = kiln.config(fonts=[NOTO_CJK], chars={"file": JA8500}, mode="sdf")
    assert re.search(r"\r\033\[Kfont \[=* *\] +\d+%.*\r\033\[Kfont: 8500 glyphs",
                     on_a_terminal(kiln, "build", slow))


def test_watch_builds_again_until_ctrl_c(kiln):
    kiln.write("a.txt", "A")
    log = kiln.write("log", "")
    with open(log, "w") as output:
        process = start(kiln, "build", "--watch", kiln.config(chars={"file": "a.txt"}),
                        stdout=output, stderr=output,
                        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    try:
        wait_until(lambda: "watching" in log.read_text())
        kiln.write("a.txt", "ABC")
        wait_until(lambda: "4 glyphs" in log.read_text())
        process.send_signal(signal.SIGINT)
        assert process.wait(10) == -signal.SIGINT
    finally:
        process.kill()


@contextmanager
def lock_holder(kiln):
    """A process that holds out/ by the package's own lock, and is killed afterwards."""
    (kiln.dir / "out").mkdir()
    script = """
        import { lockFolder } from './node_modules/glyphkiln/src/node_lock.js';
        lockFolder('out', true);
        console.log('held');
        process.stdin.resume();"""
    with subprocess.Popen(["node", kiln.write("hold.js", script)], cwd=kiln.dir,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        try:
            assert holder.stdout.readline() == b"held\n"
            yield
        finally:
            holder.kill()


def waiters(folder):
    with open("/proc/locks") as locks:
        return sum("->" in line and f":{folder.stat().st_ino} " in line for line in locks)


def test_builds_wait_for_a_lock_until_its_holder_is_killed(kiln):
    config = kiln.config()
    with lock_holder(kiln):
        builds = [start(builder, "build", "-q", config) for builder in (kiln, kiln, Kiln(kiln.dir))]
        wait_until(lambda: waiters(kiln.dir / "out") == 3)
        assert os.listdir(kiln.dir / "out") == []
    assert [build.wait(60) for build in builds] == [0, 0, 0]
    assert sorted(os.listdir(kiln.dir / "out")) == ["font.fnt", "font_0.png"]
    kiln.run("check", config)


def test_input_at_the_limits_of_depth_fits_the_stack(kiln):
    deep = "/".join("d" * 250)
    kiln.write(f"{deep}/a.txt", "A")
    kiln.write("b.json", '{"k":' * 256 + '"B"' + "}" * 256)
    kiln.write("c.yaml", "[" * 256 + "C" + "]" * 256)
    kiln.write("d.xml", "<a>" * 256 + "D" + "</a>" * 256)
    files = [{"file": name} for name in ("d/**/*.txt", "b.json", "c.yaml", "d.xml")]
    assert "".join(map(chr, kiln.bake(chars=files).chars)) == " ABCD"


def test_the_end_of_the_address_space_is_out_of_memory(kiln):
    """Each font is read whole. These three are mostly zeros, which take no room on the disk."""
    for name in "abc":
        os.truncate(shutil.copy(NOTO_SANS, kiln.dir / f"{name}.ttf"), 1500 << 20)
    said = kiln.run("build", kiln.config(fonts=["a.ttf", "b.ttf", "c.ttf"]), status=3).stderr
    assert said == "glyphkiln: error: out of memory\n"


def test_memory_above_2_gb_works(kiln):
    for name in "ab":
        os.truncate(shutil.copy(NOTO_SANS, kiln.dir / f"{name}.ttf"), 1100 << 20)
    kiln.run("build", kiln.config(fonts=["a.ttf", "b.ttf"]))
    kiln.run("check", kiln.config(fonts=[NOTO_SANS]))


def test_a_block_of_2_gb_is_out_of_memory(kiln):
    os.truncate(shutil.copy(NOTO_SANS, kiln.dir / "a.ttf"), (1 << 31) - 100)
    assert kiln.run("inspect", "a.ttf", status=3).stderr == "glyphkiln: error: out of memory\n"


def program_that(*instructions):
    """WebAssembly with one function, which is exported as _start."""
    body = bytes([0, *instructions, 0x0B])
    return (b"\0asm\1\0\0\0" b"\1\4\1\x60\0\0" b"\3\2\1\0" b"\7\x0a\1\6_start\0\0"
            + bytes([10, len(body) + 2, 1, len(body)]) + body)


@pytest.mark.parametrize("wasm, words", [
    (program_that(0x00), "the program stopped on a fault of its own: unreachable"),
    (program_that(0x10, 0), "the program stopped: its stack is full"),  # it calls itself
    (b"damaged", "cannot start: CompileError"),
], ids=["trap", "stack", "damaged"])
def test_a_crash_gives_one_line_and_status_3(kiln, wasm, words):
    shutil.copytree(kiln.dir / "node_modules/glyphkiln", kiln.dir / "copy")
    kiln.write("copy/glyphkiln.wasm", wasm)
    said = Kiln(kiln.dir, kiln.dir / "copy/src/command.js").run(status=3).stderr
    assert said.startswith(f"glyphkiln: error: {words}") and said.count("\n") == 1
