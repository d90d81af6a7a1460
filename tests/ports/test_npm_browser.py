"""The npm package's module in headless Chromium: plain, in a worker and through a bundler."""

import hashlib
import json
import shutil
import subprocess

import pytest

from support import npm, pinned
from support.browser import chromium, serve, tab  # noqa: F401
from support.files import contents
from support.npm import installed, native, project  # noqa: F401
from support.paths import NOTO_SANS

# Bakes the files that are served from inputs/, and gives the status and each file's SHA-256.
BAKE = """
import { bake } from './node_modules/glyphkiln/browser.js';

export async function hashes(config, names) {
  const files = new Map();
  for (const name of names) files.set(name, await (await fetch(`inputs/${name}`)).arrayBuffer());
  const baked = await bake({ config, files });
  const found = {};
  for (const [path, bytes] of baked.files) {
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
    found[path] = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
  }
  return [baked.status, found];
}

onmessage = async ({ data }) => postMessage(await hashes(...data));
"""
CALLS = {
    "page": "import('./bake.js').then(({ hashes }) => hashes(...JOB))",
    "worker": """new Promise((resolve, reject) => {
        const worker = new Worker('bake.js', { type: 'module' });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = reject;
        worker.postMessage(JOB);
    })""",
}


@pytest.fixture
def kiln(project):  # noqa: F811
    return project


@pytest.fixture
def show(kiln, tab):  # noqa: F811
    """Gives a function that opens a page of the project, and returns its tab."""
    def visit(body=""):
        kiln.write("index.html", f'<!doctype html><link rel="icon" href="data:,"><body>{body}')
        tab.visit(site)
        return tab

    with serve(kiln.dir) as site:
        yield visit


def once_true(expression):
    return f"""(async () => {{
        while (!({expression})) await new Promise((resolve) => setTimeout(resolve, 20));
        return {expression};
    }})()"""


def bundle(kiln, source, *flags):
    subprocess.run([npm.TOOLS / "esbuild", kiln.write("main.js", source), "--bundle", "--minify",
                    "--format=esm", "--outdir=dist", "--log-level=warning", *flags],
                   cwd=kiln.dir, check=True)
    return '<script type="module" src="dist/main.js"></script>'


@pytest.mark.parametrize("place", CALLS)
def test_the_pinned_atlases_have_the_native_commands_bytes(kiln, native, show, place):  # noqa: F811
    pinned.copy_inputs(native.dir)
    shutil.copytree(native.dir, kiln.dir / "inputs")
    job = json.dumps([pinned.CONFIG, [path.name for path in native.dir.iterdir()]])
    native.run("build", pinned.CONFIG)
    expected = {f"out/{name}": hashlib.sha256(content).hexdigest()
                for name, content in contents(native.dir / "out").items()}
    kiln.write("bake.js", BAKE)
    assert len(expected) > 100
    assert show().evaluate(CALLS[place].replace("JOB", job)) == [0, expected]


def test_the_pages_example_shows_a_page(kiln, native, show):  # noqa: F811
    shutil.copy(NOTO_SANS, kiln.dir)
    page = show(npm.examples("html")[0])
    native.run("build", native.config())
    width = int.from_bytes((native.dir / "out/font_0.png").read_bytes()[16:20], "big")
    assert page.evaluate(once_true("document.images[0]?.naturalWidth")) == width
    assert page.errors() == []


def test_the_pages_bundle_holds_the_webassembly(kiln, show):
    page = show(bundle(kiln, npm.examples("js")[1], "--loader:.wasm=binary"))
    assert page.evaluate(once_true("document.title")).startswith("glyphkiln ")
    assert page.evaluate("performance.getEntriesByType('resource').length") == 1


def test_a_bundle_asks_for_the_webassembly_beside_it_until_it_is_there(kiln, show):
    page = show(bundle(kiln, "import { run } from 'glyphkiln'; window.run = run;"))
    call = "run({ args: ['--version'] }).then(({ stdout }) => stdout, String)"
    assert page.evaluate(call).endswith("/dist/glyphkiln.wasm: status 404")
    shutil.copy(kiln.dir / "node_modules/glyphkiln/glyphkiln.wasm", kiln.dir / "dist")
    assert page.evaluate(call).startswith("glyphkiln ")
