"""The seeds of a survey."""

import re

from solitaire.core.errors import SolitaireError, UsageError
from solitaire.core.shuffle import clean_seed
from solitaire.core.text import quote

from ..reading import read_text

MAX_SEEDS = 1_000_000


def seeds_in_ranges(text: str) -> list[str]:
    seeds: list[str] = []
    for part in text.split(","):
        ends = re.fullmatch(r"\s*([0-9]{1,30})(?:\s*\.\.\s*([0-9]{1,30}))?\s*", part)
        if not ends or int(ends[1]) > int(ends[2] or ends[1]):
            raise UsageError(f"--seeds takes rising ranges of numbers, like 1..1000, not {quote(part)}")
        first, last = int(ends[1]), int(ends[2] or ends[1])
        if len(seeds) + last - first >= MAX_SEEDS:
            raise UsageError(f"--seeds takes at most {MAX_SEEDS:,} seeds")
        # 007 and 7 are different seeds, so leading zeros are kept.
        seeds += (str(number).zfill(len(ends[1])) for number in range(first, last + 1))
    return list(dict.fromkeys(seeds))


def seeds_in_file(path: str) -> list[str]:
    seeds = []
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), start=1):
        try:
            if line.strip():
                seeds.append(clean_seed(line.strip()))
        except SolitaireError as error:
            error.file, error.line = path, number
            raise
    if not seeds:
        raise UsageError("the file holds no seed", file=path)
    return list(dict.fromkeys(seeds))
