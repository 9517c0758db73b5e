"""The deals of a survey, from --seeds, --seeds-from or --deals."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from solitaire import SolitaireError, StorageError, UsageError
from solitaire.core.shuffle import clean_seed
from solitaire.core.text import quote
from solitaire.services.common.plain_files import read_text
from solitaire.services.dealing.other_programs import (
    check_deal,
    expand_range,
    is_game_number,
    looks_like_deal,
)

from ..terminal import output

MAX_DEALS = 1_000_000


def seeds_in_ranges(text: str) -> list[str]:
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
    for number, line in _lines(path):
        with _at_line(path, number):
            seeds.append(clean_seed(line))
    if not seeds:
        raise UsageError("the file holds no seed", file=path)
    if deal_like := list(filter(looks_like_deal, seeds)):
        output.note(
            f"note: lines like {quote(deal_like[0])} ({len(deal_like):,} in all) were taken as seeds, which "
            "deal other cards. For those deals, use --deals."
        )
    return list(dict.fromkeys(seeds))


def deals_named(game_name: str, given: str) -> list[str]:
    """`given` is a file with a deal or a range on each line, or else one such line itself."""
    if is_game_number(given) or (not os.path.exists(given) and looks_like_deal(given)):
        return _deals_in_line(game_name, given, room=MAX_DEALS)
    if given != "-" and not os.path.exists(given):
        raise StorageError("there is no such file, and it is no range like pysol:1..1000 either", file=given)
    deals: list[str] = []
    for number, line in _lines(given):
        # A # that follows a space begins a comment, unless it is that of `pysol: #24`.
        text = re.sub(r"(?:^|(?<=[^:\s])\s+)#.*|^```.*", "", line)
        with _at_line(given, number):
            deals += _deals_in_line(game_name, text, room=MAX_DEALS - len(deals)) if text else []
    if not deals:
        raise UsageError("the file holds no deal", file=given)
    return list(dict.fromkeys(deals))


def _deals_in_line(game_name: str, text: str, room: int) -> list[str]:
    if is_game_number(text):
        deals = list(islice(expand_range(text), room + 1))
    else:
        check_deal(game_name, text)
        deals = [text]
    if len(deals) > room:
        raise UsageError(f"--deals takes at most {MAX_DEALS:,} deals")
    return deals


def _lines(path: str) -> Iterator[tuple[int, str]]:
    """Each line that holds anything, with its number."""
    lines = (line.strip() for line in re.split(r"\r\n?|\n", read_text(path)))
    return ((number, line) for number, line in enumerate(lines, start=1) if line)


@contextmanager
def _at_line(path: str, number: int) -> Iterator[None]:
    try:
        yield
    except SolitaireError as error:
        error.file, error.line, error.column = path, number, None
        raise
