"""The project's own checks can fail."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support.paths import ROOT


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


def check_includes(kiln, files):
    for name, included in files.items():
        kiln.write(name, f"/* A file. */\n#include {included}\n")
    return run(sys.executable, ROOT / "tests/tools/check_includes.py", kiln.dir)


def test_includes_that_point_down_pass(kiln):
    result = check_includes(kiln, {
        "src/base/file.c": "<unistd.h>",
        "src/font/face.h": "<hb.h>",
        "src/font/face.c": '"font/face.h"',
        "src/pack/pack.h": "<stdlib.h>",
        "src/bake/bake.c": '"pack/pack.h"',
    })
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize("name, included, fault", [
    ("src/base/a.c", '"model/b.h"', "base may not include model"),
    ("src/pack/a.c", '"font/b.h"', "pack may not include font"),
    ("src/pack/a.c", '"pack/../cli/b.h"', "does not start with a folder of src"),
    ("src/cli/a.c", "<unistd.h>", "unistd.h belongs to base"),
    ("src/paint/a.c", "FT_OUTLINE_H", "FT_OUTLINE_H belongs to font"),
    ("src/config/a.c", "<yaml.h>", "yaml.h belongs to syntax"),
    ("src/bake/a.c", '"font/font.h"', "hb.h belongs to font, but bake sees it"),
    ("include/glyphkiln/a.h", "<png.h>", "png.h belongs to image"),
    ("src/pack/best/deep/a.c", '"font/font.h"', "pack may not include font"),
    ("src/cli/a.c", '"api/handles.h"', "api/handles.h is private to api"),
    ("src/cli/a.c", '"base/os/os.h"', "base/os/os.h is private to base"),
])
def test_a_stray_include_is_named_with_its_place(kiln, name, included, fault):
    result = check_includes(kiln, {"src/font/font.h": "<hb.h>", name: included})
    assert result.returncode == 1
    assert result.stdout.startswith(f"{name}:2: ") and fault in result.stdout


@pytest.mark.parametrize("last_calls, said", [
    ("0", ""), ("a()", "these files need each other: a.o, b.o, c.o\n")])
def test_files_that_need_each_other_are_named(kiln, last_calls, said):
    for name, call in {"a": "b()", "b": "c()", "c": last_calls, "d": "a()"}.items():
        kiln.write(f"{name}.c", f"int a(), b(), c(); int {name}() {{ return {call}; }}")
    assert run("sh", "-c", "cc -c ?.c && ar r all.a ?.o", cwd=kiln.dir).returncode == 0
    result = run(sys.executable, ROOT / "tests/tools/check_cycles.py", kiln.dir / "all.a")
    assert (result.returncode, result.stdout) == (bool(said), said)


def test_the_tally_counts_cases_crashes_and_absent_logs(kiln):
    started, passed = "[ RUN      ] a\n", "[ RUN      ] a\n[       OK ] a\n"
    programs = [
        {"result": "OK", "stdout": passed * 3},
        {"result": "OK", "stdout": ""},
        {"result": "FAIL", "stdout": passed + started * 2},
        {"result": "FAIL", "stdout": passed},  # as when a leak is found at exit
    ]
    kiln.write("meson.json", "".join(json.dumps(program) + "\n" for program in programs))
    cases = ("", "<failure/>", "<error/>", "<skipped/>")
    kiln.write("pytest.xml", f"<a>{''.join(f'<testcase>{case}</testcase>' for case in cases)}</a>")
    result = run(sys.executable, ROOT / "tests/tools/tally.py", "meson.json", "pytest.xml",
                 "absent.xml", cwd=kiln.dir)
    assert (result.returncode, result.stdout) == (1, "7 passed, 6 failed, 1 skipped\n")


@pytest.mark.parametrize("lint, last_line, status", [
    ('echo "1 passed, 0 failed"', "11 passed, 0 failed", 0),
    ('echo "1 passed, 3 failed"; exit 1', "11 passed, 3 failed", 1),
    ('echo "1 passed, 0 failed"; exit 1', "11 passed, 1 failed", 1),
    ("exit 2", "10 passed, 1 failed", 1),
])
def test_ci_sums_its_tasks_and_fails_with_any_of_them(kiln, lint, last_line, status):
    kiln.write(".ci/run", (ROOT / ".ci/run").read_bytes())
    stand_in = f'#!/bin/sh\nif [ "$1" = lint ]; then {lint}; else echo "2 passed, 0 failed"; fi\n'
    kiln.write("dev", stand_in).chmod(0o755)
    result = run("bash", kiln.dir / ".ci/run")
    assert (result.returncode, result.stdout.splitlines()[-1]) == (status, last_line)


def run_dev_with(kiln, programs):
    """Runs `./dev run` on a system that has only these stand-ins, up to its call of Meson."""
    for name, script in {**programs, "meson": "echo meson was called; exit 1"}.items():
        kiln.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
    for name in ("dirname", "env", "flock"):
        (kiln.dir / "bin" / name).symlink_to(shutil.which(name))
    return run(shutil.which("bash"), ROOT / "dev", "run", env={"PATH": kiln.dir / "bin"}).stderr


def test_dev_says_what_it_lacks_and_installs_only_that(kiln):
    said = run_dev_with(kiln, {
        "dpkg-query": 'case "$*" in *libyaml-dev) exit 1;; *) echo installed;; esac',
        "apt-get": 'echo "apt-get $*"',
        "sudo": 'echo "as root"; exec "$@"',
    })
    assert said.startswith("dev: installing libyaml-dev\n")
    assert "install -y --no-install-recommends libyaml-dev\n" in said
    assert ("as root" in said) == (os.geteuid() != 0)
    assert "meson was called" in said


def test_dev_names_the_packages_on_a_system_without_apt(kiln):
    said = run_dev_with(kiln, {})
    assert "libfreetype-dev" in said and "meson was called" in said


def test_meson_lists_every_test_program():
    listed = (ROOT / "tests/meson.build").read_text()
    patterns = ("tests/unit/*.c", "tests/fuzz/fuzz_*.c", "tests/bench/*.c")
    sources = [path for pattern in patterns for path in ROOT.glob(pattern)]
    assert sources and [path for path in sources if f"'{path.stem}'" not in listed] == []
