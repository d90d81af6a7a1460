"""The release script: pins, tools and archives. Real apt reads a small mirror in a local folder."""

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

from support.paths import ROOT

needs_apt = pytest.mark.skipif(
    not (shutil.which("apt-get") and shutil.which("dpkg-source")), reason="it needs apt and dpkg"
)

# Stands in for the compiler's part of a build: a program is the text of the library's source.
BUILD_WITHOUT_COMPILER = """
import json, sys, libraries, licenses, programs, release, studio, toolchain

def build_program(target, toolchain):
    program = programs.built(target, target.program)
    project = programs.build_folder(target) / "meson-info/intro-projectinfo.json"
    for path in program, project:
        path.parent.mkdir(parents=True, exist_ok=True)
    project.write_text(json.dumps({"version": "7.8.9"}))
    for name in target.program, programs.DLL, programs.IMPORT_LIBRARY:
        program.with_name(name).write_text((libraries.PROJECT / "tiny/source/code").read_text())
    return program

programs.build = build_program
studio.build = lambda program, notices: (studio.FILE_NAME, b"".join(it.content for it in notices))
libraries.build = lambda *arguments: None
toolchain.Toolchain.find = lambda: toolchain.Toolchain(None, None)
toolchain.Toolchain.zig_library_folder = lambda self: None
licenses.EVERY_RUNTIME = {}
licenses.RUNTIMES = dict.fromkeys(licenses.RUNTIMES, {})
sys.exit(release.main())
"""


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


class Checkout:
    """A copy of packaging/ whose one library, tiny, comes from a mirror of our own."""

    def __init__(self, folder):
        self.root, self.mirror, self.apt = folder / "checkout", folder / "mirror", folder / "apt"
        self.packaging, self.dist = self.root / "packaging", self.root / "build/dist"
        for name in "packaging", "include", "docs":
            shutil.copytree(ROOT / name, self.root / name)
        shutil.copy(ROOT / "LICENSE", self.root)
        (self.packaging / "libraries/tiny").mkdir()
        self.index = self.mirror / "dists/bookworm/main/source/Sources"
        self.index.parent.mkdir(parents=True)
        (self.apt / "sources.list.d").mkdir(parents=True)
        (self.apt / "apt.conf.d").mkdir()
        (self.apt / "sources.list").write_text(
            f"deb [arch=amd64 trusted=yes] copy:{self.mirror} bookworm main # ours\n"
            f"deb copy:{folder}/another-vendor nodistro main\n"
        )
        (self.apt / "config").write_text(f'Dir::Etc "{self.apt}";\n')
        self.environment = {**os.environ, "APT_CONFIG": str(self.apt / "config")}
        self.environment.pop("GLYPHKILN_CACHE", None)

    def serve(self, version, code=None):
        """Adds a version to the mirror, and returns its checksum."""
        tarball, dsc = (self.mirror / f"tiny_{version}.{end}" for end in ("tar.gz", "dsc"))
        files = {"code": code or f"tiny {version}", "COPYING": "Use it.", "debian/copyright": "Us."}
        with tarfile.open(tarball, "w:gz") as archive:
            for name, text in files.items():
                entry = tarfile.TarInfo(f"tiny/{name}")
                entry.size = len(text)
                archive.addfile(entry, io.BytesIO(text.encode()))

        def fields(*paths):
            sums = "".join(f" {sha256(path)} {path.stat().st_size} {path.name}\n" for path in paths)
            return f"Format: 3.0 (native)\nVersion: {version}\nChecksums-Sha256:\n{sums}"

        md5 = hashlib.md5(tarball.read_bytes()).hexdigest()
        old_sums = f"Files:\n {md5} {tarball.stat().st_size} {tarball.name}\n"
        dsc.write_text("Source: tiny\n" + fields(tarball) + old_sums)
        with self.index.open("a") as index:
            index.write(f"Package: tiny\nBinary: tiny\nDirectory: .\n{fields(dsc, tarball)}\n")
        return sha256(dsc)

    def lose_files(self, version):
        """The version stays in the mirror's list."""
        (self.mirror / f"tiny_{version}.dsc").unlink()

    def pin(self, version, checksum):
        pin = dict(name="tiny", package="tiny", licenses=["COPYING"], version=version,
                   sha256=checksum)
        pins = {"suite": "bookworm", "libraries": [pin]}
        (self.packaging / "pins.json").write_text(json.dumps(pins))

    def python(self, *arguments, status=0):
        result = subprocess.run([sys.executable, *arguments], cwd=self.packaging,
                                env=self.environment, capture_output=True, text=True)
        assert result.returncode == status, result.stderr
        assert "Traceback" not in result.stderr
        return result

    def release(self, *arguments, status=0):
        return self.python("-c", BUILD_WITHOUT_COMPILER, *arguments, status=status)

    def program_for_tests(self):
        result = self.release("--for-tests", "linux-x86_64")
        assert not self.dist.exists()
        return (self.root / result.stdout.strip()).read_text(), result.stderr

    def put_only_these_on_path(self, **scripts):
        folder = self.root / "bin"
        folder.mkdir()
        for name, script in scripts.items():
            (folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / name).chmod(0o755)
        self.environment["PATH"] = str(folder)
        return folder


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


@needs_apt
@pytest.mark.parametrize("fault", ["not listed", "files lost", "wrong checksum"])
@pytest.mark.slow
def test_a_pin_that_fails_stops_a_release_and_warns_the_tests(checkout, fault):
    checkout.serve("1.10")
    checkout.pin("1.9", "0" * 64 if fault == "not listed" else checkout.serve("1.9"))
    reason = "tiny 1.9 is pinned, but no longer served"
    if fault == "files lost":
        checkout.lose_files("1.9")
    if fault == "wrong checksum":
        checkout.pin("1.9", "0" * 64)
        reason = f"tiny 1.9 has the checksum {sha256(checkout.mirror / 'tiny_1.9.dsc')}"

    error = checkout.release("linux-x86_64", status=1).stderr
    assert f"error: {reason}" in error and "./dev release --renew-pins" in error
    assert not checkout.dist.exists()

    program, messages = checkout.program_for_tests()
    assert program == "tiny 1.10"
    assert f"warning: {reason}" in messages and "use the served 1.10" in messages


@needs_apt
def test_a_downloaded_pin_serves_the_tests_but_a_release_asks_again(checkout):
    checkout.pin("1.9", checkout.serve("1.9"))
    checkout.serve("1.10")
    assert checkout.program_for_tests()[0] == "tiny 1.9"
    checkout.lose_files("1.9")
    program, messages = checkout.program_for_tests()
    assert program == "tiny 1.9" and "warning" not in messages
    assert "no longer served" in checkout.release("linux-x86_64", status=1).stderr


@needs_apt
def test_renewing_pins_the_newest_version_that_is_served(checkout):
    checkout.pin("1.9", checkout.serve("1.9"))
    checksum = checkout.serve("1.10")
    checkout.serve("1.11")
    checkout.lose_files("1.11")
    assert "1.11 is listed, but not served" in checkout.release("--renew-pins").stderr
    [pin] = json.loads((checkout.packaging / "pins.json").read_text())["libraries"]
    assert (pin["version"], pin["sha256"], pin["licenses"]) == ("1.10", checksum, ["COPYING"])


@needs_apt
def test_the_mirror_is_found_in_a_sources_file_unless_it_is_disabled(checkout):
    checkout.pin("1.9", checkout.serve("1.9"))
    (checkout.apt / "sources.list").unlink()
    sources = checkout.apt / "sources.list.d/debian.sources"
    entry = f"Types: deb\n# A note\nURIs: copy:{checkout.mirror}\nSuites: stable\n"
    entry += "Components: contrib\n main\nTrusted: yes\n"
    sources.write_text(entry + "Enabled: no\n")
    assert "apt has no Debian mirror" in checkout.release("npm", status=1).stderr
    sources.write_text(entry)
    assert checkout.program_for_tests()[0] == "tiny 1.9"


@needs_apt
def test_each_file_holds_its_program_and_licences_and_is_the_same_every_time(checkout):
    checkout.pin("1.9", checkout.serve("1.9"))
    checkout.release()
    first = {path.name: path.read_bytes() for path in checkout.dist.iterdir()}
    subprocess.run(["sha256sum", "--check", "--quiet", "SHA256SUMS"], cwd=checkout.dist, check=True)
    unix = [f"glyphkiln-7.8.9-{name}" for name in ("linux-arm64", "linux-x86_64", "macos-arm64")]
    windows = "glyphkiln-7.8.9-windows-x86_64"
    names = [*(f"{name}.tar.gz" for name in unix), f"{windows}.zip", "glyphkiln-7.8.9.tgz",
             "glyphkiln-studio.html"]
    assert b"Use it." in first["glyphkiln-studio.html"]
    assert first["SHA256SUMS"].decode().split()[1::2] == names

    for name in unix:
        with tarfile.open(checkout.dist / f"{name}.tar.gz") as archive:
            assert archive.getmember(f"{name}/glyphkiln").mode == 0o755
            assert {(entry.mtime, entry.uid, entry.uname) for entry in archive} == {
                (946684800, 0, "")
            }
            assert b"Use it." in archive.extractfile(f"{name}/licenses/tiny.txt").read()
    with zipfile.ZipFile(checkout.dist / f"{windows}.zip") as archive:
        assert {name.removeprefix(f"{windows}/") for name in archive.namelist()} >= {
            "glyphkiln.exe", "lib/glyphkiln.dll", "lib/glyphkiln.lib",
            "include/glyphkiln/glyphkiln.h", "LICENSE", "licenses/tiny.txt",
        }
        assert {entry.date_time for entry in archive.infolist()} == {(2000, 1, 1, 0, 0, 0)}
    with tarfile.open(checkout.dist / "glyphkiln-7.8.9.tgz") as archive:
        assert json.load(archive.extractfile("package/package.json"))["version"] == "7.8.9"
        assert {"package/glyphkiln.wasm", "package/licenses/tiny.txt"} <= set(archive.getnames())

    shutil.rmtree(checkout.root / "build")
    checkout.release()
    assert {path.name: path.read_bytes() for path in checkout.dist.iterdir()} == first


@needs_apt
def test_a_program_above_6_mb_is_refused(checkout):
    checkout.pin("1.9", checkout.serve("1.9", code="x" * 6_000_001))
    assert "at most 6,000,000" in checkout.release("linux-arm64", status=1).stderr
    assert not checkout.dist.exists()


@needs_apt
def test_a_program_that_holds_a_build_path_is_refused(checkout):
    checkout.pin("1.9", checkout.serve("1.9", code=f"\0{checkout.root}/src/main.c"))
    assert f"holds the path {checkout.root}" in checkout.release("linux-arm64", status=1).stderr


def test_an_unknown_target_is_refused_with_the_known_ones(checkout):
    error = checkout.python("release.py", "linux-x86_64", "amiga", status=1).stderr
    assert "no such target: amiga; there are: linux-x86_64, linux-arm64, macos-arm64" in error
    assert not (checkout.root / "build").exists()


@pytest.mark.parametrize("scripts", [{}, {"zig": "echo 0.14.1"}, {"zig": "echo 0.16.0"}])
def test_without_a_suitable_zig_or_an_installer_it_says_what_to_get(checkout, scripts):
    checkout.put_only_these_on_path(**scripts)
    error = checkout.python("release.py", status=1).stderr
    assert "needs zig 0.15.2" in error and "micromamba or conda" in error


def test_a_suitable_tool_on_path_is_used(checkout):
    folder = checkout.put_only_these_on_path(meson="echo 1.12.3", micromamba="exit 1")
    assert checkout.python("tools.py", "meson").stdout == f"{folder}/meson\n"


@pytest.mark.parametrize("installer", ["micromamba", "conda"])
def test_a_missing_tool_is_installed_under_build_from_conda_forge_only(checkout, installer):
    checkout.put_only_these_on_path(meson="echo 1.0.1", **{installer: 'echo "$@" >asked'})
    program = checkout.python("tools.py", "meson").stdout
    assert program == f"{checkout.root}/build/packaging/tools/meson/bin/meson\n"
    asked = (checkout.packaging / "asked").read_text()
    assert "--override-channels --channel conda-forge meson>=" in asked


def test_the_docs_list_the_pinned_versions():
    pins = json.loads((ROOT / "packaging/pins.json").read_text())["libraries"]
    page = (ROOT / "docs/releases.md").read_text("utf-8")
    rows = re.findall(r"^\| \w[^|]* \| `(\S+)` \| `(\d\S+)` \|", page, re.M)
    assert sorted(rows) == sorted((pin["package"], pin["version"]) for pin in pins)
