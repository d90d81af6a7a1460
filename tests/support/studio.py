"""Works the studio as a person would, from disk, in a Tab of browser.py or in Firefox."""

import json
import shutil
import time
import zipfile

from support.browser import TIMEOUT, Document
from support.paths import PORTS

STUDIO = PORTS / "studio/glyphkiln-studio.html"  # from `./dev release --for-tests studio`

IS_IDLE = """document.querySelector('#task')?.textContent === '' &&
    !document.querySelector('[aria-busy=true]')"""
# A browser's own dialog cannot be worked, so it is kept shut, and its files are given another way.
KEEP_DIALOG_SHUT = """addEventListener('click', (event) => {
    if (event.target.type === 'file') event.preventDefault();
})"""


class Studio(Document):
    def __init__(self, tab, folder, size=(1280, 900)):
        self.tab = tab
        self.downloads = folder / "downloads"
        self.downloads.mkdir()
        self.path = folder / STUDIO.name  # Firefox keeps the storage of each path apart
        shutil.copy(STUDIO, self.path)
        tab.resize(*size)
        tab.download_to(self.downloads)
        self.open()

    def open(self):
        self.tab.visit(self.path.as_uri())
        self.settle()

    def wait(self, condition):
        self.tab.evaluate(f"""(async () => {{
            const deadline = performance.now() + {TIMEOUT * 500};
            do {{
                if (performance.now() > deadline) throw new Error('waited in vain');
                await new Promise((resolve) => setTimeout(resolve, 20));
            }} while (!({condition}));
        }})()""")

    def settle(self):
        self.wait(IS_IDLE)

    def text(self, selector):
        return " ".join(self.texts(selector))

    @property
    def config(self):
        return "\n".join(self.texts(".cm-line"))

    @property
    def figures(self):
        return dict(zip(self.texts("#facts dt"), self.texts("#facts dd")))

    def box(self, selector):
        """Where an element is on the screen, once it has been scrolled to."""
        self.on(selector, "it.scrollIntoView({block: 'nearest'})")
        return super().box(selector)

    def click(self, selector):
        x, y, width, height = self.box(selector)
        self.tab.click(x + width / 2, y + height / 2)

    def button(self, text):
        """The selector of the first button that has this text."""
        self.tab.evaluate(f"""[...document.querySelectorAll('button')].map((it) =>
            it.toggleAttribute('data-wanted', it.textContent === {json.dumps(text)})).length""")
        return "[data-wanted]"

    def press(self, text):
        self.click(self.button(text))
        self.settle()

    def unfold(self, section):
        self.click(f'[data-title="{section}"] > summary')

    def choose(self, name, value):
        """Takes a choice of a menu, whose list is the browser's own and cannot be clicked."""
        self.on(f'select[aria-label="{name}"]', f"""{{ it.value = {json.dumps(value)};
            it.dispatchEvent(new Event('change', {{bubbles: true}})); }}""")
        self.settle()

    def type(self, selector, text):
        """Types over all that a field holds."""
        self.click(selector)
        self.tab.key("a", control=True)
        self.tab.insert(text)
        if selector.endswith("input") or "[type=" in selector:
            self.tab.key("Enter")
        self.settle()

    def write_config(self, text):
        self.type("#editor", text)

    def pick(self, *paths, button="Open files…", settles=True):
        self.tab.evaluate(KEEP_DIALOG_SHUT)
        self.click(self.button(button))
        self.tab.give_files("#picker", paths)
        if settles:
            self.settle()

    def picture(self, view="#text-view"):
        x, y, width, height = self.box(f"{view} canvas")
        return self.tab.screenshot()[y:y + height, x:x + width]

    def download(self, into):
        """Unpacks the download, and returns the one folder that it has."""
        self.press("Download")
        deadline = time.monotonic() + TIMEOUT
        while not (found := [it for it in self.downloads.glob("*.zip") if zipfile.is_zipfile(it)]):
            assert time.monotonic() < deadline, "nothing was downloaded"
            time.sleep(0.05)
        with zipfile.ZipFile(found[0]) as archive:
            archive.extractall(into)
        found[0].unlink()
        folder, = into.iterdir()
        return folder
