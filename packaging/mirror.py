"""Downloads Debian's source packages, with apt state of our own. The system's is not changed."""

import functools
import re
import shutil
import subprocess
from pathlib import Path

import apt_sources
from common import Failure, run, say


class NotServed(Failure):
    """The mirror does not list a version, or lists it and lacks its files."""


def pinned_files(only_upstream: bool) -> str:
    """The pattern of the file whose checksum a pin holds."""
    return "*.orig.tar.*z" if only_upstream else "*.dsc"


class Mirror:
    def __init__(self, suite: str, state: Path) -> None:
        self.suite = suite
        self.state = state

    @functools.cached_property
    def options(self) -> list[str]:
        """apt's options. The first use fetches the lists of packages."""
        if not shutil.which("apt-get"):
            raise Failure("this needs apt-get. Build on Debian, or in a Debian container")
        for folder in "lists/partial", "cache", "empty":
            (self.state / folder).mkdir(parents=True, exist_ok=True)
        (self.state / "sources.list").write_text(apt_sources.source_list(self.suite), "utf-8")
        places = {
            "Dir::Etc::sourcelist": "sources.list", "Dir::Etc::sourceparts": "empty",
            "Dir::State::lists": "lists", "Dir::Cache": "cache",
        }
        options = [f"-o{name}={self.state / place}" for name, place in places.items()]
        say(f"reading the list of {self.suite}'s source packages")
        run("apt-get", *options, "-qq", "--error-on=any", "update")
        return options

    def versions(self, package: str) -> list[str]:
        """The listed versions, newest first."""
        records = run("apt-cache", *self.options, "showsrc", "--only-source", package)
        listed = set(re.findall(r"(?m)^Version: (\S+)", records))
        return sorted(listed, key=functools.cmp_to_key(newer_first))

    def download(self, package: str, version: str, folder: Path, only_upstream: bool) -> Path:
        """Replaces `folder` with the package's files, and returns the one that is pinned."""
        if version not in self.versions(package):
            raise NotServed("the mirror does not list it")
        partial = self.state / "download"
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        try:
            run("apt-get", *self.options, "-qq", "source", "--only-source", "--download-only",
                *(["--tar-only"] if only_upstream else []), f"{package}={version}", folder=partial)
        except Failure as failure:
            errors = re.findall(r"(?m)^E: (.*)", str(failure))
            raise NotServed(errors[0] if errors else str(failure)) from failure
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        return next(partial.rename(folder).glob(pinned_files(only_upstream)))


def newer_first(one: str, other: str) -> int:
    is_newer = subprocess.run(["dpkg", "--compare-versions", one, "gt", other]).returncode == 0
    return -1 if is_newer else 1
