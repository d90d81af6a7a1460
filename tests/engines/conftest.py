"""Real engines load what glyphkiln bakes, with the configs and the code that docs/engines shows.

    ./dev test engines

cases.py has what each engine is given, and browser.py drives Chromium.
"""

import functools
import os
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from support.command import kiln  # noqa: F401

pytest.register_assert_rewrite("browser", "cases")

from browser import Browser  # noqa: E402

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("chromium"))
    yield browser
    browser.close()


@pytest.fixture
def tab(chromium):
    opened = chromium.open_tab()
    yield opened
    opened.close()


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # a later test may get the same port
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def site(kiln):  # noqa: F811
    """Serves the test's folder on loopback, with the drivers and npm's packages in it."""
    for name in ("web", "node_modules"):
        (kiln.dir / name).symlink_to(HERE / name)
    handler = functools.partial(Handler, directory=kiln.dir)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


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
