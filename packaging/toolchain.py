"""Sets up and runs Meson builds that compile with zig."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import tools
from common import CACHE, PACKAGING, files_in, fingerprint, holds, run, write_if_changed
from targets import Target


def prefix(target: Target) -> Path:
    """Where the target's libraries are installed."""
    return CACHE / target.name / "prefix"


@dataclass(frozen=True)
class Toolchain:
    zig: Path
    meson: Path

    @staticmethod
    def find() -> "Toolchain":
        return Toolchain(tools.find(tools.ZIG), tools.find(tools.MESON))

    def zig_library_folder(self) -> Path:
        """The sources of the C libraries that zig links in. It prints a relative path if it can."""
        settings = run(self.zig, "env", folder=Path("/"))
        return Path("/", re.findall(r'lib_dir = "(.*)"', settings)[0])

    def cross_files(self, target: Target) -> list[Path]:
        """Copies in the cache, so that its builds depend on no checkout."""
        cross = CACHE / "cross"
        for path in files_in(PACKAGING / "cross"):
            write_if_changed(cross / path.name, path.read_text("utf-8"))
        paths = {"zig": self.zig, "cross_folder": cross, "libraries": prefix(target)}
        constants = CACHE / target.name / "paths.ini"
        lines = [f"{name} = '{path}'\n" for name, path in paths.items()]
        write_if_changed(constants, "".join(["[constants]\n", *lines]))
        return [constants, cross / f"{target.name}.ini", cross / "common.ini"]

    def set_up(self, target: Target, source: Path, folder: Path, *options: str) -> None:
        """Starts the folder afresh after a change that Meson would miss or refuse."""
        cross_files = self.cross_files(target)
        versions = tools.ZIG.version(self.zig), tools.MESON.version(self.meson)
        read_once = [*cross_files, *source.glob("meson_options.txt")]
        setup = fingerprint(read_once, str(source), str(self.meson), *versions)
        setup_stamp, options_stamp = folder / "setup.stamp", folder / "options.stamp"
        if not holds(setup_stamp, setup):
            shutil.rmtree(folder, ignore_errors=True)
        if not holds(options_stamp, repr(options)):
            run(self.meson, "setup", "--reconfigure", folder, source, *options,
                *(f"--cross-file={path}" for path in cross_files))
            write_if_changed(setup_stamp, setup)
            write_if_changed(options_stamp, repr(options))
