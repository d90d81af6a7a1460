"""Running the command in a folder of its own."""

import functools
import os
import re
import resource
import subprocess
from pathlib import Path

import pytest
import yaml

from support.atlas import read_atlas
from support.paths import NOTO_SANS, ROOT

GLYPHKILN = Path(os.environ.get("GLYPHKILN", ROOT / "build/release/src/glyphkiln")).resolve()
SANITIZER_REPORT = re.compile(r"(ERROR|WARNING|SUMMARY): \w+Sanitizer|: runtime error: ")


@functools.cache
def is_sanitized():
    """Whether the command was built with a sanitizer that reserves terabytes of addresses."""
    return re.search(rb"__[at]san_init", GLYPHKILN.read_bytes()) is not None


class ConfigDumper(yaml.SafeDumper):
    """Writes paths as text, and repeats a value rather than anchoring it."""

    def ignore_aliases(self, data):
        return True


ConfigDumper.add_multi_representer(Path, lambda dumper, path: dumper.represent_str(str(path)))


class Kiln:
    """The command, working in `dir`."""

    def __init__(self, folder, command=GLYPHKILN):
        self.dir = folder
        self.command = command

    def write(self, name, content):
        """Writes text as UTF-8, or bytes, and returns the path."""
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def config(self, text=None, *, file="font.yaml", **keys):
        """Writes a config from its text, or else from keys, and returns its name.

        `fonts` defaults to Noto Sans and `size` to 32. A key set to None is left out.
        """
        if text is None:
            defaults = {"fonts": [NOTO_SANS], "size": None if "fit" in keys else 32}
            keys = {key: value for key, value in {**defaults, **keys}.items() if value is not None}
            text = yaml.dump(keys, Dumper=ConfigDumper, allow_unicode=True, sort_keys=False)
        self.write(file, text)
        return file

    def run(self, *arguments, status=0, stdin=b"", env=None, timeout=120, memory_mib=None):
        """Runs the command, and returns a CompletedProcess whose output is text.

        A signal or a sanitizer's report fails the test, as does an exit status other than
        `status` (None takes any). `memory_mib` caps the data segment where no sanitizer is in
        the way.
        """
        def cap_memory():
            resource.setrlimit(resource.RLIMIT_DATA, (memory_mib << 20, memory_mib << 20))

        result = subprocess.run(
            [self.command, *map(str, arguments)],
            cwd=self.dir,
            env={**os.environ, **(env or {})},
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            timeout=timeout,
            preexec_fn=cap_memory if memory_mib and not is_sanitized() else None,
        )
        result.stdout = result.stdout.decode(errors="surrogateescape")
        result.stderr = result.stderr.decode(errors="surrogateescape")
        assert not SANITIZER_REPORT.search(result.stderr), result.stderr
        assert 0 <= result.returncode <= 3, result.stderr
        assert status in (None, result.returncode), result.stderr
        return result

    def atlas(self, descriptor="font.fnt"):
        """Reads a descriptor in out/, and checks the invariants of any atlas."""
        atlas = read_atlas(self.dir / "out" / descriptor)
        atlas.check()
        return atlas

    def bake(self, text=None, **keys):
        """Builds a config of one atlas named "font", and returns that atlas."""
        self.run("build", self.config(text, **keys))
        return self.atlas()

    def refuse(self, text=None, **keys):
        """Builds a config that must be refused as bad input, and returns the diagnostics."""
        return self.run("build", self.config(text, **keys), status=2).stderr


@pytest.fixture
def kiln(tmp_path):
    return Kiln(tmp_path)
