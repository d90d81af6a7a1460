"""Reads and writes pins.json: which Debian source package each library comes from."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from common import PACKAGING

FILE = PACKAGING / "pins.json"


@dataclass(frozen=True)
class Pin:
    name: str  # its folder in libraries/
    package: str
    licenses: list[str]  # files in its source
    version: str = ""
    sha256: str = ""  # of the .dsc file, which holds the checksums of the package's other files
    systems: list[str] = field(default_factory=list)  # none means all
    suite: str = ""  # another Debian release than the rest come from
    # Only the makers' archive is taken, with no patches of Debian's. The checksum is the archive's.
    only_upstream: bool = False
    ships_source: bool = False  # its licence asks that its source goes with the programs

    def is_for(self, system: str) -> bool:
        return not self.systems or system in self.systems

    def upstream_version(self) -> str:
        """1:1.2.13.dfsg-1 gives 1.2.13."""
        return re.split(r"\.?[^\d.]", self.version.split(":")[-1])[0]


@dataclass(frozen=True)
class Pins:
    suite: str  # the Debian release
    libraries: list[Pin]  # each after those that it calls


def read(path: Path = FILE) -> Pins:
    content = json.loads(path.read_text("utf-8"))
    return Pins(content["suite"], [Pin(**entry) for entry in content["libraries"]])


def write(pins: Pins, path: Path = FILE) -> None:
    entries = [{key: value for key, value in asdict(pin).items() if value}
               for pin in pins.libraries]
    content = {"suite": pins.suite, "libraries": entries}
    path.write_text(json.dumps(content, indent=2) + "\n", "utf-8")
