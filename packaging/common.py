"""What every step of a release uses: folders, messages, checksums and running programs."""

import fcntl
import hashlib
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
# The tools, the libraries' sources and the built libraries. Several checkouts can share it.
CACHE = Path(os.environ.get("GLYPHKILN_CACHE") or ROOT / "build/packaging").resolve()

# Settings that would bring this system's headers, libraries or flags into a build.
BUILD_SETTINGS = {
    "CFLAGS", "CPPFLAGS", "CXXFLAGS", "LDFLAGS", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH", "PKG_CONFIG_PATH", "PKG_CONFIG_SYSROOT_DIR", "DESTDIR",
}
# The time of everything in a release, the Windows programs' headers included: 2000-01-01.
FIXED_TIME = 946684800
FIXED_SETTINGS = {"LC_ALL": "C.UTF-8", "SOURCE_DATE_EPOCH": str(FIXED_TIME)}


class Failure(Exception):
    """Stops the work. The message says why, and what to do."""


def say(message: str) -> None:
    print(f"release: {message}", file=sys.stderr, flush=True)


def run(*command: str | Path, folder: Path | None = None) -> str:
    """Returns the command's standard output. A failure carries all that it printed."""
    environment = {name: value for name, value in os.environ.items() if name not in BUILD_SETTINGS}
    try:
        result = subprocess.run(
            command, cwd=folder, env=environment | FIXED_SETTINGS, stdin=subprocess.DEVNULL,
            capture_output=True, encoding="utf-8", errors="replace",
        )
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
    if result.returncode != 0:
        raise Failure(f"{Path(command[0]).name} failed:\n{result.stdout}{result.stderr}".rstrip())
    return result.stdout


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def fingerprint(files: Iterable[Path], *words: str) -> str:
    """A text that changes when a word, a file's name or a file's content changes."""
    return "\n".join([*words, *(f"{path.name} {sha256(path)}" for path in files)])


def holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_text("utf-8") == text


def write_if_changed(path: Path, text: str) -> None:
    """Keeps the time of an unchanged file, so that nothing is built again because of it."""
    if not holds(path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lets one process at a time work in the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"waiting for another build that uses {folder}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
