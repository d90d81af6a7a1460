"""Works the file that `output.preview` writes, opened from disk in Chromium."""

import json

import numpy as np
from PIL import Image

from cases import assert_same_pixels, preview
from support.browser import Document

DARK, LIGHT, ALARM = (0x24, 0x27, 0x2E), (0xE4, 0xE0, 0xD8), (0xFF, 0x4D, 0x67)
CHOSEN = (0xFF, 0x94, 0x57)
MARGIN = 16  # around each picture


class Page(Document):
    """Bakes an atlas, opens its preview, and works it as a user would."""

    def __init__(self, kiln, tab, name="font", **keys):
        self.tab = tab
        self.kiln = kiln
        self.name = name
        self.path = kiln.dir / "out" / f"{name}.html"
        self.bake(**keys)
        self.open()

    def bake(self, **keys):
        output = {"preview": True, "formats": ["xml", *(["frames"] if "images" in keys else [])]}
        self.kiln.run("build", self.kiln.config(name=self.name, output=output, **keys))
        self.atlas = self.kiln.atlas(f"{self.name}.xml")

    def open(self):
        self.tab.visit(self.path.as_uri())
        self.settle()

    def settle(self):
        self.tab.evaluate("""(async () => {
            await new Promise(requestAnimationFrame);
            do await new Promise(requestAnimationFrame);
            while (document.body.getAttribute('aria-busy') === 'true');
        })()""")

    def text(self, selector):
        return self.on(selector, "it.hidden ? null : it.textContent")

    def rows(self, selector):
        terms = self.on(selector, "[...it.querySelectorAll('dt, dd')].map((d) => d.textContent)")
        return dict(zip(terms[::2], terms[1::2]))

    def keys(self, *keys):
        for key in keys:
            self.tab.key(key)
        self.settle()

    def type(self, text, selector="#text"):
        self.on(selector, "{ it.focus(); it.select(); }")
        self.tab.call("Input.insertText", text=text)
        self.settle()

    def choose(self, selector, value):
        self.on(selector, f"{{ it.value = {json.dumps(value)}; "
                          "it.dispatchEvent(new Event('input')); }")
        self.settle()

    def press(self, selector):
        self.on(selector, "it.scrollIntoView({block: 'nearest'})")
        x, y, width, height = self.box(selector)
        self.tab.click(x + width / 2, y + height / 2)
        self.settle()

    def at(self, view, x, y):
        """Where a point of a view's picture is on the screen."""
        left, top, _, _ = self.box(f"{view} > div")
        return left + MARGIN + x, top + MARGIN + y

    def picture(self, view):
        """A canvas that drew a file from disk cannot be read, but the screen can."""
        x, y, width, height = self.box(f"{view} canvas")
        return self.tab.screenshot()[y:y + height, x:x + width]

    def shows(self, view, color):
        return (self.picture(view) == color).all(axis=2).any()


def assert_draws(page, kiln, text, scale=1, flags=(), tolerance=2):
    page.type(text)
    expected = preview(kiln, "out/font.xml", text, scale, flags, background=DARK)
    # The preview's own picture starts at its leftmost and topmost ink, as the view's does.
    inner = np.asarray(Image.open(kiln.dir / "expected.png").convert("RGB"))
    height, width, _ = inner.shape
    drawn = page.picture("#text-view")[MARGIN:MARGIN + height, MARGIN:MARGIN + width]
    assert_same_pixels(drawn, inner, kiln.dir, tolerance)
    assert page.text("#extent").startswith(f"{expected.width // scale:,} ×")
    assert not page.tab.errors()
