"""npm's ktx-parse reads our KTX2 files, and Mesa, through LÖVE, decodes our blocks."""

import base64
import json
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

from cases import CASES
from support.paths import JA8500, NOTO_CJK
from support.textures import decibels, levels

HERE = Path(__file__).parent
GL_FORMATS = {"bc3": 0x83F3, "bc4": 0x8DBB, "etc2": 0x9278, "eac": 0x9270}


@pytest.mark.parametrize("mode, texture, vulkan, model, unit_bytes, channels", [
    ("bitmap", {}, 37, 1, 4, [0, 1, 2, 15]),
    ("bitmap", {"premultiply": True, "mipmaps": 1}, 37, 1, 4, [0, 1, 2, 15]),
    ("bitmap", {"pixels": "gray", "mipmaps": 1}, 9, 1, 1, [0]),
    ("bitmap", {"pixels": "gray-alpha"}, 16, 1, 2, [0, 1]),
    ("msdf", {"pixels": "rgb", "mipmaps": 1}, 23, 1, 3, [0, 1, 2]),
    ("bitmap", {"blocks": "bc3", "mipmaps": 1}, 137, 130, 16, [15, 0]),
    ("sdf", {"blocks": "bc4"}, 139, 131, 8, [0]),
    ("bitmap", {"blocks": "etc2"}, 151, 161, 16, [15, 2]),
    ("bitmap", {"blocks": "eac", "mipmaps": 2}, 153, 161, 8, [0]),
])
def test_ktx_parse_reads_each_kind_of_page(kiln, mode, texture, vulkan, model, unit_bytes,
                                           channels):
    size = kiln.bake(mode=mode, texture={"format": "ktx2", "power_of_two": False,
                                         **texture}).images[0].size
    path = kiln.dir / "out/font_0.ktx2"
    found = json.loads(subprocess.run(["node", HERE / "ktx_parse.js", path],
                                      stdout=subprocess.PIPE, check=True).stdout)
    assert (found["vkFormat"], found["pixelWidth"], found["pixelHeight"]) == (vulkan, *size)
    assert len(found["levels"]) == (max(size).bit_length() if "mipmaps" in texture else 1)
    assert [*map(base64.b64decode, found["levels"])] == [level.data for level in levels(path)]
    assert found["keyValue"]["KTXwriter"] == "glyphkiln"

    (description,) = found["dataFormatDescriptor"]
    bits, last = (64, 3) if "blocks" in texture else (8, 0)
    assert (description["colorModel"], description["bytesPlane"][0]) == (model, unit_bytes)
    assert description["texelBlockDimension"] == [last, last, 0, 0]
    assert description["flags"] == texture.get("premultiply", False)
    assert [(s["bitOffset"], s["bitLength"], s["channelType"]) for s in description["samples"]] == [
        (i * bits, bits - 1, channel) for i, channel in enumerate(channels)]


def as_ktx1(level):
    """LÖVE reads only the first version of KTX."""
    fields = 0x04030201, 0, 1, 0, GL_FORMATS[level.kind], 0, *level.size, 0, 0, 1, 1, 0
    return b"\xabKTX 11\xbb\r\n\x1a\n" + struct.pack("<14I", *fields, len(level.data)) + level.data


def test_mesa_decodes_each_kind_of_block(kiln, desktop):
    kanji = {"fonts": [NOTO_CJK], "chars": {"text": JA8500.read_text()[3000:4100]}}
    jobs = [(kind, kanji) for kind in GL_FORMATS] + [("bc3", CASES["an outline and a shadow"].keys)]
    game, pages = shutil.copytree(HERE / "mesa", kiln.dir / "mesa"), []
    for number, (kind, keys) in enumerate(jobs):
        exact = kiln.bake(align=4, texture={"max": 1024}, **keys).pixels[0]
        kiln.bake(texture={"max": 1024, "format": "ktx2", "blocks": kind}, **keys)
        (level,) = levels(kiln.dir / "out/font_0.ktx2")
        (game / f"{number}.ktx").write_bytes(as_ktx1(level))
        pages.append((exact[:, :, 3], level))
    subprocess.run(["love", game], env=desktop, timeout=120, check=True)

    for number, (exact, level) in enumerate(pages):
        texels = 255 * np.fromfile(game / f"{number}.ktx.floats", "f4").reshape(*exact.shape, 4)
        expected = np.atleast_3d(level.image())
        texels = texels[:, :, :expected.shape[2]]
        assert np.abs(texels - expected).max().round() <= 2, level.kind
        alpha = texels[:, :, -1]
        assert (alpha[exact == 0] == 0).all() and (alpha[exact == 255] == 255).all(), level.kind
        assert decibels(exact, alpha) >= 36.5, level.kind
