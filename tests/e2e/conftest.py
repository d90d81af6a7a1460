"""End-to-end tests run the command that GLYPHKILN names and read its files with other code.

    GLYPHKILN=build/release/src/glyphkiln /usr/bin/python3 -m pytest tests/e2e/test_examples.py

    def test_padding_grows_the_rectangle(kiln):
        plain = kiln.bake(chars=["A-Z"]).char("A")
        assert kiln.bake(chars=["A-Z"], padding=2).char("A").width == plain.width + 4

The `kiln` fixture is in support/command.py. Beside it are paths.py (fonts and workloads),
atlas.py (descriptors, pages and their invariants) and reference.py (FreeType's own rendering).

With --wine, the modules about files, paths and messages run the Windows program, and no others run.
"""

import pytest

from support import wine
from support.command import Kiln

UNDER_WINE = {
    f"test_{name}.py"
    for name in ("chars check command copies diff import output ownership preview report "
                 "watch").split()
}


def pytest_addoption(parser):
    parser.addoption("--wine", action="store_true", help="test glyphkiln.exe under Wine")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("wine", False):
        return
    others = [item for item in items if item.path.name not in UNDER_WINE]
    config.hook.pytest_deselected(items=others)
    items[:] = [item for item in items if item.path.name in UNDER_WINE]
    for item in items:
        for mark in item.iter_markers("posix"):
            item.add_marker(pytest.mark.skip(reason=mark.args[0]))


@pytest.fixture
def kiln(request, tmp_path, tmp_path_factory):
    if request.config.getoption("wine", False):
        return Kiln(tmp_path, wine.command(tmp_path_factory.mktemp("wine")))
    return Kiln(tmp_path)
