"""The systems that a release is built for. Each program has a Meson cross file, cross/NAME.ini."""

from dataclasses import dataclass, replace

from common import Failure


@dataclass(frozen=True)
class Target:
    name: str
    system: str  # as Meson's host_machine.system()
    program: str

    def for_program(self) -> "Target":
        """The target that builds its program. The studio holds that of the npm package."""
        return replace(self, name="npm") if self.name == "studio" else self


TARGETS = [
    Target("linux-x86_64", "linux", "glyphkiln"),
    Target("linux-arm64", "linux", "glyphkiln"),
    Target("macos-arm64", "darwin", "glyphkiln"),
    Target("windows-x86_64", "windows", "glyphkiln.exe"),
    Target("npm", "wasi", "glyphkiln.wasm"),
    Target("studio", "wasi", "glyphkiln.wasm"),
]


def choose(names: list[str]) -> list[Target]:
    """No names mean every target."""
    known = [target.name for target in TARGETS]
    for name in names:
        if name not in known:
            raise Failure(f"no such target: {name}; there are: {', '.join(known)}")
    return [target for target in TARGETS if not names or target.name in names]
