"""Running Windows programs under Wine."""

import atexit
import fcntl
import functools
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/ports/windows-x86_64"
PROGRAM = BUILD / "src/glyphkiln.exe"
HOME = ROOT / "build/wine"
PREFIX = HOME / "prefix"

SETTINGS = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # With these switched off, Wine offers no download of Mono or Gecko, and makes no menu entries.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    # Wine reads file names and arguments in the locale's encoding.
    "LC_ALL": "C.UTF-8",
    "DISPLAY": "",
    "WAYLAND_DISPLAY": "",
}


@functools.cache
def launcher() -> list[str]:
    """About one start in 3,000 of Debian's Wine ends with status 1, because its heap is at a random
    address and covers a page that it needs. So addresses are fixed, if the system allows that."""
    fixed = ["setarch", "--addr-no-randomize"]
    is_allowed = subprocess.run([*fixed, "true"], stderr=subprocess.DEVNULL).returncode == 0
    return [*fixed, "wine"] if is_allowed else ["wine"]


def run_quietly(*arguments: str, check: bool = True) -> None:
    """What this starts may stay, so it must hold none of our pipes."""
    subprocess.run(arguments, env=os.environ | SETTINGS, cwd=HOME, check=check, timeout=300,
                   stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def stop_server() -> None:
    run_quietly("wineserver", "--kill", check=False)
    run_quietly("wineserver", "--wait")


def start_server() -> None:
    stop_server()
    made = HOME / "prefix.stamp"
    if not (made.exists() and PREFIX.exists()):
        shutil.rmtree(PREFIX, ignore_errors=True)
        PREFIX.mkdir()
    run_quietly("wineserver", "--persistent")
    # The first program also starts Wine's services.
    run_quietly(*launcher(), "wineboot")
    made.touch()


def is_alone(users: int) -> bool:
    try:
        fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def leave(users: int) -> None:
    with open(HOME / "turn.lock", "w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        if is_alone(users):
            stop_server()
        os.close(users)


@functools.cache
def use_server() -> None:
    """Each process that uses Wine shares one lock. The first starts it, and the last stops it."""
    HOME.mkdir(parents=True, exist_ok=True)
    with open(HOME / "turn.lock", "w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        users = os.open(HOME / "users.lock", os.O_CREAT | os.O_RDWR)
        atexit.register(leave, users)
        if is_alone(users):
            start_server()
        fcntl.flock(users, fcntl.LOCK_SH)


def wrapper(program: Path, folder: Path) -> Path:
    """Writes a script in `folder` that runs a Windows program."""
    use_server()
    settings = " ".join(f"{name}={shlex.quote(value)}" for name, value in SETTINGS.items())
    folder.mkdir(parents=True, exist_ok=True)
    script = folder / program.stem
    start = shlex.join([*launcher(), str(program)])
    script.write_text(f'#!/bin/sh\n{settings} exec {start} "$@"\n')
    script.chmod(0o755)
    return script


def command(folder: Path) -> Path:
    """Writes a script in `folder` that runs glyphkiln.exe, for `Kiln(dir, command)`."""
    if not PROGRAM.exists():
        raise FileNotFoundError(f"{PROGRAM}; run ./dev release --for-tests windows-x86_64")
    return wrapper(PROGRAM, folder)


def compile_c(source: Path, folder: Path, *options: str) -> Path:
    """Builds a Windows program in `folder`, with the compiler that built glyphkiln.exe."""
    compilers = json.loads((BUILD / "meson-info/intro-compilers.json").read_text("utf-8"))
    program = folder / f"{source.stem}.exe"
    # In a folder above its own, zig would take minutes to build its C library again.
    subprocess.run([*compilers["host"]["c"]["exelist"], "-O2", "-s", "-fno-sanitize=undefined",
                    "-Wall", "-Werror", source, *options, "-o", program],
                   cwd=folder, check=True)
    return program


def windows_path(path: Path) -> str:
    """Wine shows the root folder as drive Z."""
    return "Z:" + str(path).replace("/", "\\")
