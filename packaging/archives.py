"""Writes archives whose bytes depend only on the names and contents of their files."""

import gzip
import io
import stat
import tarfile
import time
import zipfile
from dataclasses import dataclass

from common import FIXED_TIME


@dataclass(frozen=True, order=True)
class Member:
    name: str
    content: bytes
    is_program: bool = False

    def mode(self) -> int:
        return 0o755 if self.is_program else 0o644


def tar_gz(folder: str, members: list[Member]) -> bytes:
    output = io.BytesIO()
    with tarfile.open(fileobj=output, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for member in sorted(members):
            entry = tarfile.TarInfo(f"{folder}/{member.name}")
            entry.size = len(member.content)
            entry.mode = member.mode()
            entry.mtime = FIXED_TIME
            archive.addfile(entry, io.BytesIO(member.content))
    return gzip.compress(output.getvalue(), mtime=FIXED_TIME)


def zip_file(folder: str, members: list[Member]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for member in sorted(members):
            entry = zipfile.ZipInfo(f"{folder}/{member.name}", time.gmtime(FIXED_TIME)[:6])
            entry.external_attr = (stat.S_IFREG | member.mode()) << 16
            archive.writestr(entry, member.content, zipfile.ZIP_DEFLATED, 9)
    return output.getvalue()
