"""What a user gives as one deal or as many: game numbers, seeds, a file, or a deal's own text."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from solitaire.core.cards import CARD_PATTERN, WORD
from solitaire.core.deal import clean_seed
from solitaire.core.errors import SolitaireError, StorageError, UnreadableError, UsageError
from solitaire.core.protocol import GameKind
from solitaire.core.text import quote
from solitaire.exchange import exchange_of, is_game_number, looks_like_deal, read_deal
from solitaire.games import deal_of_import, every_game, names_opening_cards
from solitaire.replay.storage import StrPath, read_text

MAX_DEALS = 1_000_000
_FILE_SUFFIX = re.compile(r"\.\w{1,5}$")
_CARDS_RUN_TOGETHER = re.compile(rf"(?:{CARD_PATTERN}){{2,}}", re.IGNORECASE)


class Source(NamedTuple):
    """The text of a deal, and the file that it was read from, if any."""

    text: str
    file: str | None = None


def read_source(kind: GameKind, given: StrPath) -> Source:
    """`given` is what `--deal` takes."""
    name = os.fspath(given)
    if not _names_a_file(given):
        if _is_like_a_path(name) and not looks_like_deal(name):
            raise StorageError(f"there is no such file, and {_why_no_deal(kind, name)}", file=name)
        return Source(name)
    return Source(read_text(name), name)


def _names_a_file(given: StrPath) -> bool:
    if not isinstance(given, str):
        return True
    return not is_game_number(given) and (given == "-" or os.path.exists(given))


def game_of_deal(text: str) -> str:
    """The game that a deal is for. If none takes it, that is the usual game, whose reader will say why."""
    games = every_game()
    return next((kind for kind in games if names_opening_cards(kind, text)), games[0]).name


def _why_no_deal(kind: GameKind, text: str) -> str:
    """Text such as `ms:5` or a link was more likely meant as a deal, so it gets the reader's own reason."""
    if not _FILE_SUFFIX.search(text):
        try:
            deal_of_import(kind, read_deal(kind, text), {})
        except UnreadableError as error:
            return error.message
    return "the text is no deal either"


def _is_like_a_path(text: str) -> bool:
    if text.lstrip().startswith("{") or text.strip().isdigit() or _CARDS_RUN_TOGETHER.fullmatch(text):
        return False
    words = WORD.findall(text)
    return len(words) == 1 or (len(words) < 10 and ("/" in text or "." in text))


def distinct_seeds(seeds: Iterable[str | int]) -> list[str]:
    if isinstance(seeds, str | bytes) or not isinstance(seeds, Iterable):
        raise UsageError(
            f"give a list or a range of seeds, such as range(1, 101), not {quote(str(seeds))} alone"
        )
    return list(dict.fromkeys(clean_seed(str(seed)) for seed in seeds))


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
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), start=1):
        if line.strip():
            with _at_line(path, number):
                seeds.append(clean_seed(line.strip()))
    if not seeds:
        raise UsageError("the file holds no seed", file=path)
    return list(dict.fromkeys(seeds))


def deals_in(kind: GameKind, given: StrPath, *, file_first: bool = False) -> list[str]:
    """The text of each deal in a range such as `pysol:1..1000`, in a file, or in the given text itself.

    With `file_first`, text that is no deal is reported as a missing file even if it has no suffix.
    """
    if _names_a_file(given):
        return _deals_in_text(kind, *read_source(kind, given))
    text = os.fspath(given).strip()
    if (file_first or _FILE_SUFFIX.search(text)) and "\n" not in text and not looks_like_deal(text):
        raise StorageError("there is no such file, and it is no range like pysol:1..1000 either", file=text)
    return _deals_in_text(kind, text, None) if "\n" in text else _checked(kind, text, room=MAX_DEALS)


def _deals_in_text(kind: GameKind, text: str, file: str | None) -> list[str]:
    deals: list[str] = []
    for line, deal in exchange_of(kind).split_deals(text):
        with _at_line(file, line):
            deals += _checked(kind, deal.strip(), room=MAX_DEALS - len(deals))
    if not deals:
        raise UsageError("the file holds no deal", file=file)
    return list(dict.fromkeys(deals))


def _checked(kind: GameKind, text: str, room: int) -> list[str]:
    """The deals that one entry stands for. `room` is how many more a survey takes."""
    exchange = exchange_of(kind)
    if exchange.is_game_number(text):
        deals = list(islice(exchange.expand_range(text), room + 1))
    elif exchange.read_deal(text).position is None:
        deals = [text]
    else:
        raise UsageError(
            "a survey takes fresh deals with all 52 cards named: solve a position as a game of its own"
        )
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
