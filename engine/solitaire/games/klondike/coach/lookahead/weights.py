"""The net's weights, which benchmarks/train_net.py writes: 16-bit numbers, low byte first, compressed."""

import struct
import zlib
from array import array
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_name("weights.bin")


@cache
def trained_weights() -> "array[int]":
    data = zlib.decompress(FILE.read_bytes())
    return array("h", struct.unpack(f"<{len(data) // 2}h", data))
