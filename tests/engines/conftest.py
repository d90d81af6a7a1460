"""Real engines load what glyphkiln bakes, with the configs and the code that docs/engines shows.

    ./dev test engines

cases.py has what each engine is given, and support/browser.py drives Chromium.
"""

import os
import subprocess
from pathlib import Path

import pytest

from support.browser import chromium, serve, tab  # noqa: F401
from support.command import kiln  # noqa: F401

pytest.register_assert_rewrite("cases", "html_preview")

HERE = Path(__file__).parent


@pytest.fixture
def site(kiln):  # noqa: F811
    """Serves the test's folder on loopback, with the drivers and npm's packages in it."""
    for name in ("web", "node_modules"):
        (kiln.dir / name).symlink_to(HERE / name)
    with serve(kiln.dir) as address:
        yield address


@pytest.fixture(scope="session")
def desktop(tmp_path_factory):
    """The environment for a program that opens a window, on an X server of its own."""
    home = str(tmp_path_factory.mktemp("home"))
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = server.stdout.readline().strip()
            assert display, "Xvfb did not start"
            folders = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME",
                       "XDG_RUNTIME_DIR")
            yield {"PATH": os.environ["PATH"], "DISPLAY": f":{display}", "LANG": "en_US.UTF-8",
                   "LIBGL_ALWAYS_SOFTWARE": "1", **dict.fromkeys(folders, home)}
        finally:
            server.terminate()
