"""Many deals at once: ranges of seeds, files of seeds, and other programs' deals."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from solitaire.core.errors import SolitaireError, StorageError, UsageError
from solitaire.core.protocol import GameKind
from solitaire.core.shuffle import clean_seed
from solitaire.core.text import quote
from solitaire.exchange import check_deal, is_game_number, looks_like_deal, split_deals
from solitaire.replay.files import StrPath
from solitaire.replay.plain_files import read_lines

from .sources import FILE_SUFFIX, names_a_file, read_source

MAX_DEALS = 1_000_000


def seeds_in_ranges(text: str) -> list[str]:
    """The seeds of text such as `1..10,42`."""
    seeds: list[str] = []
    for part in text.split(","):
        ends = re.fullmatch(r"\s*([0-9]{1,30})(?:\s*\.\.\s*([0-9]{1,30}))?\s*", part)
        if not ends or int(ends[1]) > int(ends[2] or ends[1]):
            other = ". Game numbers go to --deals" if is_game_number(part) else ""
            raise UsageError(
                f"--seeds takes rising ranges of numbers, like 1..1000, not {quote(part)}{other}"
            )
        first, last = int(ends[1]), int(ends[2] or ends[1])
        if len(seeds) + last - first >= MAX_DEALS:
            raise UsageError(f"--seeds takes at most {MAX_DEALS:,} seeds")
        # 007 and 7 are different seeds, so leading zeros are kept.
        seeds += (str(number).zfill(len(ends[1])) for number in range(first, last + 1))
    return list(dict.fromkeys(seeds))


def seeds_in_file(path: str) -> list[str]:
    seeds = []
    for number, line in read_lines(path):
        with _at_line(path, number):
            seeds.append(clean_seed(line))
    if not seeds:
        raise UsageError("the file holds no seed", file=path)
    return list(dict.fromkeys(seeds))


def deals_in(kind: GameKind, given: StrPath, *, file_first: bool = False) -> list[str]:
    """The text of each deal in a range such as `pysol:1..1000`, in a file, or in the given text itself.

    With `file_first`, text that is no deal is reported as a missing file even if it has no suffix.
    """
    if names_a_file(given):
        return _deals_in_text(kind, *read_source(kind, given))
    text = os.fspath(given).strip()
    if (file_first or FILE_SUFFIX.search(text)) and "\n" not in text and not looks_like_deal(text):
        raise StorageError("there is no such file, and it is no range like pysol:1..1000 either", file=text)
    return _deals_in_text(kind, text, None) if "\n" in text else _checked(kind, text, room=MAX_DEALS)


def _deals_in_text(kind: GameKind, text: str, file: str | None) -> list[str]:
    deals: list[str] = []
    for line, deal in split_deals(kind, text):
        with _at_line(file, line):
            deals += _checked(kind, deal.strip(), room=MAX_DEALS - len(deals))
    if not deals:
        raise UsageError("the file holds no deal", file=file)
    return list(dict.fromkeys(deals))


def _checked(kind: GameKind, text: str, room: int) -> list[str]:
    exchange = kind.exchange
    if exchange and exchange.is_game_number(text):
        deals = list(islice(exchange.expand_range(text), room + 1))
    else:
        check_deal(kind.name, text)
        deals = [text]
    if len(deals) > room:
        raise UsageError(f"a survey takes at most {MAX_DEALS:,} deals")
    return deals


@contextmanager
def _at_line(file: str | None, number: int) -> Iterator[None]:
    try:
        yield
    except SolitaireError as error:
        error.file, error.line, error.column = file, number, None
        raise
