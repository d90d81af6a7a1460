"""Each way of installing gives a working command and library, away from the checkout."""

import os
import re
import shutil
import subprocess

import pytest

from support.command import Kiln
from support.paths import NOTO_SANS, RELEASES, ROOT
from support.reference import assert_drawn_by_freetype, render

pytestmark = pytest.mark.installs
shares_the_clone = pytest.mark.xdist_group("clone")


def run(*command, cwd=None, **env):
    result = subprocess.run(command, cwd=cwd, env={**os.environ, **env}, capture_output=True,
                            text=True, timeout=900)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def api_blocks(language):
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def only(folder, pattern):
    (path,) = folder.rglob(pattern)
    return path


def symbols(*arguments):
    listing = run("nm", "--defined-only", "--extern-only", *arguments)
    return set(re.findall(r"^[0-9a-f]+ \w (\S+)$", listing, re.MULTILINE))


def declared_in(folder):
    code = run("cc", "-E", "-P", only(folder, "glyphkiln.h"))
    declared = set(re.findall(r"\b(gk_\w+)\(", re.sub(r"typedef [^;]*;", "", code)))
    assert "gk_build_bake" in declared
    return declared


def assert_installed(prefix, folder):
    for name in ("glyphkiln.h", "libglyphkiln.a", "libglyphkiln.so", "libglyphkiln.so.1",
                 "glyphkiln.pc", "man1/glyphkiln.1*", "completions/glyphkiln", "zsh/*/_glyphkiln",
                 "glyphkiln.schema.json"):
        assert only(prefix, name).is_file()
    kiln = Kiln(folder, prefix / "bin/glyphkiln")
    assert_drawn_by_freetype(kiln.bake(chars=["A-Z"]), NOTO_SANS, 32)


def assert_example_works(kiln, program, **env):
    height, width = render(NOTO_SANS, "A", 32).coverage.shape
    said = run(program, kiln.config(chars=["A-Z"]), cwd=kiln.dir, **env)
    assert said == f"27 glyphs; A is {width}x{height}\n"
    assert_drawn_by_freetype(kiln.atlas(), NOTO_SANS, 32)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Where a clone of the last commit was installed, after ./dev run. The clone is gone."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    folder = tmp_path_factory.mktemp("install")
    clone = folder / "a clone"
    run("git", "clone", "--depth=1", ROOT.as_uri(), clone)
    run(clone / "dev", "run", cwd=folder, CFLAGS="-O0")  # which compiles sooner
    assert Kiln(clone / "config").atlas("japanese.fnt").pages
    assert run("git", "status", "--porcelain", cwd=clone) == ""
    run("meson", "configure", "build/release", f"--prefix={folder}/prefix", cwd=clone)
    run("meson", "install", "-C", "build/release", cwd=clone)
    shutil.rmtree(clone)
    return folder / "prefix"


@shares_the_clone
def test_a_clone_installs_and_bakes(prefix, tmp_path):
    assert_installed(prefix, tmp_path)


@shares_the_clone
def test_the_shared_library_exports_exactly_what_the_header_declares(prefix):
    assert symbols("--dynamic", only(prefix, "libglyphkiln.so")) == declared_in(prefix)


@shares_the_clone
def test_the_static_library_has_only_our_names_and_no_tools(prefix):
    library = only(prefix, "libglyphkiln.a")
    assert {name[:3] for name in symbols(library)} == {"gk_"}
    assert not re.findall(r"^(?:tools|cli)_.*", run("ar", "t", library), re.MULTILINE)


@shares_the_clone
@pytest.mark.parametrize("is_static", [False, True], ids=["shared", "static"])
def test_the_example_links_as_the_docs_say(prefix, kiln, is_static):
    libraries = only(prefix, "libglyphkiln.a").parent
    kiln.write("example.c", api_blocks("c")[0])
    command = api_blocks("sh")[is_static].strip() + " -std=c99 -Wall -Wextra -pedantic -Werror"
    run("sh", "-c", command, cwd=kiln.dir, PKG_CONFIG_PATH=libraries / "pkgconfig")
    assert ("libglyphkiln.so.1" in run("readelf", "-d", kiln.dir / "example")) != is_static
    assert_example_works(kiln, kiln.dir / "example", LD_LIBRARY_PATH=libraries)


@shares_the_clone
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_program_written_against_a_release_runs_with_this_library(prefix, kiln, release):
    """The release's own header and example, and every function that the header declares."""
    libraries = only(prefix, "libglyphkiln.so").parent
    run("cc", release / "example.c", "-I", release / "include", "-L", libraries,
        "-l:libglyphkiln.so.1", "-o", "example", cwd=kiln.dir)
    assert_example_works(kiln, kiln.dir / "example", LD_LIBRARY_PATH=libraries)
    assert declared_in(release) <= symbols("--dynamic", libraries / "libglyphkiln.so")


def test_the_example_builds_with_a_meson_subproject(kiln):
    kiln.write("example.c", api_blocks("c")[0])
    rule = "run_target('version', command: [find_program('glyphkiln'), '--version'])\n"
    kiln.write("meson.build", api_blocks("meson")[0] + rule)
    for folder in ("src", "include"):
        shutil.copytree(ROOT / folder, kiln.dir / "subprojects/glyphkiln" / folder)
    for name in ("meson.build", "meson_options.txt"):
        shutil.copy(ROOT / name, kiln.dir / "subprojects/glyphkiln")
    run("meson", "setup", "build", "--force-fallback-for=glyphkiln", cwd=kiln.dir)
    assert kiln.run("--version").stdout in run("ninja", "-Cbuild", "all", "version", cwd=kiln.dir)
    assert_example_works(kiln, kiln.dir / "build/example")


@pytest.mark.skipif(not shutil.which("apt-get"), reason="this system does not use .deb packages")
def test_the_package_installs_and_bakes(tmp_path):
    deb = run(ROOT / "dev", "package").strip()
    assert "libfreetype6" in run("dpkg-deb", "--field", deb, "Depends")
    run("apt-get", "--simulate", "install", deb)  # this system can meet its dependencies

    root = tmp_path / "root"
    for folder in ("updates", "info"):
        (root / "var/lib/dpkg" / folder).mkdir(parents=True)
    (root / "var/lib/dpkg/status").touch()
    run("dpkg", f"--root={root}", f"--log={tmp_path}/log", "--force-not-root,depends,bad-path",
        "--install", deb)
    assert_installed(root / "usr", tmp_path)
