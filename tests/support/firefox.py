"""Headless Firefox, driven by its Marionette protocol. It has the calls of browser.py's Tab."""

import json
import os
import socket
import subprocess
import time

from support.browser import TIMEOUT, decode_png

PREFERENCES = {
    "marionette.port": 0,  # any free one, which Firefox then names in its profile
    "network.dns.disabled": True,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "widget.gtk.overlay-scrollbars.enabled": False,
    "general.smoothScroll": False,
}
KEYS = {"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008",
        "Control": "\ue009", "Escape": "\ue00c", "End": "\ue010", "Home": "\ue011",
        "ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}

# What an input method does. Only the browser's own window may do it.
COMPOSE = """
const [drafts, text] = arguments;
const method = Cc['@mozilla.org/text-input-processor;1'].createInstance(Ci.nsITextInputProcessor);
method.beginInputTransactionForTests(window);
return (async () => {
  for (const draft of drafts) {
    method.setPendingCompositionString(draft);
    method.appendClauseToPendingComposition(draft.length, method.ATTR_RAW_CLAUSE);
    method.setCaretInPendingComposition(draft.length);
    method.flushPendingComposition();
    await new Promise((resolve) => window.setTimeout(resolve, 200));
  }
  method.commitCompositionWith(text);
})();
"""
# The window's text is still on its way to the page when COMPOSE returns. A key that is pressed
# then can arrive before it, or be lost, so the page says when it has the text.
EXPECT_TEXT = """void (window.textArrival = new Promise((resolve) =>
  addEventListener('compositionend', () => resolve(), {capture: true, once: true})))"""
UNCAUGHT = """
const found = Services.console.getMessageArray().filter((it) => it instanceof Ci.nsIScriptError &&
  !(it.flags & it.warningFlag) && /^(file|blob):/.test(it.sourceName));
Services.console.reset();
return found.map((it) => it.errorMessage);
"""


class Firefox:
    """The browser with its one tab."""

    def __init__(self, profile):
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        self.process = subprocess.Popen(
            ["firefox-esr", "--headless", "--offline", "--marionette", "--no-remote",
             "--remote-allow-system-access", "--profile", profile],
            env={**os.environ, "HOME": str(profile)}, stdout=subprocess.DEVNULL)
        port = profile / "MarionetteActivePort"
        deadline = time.monotonic() + TIMEOUT
        while not (port.exists() and port.read_text()):
            assert self.process.poll() is None, "Firefox has quit"
            assert time.monotonic() < deadline, "Firefox did not start"
            time.sleep(0.05)
        connection = socket.create_connection(("127.0.0.1", int(port.read_text())), TIMEOUT)
        self.stream = connection.makefile("rwb")
        connection.close()  # the stream keeps it open
        self.receive()
        self.call("WebDriver:NewSession", timeouts={"script": TIMEOUT * 1000})
        # Marionette lets files on disk share one origin, which a user's Firefox does not.
        self.in_window("Services.prefs.clearUserPref('security.fileuri.strict_origin_policy')")

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            assert byte, "Firefox has quit"
            length += byte
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **params):
        message = json.dumps([0, 0, command, params]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result.get("value") if isinstance(result, dict) else result

    def in_window(self, script, *arguments):
        """Runs a script in the browser's own window."""
        self.call("Marionette:SetContext", value="chrome")
        try:
            return self.call("WebDriver:ExecuteScript", script=script, args=arguments)
        finally:
            self.call("Marionette:SetContext", value="content")

    def resize(self, width, height):
        extra = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.call("WebDriver:SetWindowRect", width=width + extra[0], height=height + extra[1])

    def download_to(self, folder):
        self.in_window("Services.prefs.setStringPref('browser.download.dir', arguments[0])",
                       str(folder))

    def visit(self, url):
        self.call("WebDriver:Navigate", url=url)

    def reload(self):
        self.call("WebDriver:Refresh")

    def evaluate(self, expression):
        return self.call("WebDriver:ExecuteScript", script=f"return {expression}", args=[])

    def act(self, kind, actions):
        device = {"type": kind, "id": kind, "actions": actions}
        self.call("WebDriver:PerformActions", actions=[device])

    def drag(self, *points):
        first, *rest = ({"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in points)
        self.act("pointer", [first, {"type": "pointerDown", "button": 0}, *rest,
                             {"type": "pointerUp", "button": 0}])

    def click(self, x, y):
        self.drag((x, y))

    def key(self, key, control=False, shift=False):
        keys = [KEYS.get(name, name) for name in ["Control"] * control + ["Shift"] * shift + [key]]
        self.act("key", [{"type": "keyDown", "value": it} for it in keys] +
                 [{"type": "keyUp", "value": it} for it in reversed(keys)])

    def compose(self, drafts, text):
        self.evaluate(EXPECT_TEXT)
        self.in_window(COMPOSE, drafts, text)
        self.evaluate("window.textArrival")

    def insert(self, text):
        self.compose([], text)

    def give_files(self, selector, paths):
        field = self.evaluate(f"document.querySelector({json.dumps(selector)})")
        self.call("WebDriver:ElementSendKeys", id=next(iter(field.values())),
                  text="\n".join(map(str, paths)))

    def screenshot(self):
        return decode_png(self.call("WebDriver:TakeScreenshot", full=False))

    def errors(self):
        return self.in_window(UNCAUGHT)

    def close(self):
        self.process.terminate()
        self.process.wait(TIMEOUT)
        self.stream.close()
