"""Pages in any format, read with no help from the code under test.

Pillow decodes all but EAC, which follows the Khronos Data Format Specification here.
tests/engines/test_texture_decoders.py holds this module to ktx-parse and Mesa.
"""

import math
import struct
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

KTX2_KINDS = {9: "L", 16: "LA", 23: "RGB", 37: "RGBA", 137: "bc3", 139: "bc4", 151: "etc2",
              153: "eac"}
BLOCK_BYTES = {"bc3": 16, "bc4": 8, "etc2": 16, "eac": 8}
EAC_STEPS = np.array([[-step for step in row] + [step - 1 for step in row] for row in (
    (3, 6, 9, 15), (3, 7, 10, 13), (2, 5, 8, 13), (2, 4, 6, 13), (3, 6, 8, 12), (3, 7, 9, 11),
    (4, 7, 8, 11), (3, 5, 8, 11), (2, 6, 8, 10), (2, 5, 8, 10), (2, 4, 8, 10), (2, 5, 7, 10),
    (3, 4, 7, 10), (1, 2, 3, 10), (4, 6, 8, 9), (3, 5, 7, 9))])


def eac_values(data: bytes, size: tuple[int, int], step: int) -> Any:
    """The 8-bit values of every `step`th group of eight bytes."""
    across, down = (-(-side // 4) for side in size)
    words = np.frombuffer(data, ">i8")[::step].reshape(down, across, 1)
    indices = words >> np.arange(45, -1, -3) & 7
    values = (words >> 56 & 255) + (words >> 52 & 15) * EAC_STEPS[words >> 48 & 15, indices]
    texels = values.clip(0, 255).astype(np.uint8).reshape(down, across, 4, 4).transpose(0, 3, 1, 2)
    return Image.fromarray(texels.reshape(4 * down, 4 * across)[:size[1], :size[0]])


class Level(NamedTuple):
    kind: str  # a kind of block, or Pillow's name for the order of the bytes
    size: tuple[int, int]
    data: bytes

    def image(self) -> Any:
        if self.kind == "eac":
            return eac_values(self.data, self.size, 1)
        if self.kind == "etc2":
            white = Image.new("L", self.size, 255)
            return Image.merge("RGBA", [white] * 3 + [eac_values(self.data, self.size, 2)])
        if self.kind in BLOCK_BYTES:
            mode = {"bc3": "RGBA", "bc4": "L"}[self.kind]
            return Image.frombytes(mode, self.size, self.data, "bcn", int(self.kind[2]))
        mode = self.kind.replace("BGR", "RGB")
        return Image.frombytes(mode, self.size, self.data, "raw", self.kind)


def level_sizes(width: int, height: int, count: int) -> list[tuple[int, int]]:
    return [(max(width >> level, 1), max(height >> level, 1)) for level in range(count)]


def ktx2_levels(data: bytes) -> list[Level]:
    number, _, width, height, _, _, _, count = struct.unpack_from("<8I", data, 12)
    index = struct.iter_unpack("<3Q", data[80:80 + 24 * count])
    return [Level(KTX2_KINDS[number], size, data[at:at + length])
            for size, (at, length, _) in zip(level_sizes(width, height, count), index)]


def dds_levels(data: bytes) -> list[Level]:
    height, width, _, _, count = struct.unpack_from("<5I", data, 12)
    kind = {b"DXT5": "bc3", b"ATI1": "bc4"}.get(data[84:88]) or \
        {8: "L", 16: "LA", 24: "BGR", 32: "BGRA"}[data[88]]
    found, at = [], 128
    for width, height in level_sizes(width, height, count):
        length = (-(-width // 4) * -(-height // 4) * BLOCK_BYTES[kind] if kind in BLOCK_BYTES
                  else width * height * len(kind))
        found.append(Level(kind, (width, height), data[at:at + length]))
        at += length
    assert at == len(data)
    return found


def levels(path: Path) -> list[Level]:
    """Every level of a DDS or KTX2 file."""
    return {".dds": dds_levels, ".ktx2": ktx2_levels}[path.suffix](path.read_bytes())


def open_page(path: Path) -> Any:
    return levels(path)[0].image() if path.suffix == ".ktx2" else Image.open(path).copy()


def decibels(a: Any, b: Any) -> float:
    """The peak signal-to-noise ratio, up to 100."""
    error = float(np.mean((a.astype(np.float32) - b) ** 2)) / 255**2
    return -10 * math.log10(max(error, 1e-10))
