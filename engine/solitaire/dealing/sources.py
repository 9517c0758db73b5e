"""What a user gives as a deal: a game number, a file, or the deal's own text."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from solitaire.core.cards import CARD_PATTERN, WORD
from solitaire.core.errors import SolitaireError, StorageError, UnreadableError, UsageError
from solitaire.core.game import Game
from solitaire.core.protocol import GameKind
from solitaire.core.shuffle import clean_seed
from solitaire.core.text import quote
from solitaire.exchange import check_deal, is_game_number, looks_like_deal, read_deal, split_deals
from solitaire.games import deal_of_import, every_game, find_game, names_opening_cards
from solitaire.replay.files import StrPath
from solitaire.replay.plain_files import read_lines, read_text

from .request import DealRequest

FILE_SUFFIX = re.compile(r"\.\w{1,5}$")
_CARDS_RUN_TOGETHER = re.compile(rf"(?:{CARD_PATTERN}){{2,}}", re.IGNORECASE)


def with_source(request: DealRequest, given: StrPath) -> DealRequest:
    """The request with the text of the deal that was given, which may be the name of a file."""
    text, file = read_source(find_game(request.game), given)
    return replace(request, deal=text, deal_file=file)


def read_source(kind: GameKind, given: StrPath) -> tuple[str, str | None]:
    """The text, and the file that it came from. Raises `StorageError` for what seems a missing file."""
    name = os.fspath(given)
    if not names_a_file(given):
        if _is_like_a_path(name) and not looks_like_deal(name):
            raise StorageError(f"there is no such file, and {_why_no_deal(kind, name)}", file=name)
        return name, None
    try:
        return read_text(name), name
    except SolitaireError as error:
        error.file = name
        raise


def names_a_file(given: StrPath) -> bool:
    if not isinstance(given, str):
        return True
    return not is_game_number(given) and (given == "-" or os.path.exists(given))


def game_of_deal(text: str) -> str:
    """The game that a deal is for. If none takes it, that is the usual game, whose reader will say why."""
    games = every_game()
    return next((kind for kind in games if names_opening_cards(kind, text)), games[0]).name


def notes_on_deal(text: str, game: Game) -> list[str]:
    """What the user should know of how the text of this game's deal was read."""
    exchange = game.kind.exchange
    return exchange.notes(exchange.read_deal(text), game.deal) if exchange else []


def _why_no_deal(kind: GameKind, text: str) -> str:
    """Text such as `ms:5` or a link was more likely meant as a deal, so it gets the reader's own reason."""
    if not FILE_SUFFIX.search(text):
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
