"""The nets' weights, which benchmarks/train_net.py writes: 16-bit numbers, low byte first, compressed."""

import struct
import zlib
from array import array
from functools import cache
from pathlib import Path


def weights_file(has_passes_to_spare: bool) -> Path:
    """Good play is so different where each pass counts that it has a net of its own."""
    return Path(__file__).with_name("many_passes.bin" if has_passes_to_spare else "few_passes.bin")


@cache
def trained_weights(has_passes_to_spare: bool) -> "array[int]":
    data = zlib.decompress(weights_file(has_passes_to_spare).read_bytes())
    return array("h", struct.unpack(f"<{len(data) // 2}h", data))
