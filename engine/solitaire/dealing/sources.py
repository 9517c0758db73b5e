"""What a user gives as a deal: a game number, a file, or the deal's own text."""

import os
import re
from dataclasses import replace

from solitaire.core.cards import CARD_PATTERN, WORD
from solitaire.core.errors import SolitaireError, StorageError, UnreadableError
from solitaire.core.game import Game
from solitaire.core.protocol import GameKind
from solitaire.exchange import is_game_number, looks_like_deal, read_deal
from solitaire.games import deal_of_import, every_game, find_game, names_opening_cards
from solitaire.replay.files import StrPath
from solitaire.replay.plain_files import read_text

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
