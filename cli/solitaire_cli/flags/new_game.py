"""From the options of `new` and `play` to a fresh game, with notes on what was made of them."""

import os
import re
from dataclasses import replace

import solitaire
from solitaire import Replay, SolitaireError, StorageError, UnreadableError
from solitaire.core.text import quote
from solitaire.services.common.plain_files import read_text
from solitaire.services.dealing.other_programs import is_game_number, looks_like_deal
from solitaire.services.dealing.request import DealRequest
from solitaire.services.library.settings import read_settings
from solitaire.services.playing import catalog

from ..terminal import output
from .preferences import note_faults
from .searching import warn_if_slow

_CARD = re.compile(r"(?:10|[2-9atjqk])[cdhs♣♦♥♠]", re.IGNORECASE)
_CARDS_RUN_TOGETHER = re.compile(rf"(?:{_CARD.pattern}){{2,}}", re.IGNORECASE)
_FILE_SUFFIX = re.compile(r"\.\w{1,5}$")


def deal_game(request: DealRequest) -> Replay:
    """`request.deal` is what was given to --deal, which may still be the name of a file."""
    if request.deal is not None and _names_a_file(request.deal, request.game):
        request = replace(request, deal=_read_deal_file(request.deal), deal_file=request.deal)
    is_searched = request.daily and not catalog.about(request.game).is_played_for_points
    if request.winnable or request.difficulty or is_searched:
        warn_if_slow(request.game)
    replay, implied = request.fulfil()
    game = replay.game
    if implied:
        rules = catalog.about(game.name).describe_rules(game.rules)
        output.note(f"{implied.cause} implies --{implied.name} {game.rules[implied.name]}: playing {rules}.")
    if request.seed is not None:
        _note_if_deal_like(request.seed, request.game)
    if request.at is not None and game.status != "playing":
        output.note(f"note: the game is already {game.status} there. For an earlier move, use --at.")
    return replay


def with_settings(request: DealRequest) -> DealRequest:
    """For a game in the library: the configured name and rules, where the request leaves them open."""
    settings = read_settings()
    note_faults(settings.faults)
    if request.player is None and "player" in settings.values:
        request = replace(request, player=str(settings.values["player"]))
    return replace(request, preferred_rules=settings.rules)


def note_if_force_unused(force: bool, *, has_named_file: bool) -> None:
    output.note_unused({"--force": force and not has_named_file}, "where no named file is written")


def note_if_daily_begun(request: DealRequest) -> None:
    if request.daily and (begun := request.begun()) and begun.game.move_count:
        output.note("note: you had begun today's deal. That game is kept: 'solitaire games' lists it.")


def _note_if_deal_like(seed: str, game: str) -> None:
    if looks_like_deal(seed.strip()) or _is_opening_cards(seed, game):
        output.note(
            f"note: {quote(seed)} was taken as a seed, which deals other cards. For that deal, use --deal."
        )


def _is_opening_cards(text: str, game: str) -> bool:
    if not _CARD.match(text.strip()):
        return False
    try:
        solitaire.deal(game, position=text)
    except SolitaireError:
        return False
    return True


def _names_a_file(given: str, game: str) -> bool:
    if is_game_number(given):
        return False
    if given == "-" or os.path.exists(given):
        return True
    if _is_like_a_path(given) and not looks_like_deal(given):
        raise StorageError(f"there is no such file, and {_why_no_deal(given, game)}", file=given)
    return False


def _why_no_deal(text: str, game: str) -> str:
    """Text such as `ms:5` or a link was more likely meant as a deal, so it gets the reader's own reason."""
    if not _FILE_SUFFIX.search(text):
        try:
            DealRequest(game, deal=text).fulfil()
        except UnreadableError as error:
            return error.message
    return "the text is no deal either"


def _is_like_a_path(text: str) -> bool:
    if text.lstrip().startswith("{") or text.strip().isdigit() or _CARDS_RUN_TOGETHER.fullmatch(text):
        return False
    words = re.findall(r"[^\s,;]+", text)
    return len(words) == 1 or (len(words) < 10 and ("/" in text or "." in text))


def _read_deal_file(path: str) -> str:
    try:
        return read_text(path)
    except SolitaireError as error:
        error.file = path
        raise
