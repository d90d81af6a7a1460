"""Headless Chromium, driven by its DevTools protocol over a pair of pipes, and a server."""

import base64
import functools
import io
import itertools
import json
import os
import select
import subprocess
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from PIL import Image

TIMEOUT = 120  # seconds of silence
FLAGS = [
    "--headless", "--remote-debugging-pipe", "--no-first-run", "--disable-sync", "--disable-quic",
    "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--force-color-profile=srgb",
    "--disable-gpu", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
]
KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36,
             "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


def decode_png(encoded):
    """The RGB pixels of a PNG file in base64, or in a data URL."""
    data = base64.b64decode(encoded.split(",")[-1])
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))


class Browser:
    def __init__(self, profile, flags=()):
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []  # it refuses root otherwise
        # Chromium reads commands from descriptor 3 and answers on 4.
        shell = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >&2', "sh"]
        self.process = subprocess.Popen(
            [*shell, *FLAGS, *flags, *sandbox, f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.ids = itertools.count(1)
        self.unread = bytearray()
        self.events = []

    def receive(self):
        while (end := self.unread.find(0)) < 0:
            assert select.select([self.process.stdout], [], [], TIMEOUT)[0], "Chromium is silent"
            chunk = self.process.stdout.read(1 << 20)
            assert chunk, "Chromium has quit"
            self.unread += chunk
        message = json.loads(self.unread[:end])
        del self.unread[:end + 1]
        if "id" not in message:
            self.events.append(message)
        return message

    def call(self, method, session=None, **params):
        command = {"id": next(self.ids), "method": method, "params": params}
        if session:
            command["sessionId"] = session
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        while (answer := self.receive()).get("id") != command["id"]:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def open_tab(self, context=None):
        """Tabs of one `context`, from new_context, share their storage with no others."""
        return Tab(self, {"browserContextId": context} if context else {})

    def new_context(self):
        return self.call("Target.createBrowserContext")["browserContextId"]

    def close(self):
        self.process.stdin.close()  # Chromium quits when its commands end
        try:
            self.process.wait(TIMEOUT)
        finally:
            self.process.kill()
            self.process.stdout.close()


class Tab:
    def __init__(self, browser, context):
        self.browser = browser
        self.context = context
        self.target = browser.call("Target.createTarget", url="about:blank", **context)["targetId"]
        attached = browser.call("Target.attachToTarget", targetId=self.target, flatten=True)
        self.session = attached["sessionId"]
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")
        self.resize(1280, 1400)

    def call(self, method, **params):
        return self.browser.call(method, self.session, **params)

    def events(self, method):
        return [event["params"] for event in self.browser.events
                if (event.get("sessionId"), event["method"]) == (self.session, method)]

    def resize(self, width, height, density=1):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=density, mobile=False)

    def visit(self, url):
        self.call("Page.setLifecycleEventsEnabled", enabled=True)
        loader = self.call("Page.navigate", url=url)["loaderId"]
        while not any((event["loaderId"], event["name"]) == (loader, "load")
                      for event in self.events("Page.lifecycleEvent")):
            self.browser.receive()

    def loading(self, method, **params):
        """Calls what loads a page, and waits until it shows."""
        seen = len(self.events("Page.frameNavigated"))
        self.call(method, **params)
        while len(self.events("Page.frameNavigated")) == seen:
            self.browser.receive()
        self.evaluate("""document.readyState === 'complete' ||
            new Promise((resolve) => addEventListener('load', resolve))""")

    def reload(self):
        self.loading("Page.reload")

    def back(self):
        history = self.call("Page.getNavigationHistory")
        before = history["entries"][history["currentIndex"] - 1]
        self.loading("Page.navigateToHistoryEntry", entryId=before["id"])

    def evaluate(self, expression):
        """The value of JavaScript, once it has settled if it is a promise."""
        answer = self.call("Runtime.evaluate", expression=expression, awaitPromise=True,
                           returnByValue=True)
        assert "exceptionDetails" not in answer, answer["exceptionDetails"]
        return answer["result"].get("value")

    def point(self, x, y):
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def drag(self, *points):
        self.point(*points[0])
        moves = [("mouseMoved", point) for point in points[1:]]
        for kind, (x, y) in [("mousePressed", points[0]), *moves, ("mouseReleased", points[-1])]:
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1,
                      buttons=int(kind != "mouseReleased"))

    def click(self, x, y):
        self.drag((x, y))

    def wheel(self, x, y, down):
        self.call("Input.dispatchMouseEvent", type="mouseWheel", x=x, y=y, deltaX=0, deltaY=down)

    def tap(self, x, y):
        self.call("Emulation.setTouchEmulationEnabled", enabled=True)
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def key(self, key, control=False, shift=False):
        """Presses a key of KEY_CODES, or a letter."""
        event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key) or ord(key.upper()),
                 "modifiers": 2 * control + 8 * shift}
        text = {"Enter": "\r", " ": " "}.get(key, "")
        self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
        self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def insert(self, text):
        self.call("Input.insertText", text=text)

    def compose(self, drafts, text):
        """Types as an input method does: some drafts, and then the text in their place."""
        for draft in drafts:
            self.call("Input.imeSetComposition", text=draft, selectionStart=len(draft),
                      selectionEnd=len(draft))
            self.evaluate("new Promise((resolve) => setTimeout(resolve, 200))")
        self.insert(text)

    def give_files(self, selector, paths):
        field = self.call("Runtime.evaluate", expression=f"document.querySelector('{selector}')")
        self.call("DOM.setFileInputFiles", objectId=field["result"]["objectId"],
                  files=[str(path) for path in paths])

    def drop(self, x, y, paths):
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.call("Input.dispatchDragEvent", type=kind, x=x, y=y, data=data)

    def download_to(self, folder):
        self.browser.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder),
                          **self.context)

    def screenshot(self):
        return decode_png(self.call("Page.captureScreenshot")["data"])

    def errors(self):
        """Uncaught exceptions, and what the browser itself complained of."""
        thrown = [event["exceptionDetails"] for event in self.events("Runtime.exceptionThrown")]
        logged = [event["entry"] for event in self.events("Log.entryAdded")]
        return thrown + [entry for entry in logged if entry["level"] == "error"]

    def close(self):
        self.browser.call("Target.closeTarget", targetId=self.target)
        self.browser.events.clear()


class Document:
    """Reads the elements of the page that `tab` shows."""

    tab = None

    def on(self, selector, code):
        element = f"document.querySelector({json.dumps(selector)})"
        return self.tab.evaluate(f"((it) => {code})({element})")

    def texts(self, selector):
        return self.tab.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((it) => it.textContent)")

    def box(self, selector):
        box = self.on(selector, "it.getBoundingClientRect().toJSON()")
        return [int(box[side] + 0.5) for side in ("left", "top", "width", "height")]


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


@contextmanager
def serve(folder):
    """Serves a folder on loopback, and gives its address."""
    handler = functools.partial(Handler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
