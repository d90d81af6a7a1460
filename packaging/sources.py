"""Decides which source package a build uses: the pinned one, or for tests the one that is served.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from common import CACHE, Failure, say, sha256
from mirror import Mirror, NotServed, pinned_files
from pins import Pin

RENEW = "./dev release --renew-pins"


@dataclass(frozen=True)
class Source:
    pin: Pin  # with the version and the checksum of what was downloaded
    file: Path  # the one with that checksum; the package's other files are beside it


def download(pin: Pin, version: str, mirror: Mirror) -> Source:
    file = mirror.download(pin.package, version, CACHE / "downloads" / pin.name, pin.only_upstream)
    return Source(replace(pin, version=version, sha256=sha256(file)), file)


def newest(pin: Pin, mirror: Mirror) -> Source:
    """A mirror can list a version without serving it, so each is tried."""
    for version in mirror.versions(pin.package):
        try:
            return download(pin, version, mirror)
        except NotServed as reason:
            say(f"{pin.package} {version} is listed, but not served: {reason}")
    raise Failure(f"the mirror serves no version of {pin.package} in {mirror.suite}")


def pinned(pin: Pin, mirror: Mirror) -> Source | str:
    """The pinned source, or why it cannot be had."""
    try:
        source = download(pin, pin.version, mirror)
    except NotServed as reason:
        return f"{pin.package} {pin.version} is pinned, but no longer served ({reason})"
    if source.pin != pin:
        return (f"{pin.package} {pin.version} has the checksum {source.pin.sha256}, "
                f"but its pin says {pin.sha256}")
    return source


def for_release(pin: Pin, mirror: Mirror) -> Source:
    """Always asks the mirror, so that others can build the same release on the same day."""
    source = pinned(pin, mirror)
    if isinstance(source, str):
        raise Failure(f"{source}. Run {RENEW}, and review the change")
    return source


def for_tests(pin: Pin, mirror: Mirror) -> Source:
    """Needs no network once the pinned source is downloaded."""
    for file in (CACHE / "downloads" / pin.name).glob(pinned_files(pin.only_upstream)):
        if sha256(file) == pin.sha256:
            return Source(pin, file)
    source = pinned(pin, mirror)
    if isinstance(source, Source):
        return source
    served = newest(pin, mirror)
    say(f"warning: {source}. The tests use the served {served.pin.version}; a release needs "
        f"{RENEW}")
    return served
