"""End-to-end tests run the command that GLYPHKILN names and read its files with other code.

    GLYPHKILN=build/release/src/glyphkiln /usr/bin/python3 -m pytest tests/e2e/test_examples.py

    def test_padding_grows_the_rectangle(kiln):
        plain = kiln.bake(chars=["A-Z"]).char("A")
        assert kiln.bake(chars=["A-Z"], padding=2).char("A").width == plain.width + 4

The `kiln` fixture is in support/command.py. Beside it are paths.py (fonts and workloads),
atlas.py (descriptors, pages and their invariants) and reference.py (FreeType's own rendering).
"""

from support.command import kiln  # noqa: F401
