"""The one rule for help.

Besides hints and undos, a game in the library has had help if it went on after its player learnt of its
unseen cards: by a look that we gave them, or by another try at those cards. Whatever shows such things calls
a `note_` function first, and whatever speaks of help asks `with_help_marked`.

Every `move` comes through here, so the library's games are read only if their names leave room for a match.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from solitaire.core.deal import Deal
from solitaire.core.errors import SolitaireError, StorageError
from solitaire.core.game import Game
from solitaire.replay.files import load

from . import game_files
from .marks import LOOK, TRY, Marks, add_marks, cards_digest, read_marks

if TYPE_CHECKING:
    from solitaire.replay.verifier import Report

    from .played_games import PlayedGame

HELP_FROM_HERE = "If your game on these cards goes on, it counts as played with help."
# Each game with its file, oldest first.
_Games = list[tuple[str, "PlayedGame"]]


def with_help_marked(games: Iterable["PlayedGame"]) -> Iterator["PlayedGame"]:
    """`games` are the library's, oldest first. Raises `StorageError` if its marks can't be read."""
    marks = read_marks()
    # The digests of the moves that were made on each deal's cards.
    tries: dict[str, list[str]] = {}
    for game in games:
        cards, moves = game.cards_digest, game.moves_digest
        if cards is None:
            yield game
            continue
        earlier = tries.get(cards, ())
        if (cards, TRY) in marks:
            # The mark knows which try came first, which need not be the game that was dealt first.
            is_repeat = moves not in marks[cards, TRY] or moves in earlier
        else:
            is_repeat = bool(earlier)
        had_look = (cards, LOOK) in marks and moves not in marks[cards, LOOK]
        yield game._replace(is_repeat=is_repeat, had_look=had_look) if is_repeat or had_look else game
        if game.was_tried:
            tries[cards] = [*earlier, moves]


class KnownHelp:
    """Judges any replay: by this rule if its file is in the library, and else by its hints and undos."""

    def __init__(self) -> None:
        self._helped: set[tuple[str, str]] | None = None
        self._is_library: dict[str, bool] = {}

    def had_help(self, report: "Report") -> bool:
        folder, name = os.path.split(report.file)
        if folder not in self._is_library:
            self._is_library[folder] = game_files.is_library_file(report.file)
        if report.assisted or not (report.ok and self._is_library[folder]):
            return report.assisted
        from .played_games import digest_of_report

        if self._helped is None:
            helped = ((path, game) for path, game in _judged(_library_games()) if game.had_help)
            self._helped = {(os.path.basename(path), game.game_digest) for path, game in helped}
        return (name, digest_of_report(report)) in self._helped


def note_look(*games: Game) -> bool:
    """Call this before telling of the unseen cards of these games, or of what follows from them.

    Says whether the library has a game in play on them. Raises `StorageError` if that can't be marked.
    """
    # Only a lone game is looked for as a copied position, since that reads a file.
    deals = [_deal_behind(game) if len(games) == 1 else game.deal for game in games]
    if any(map(_is_coming_daily, deals)):
        with suppress(StorageError):
            game_files.create_home()
    return _mark(LOOK, deals, _games_on(deals))


def note_watching(game: Game) -> None:
    """Call this before showing a game's boards. That is a look, unless the player got as far themselves."""
    if not game.move_count:
        return
    deal = game.deal
    on_cards = _games_on([deal])
    if not any(_has_reached(path, game) for path, _ in on_cards):
        _mark(LOOK, [deal], on_cards)


def note_try(game: Game, path: str | None, *, is_routine: bool = False) -> None:
    """Call this when a game gets moves or a hint. `path` is its file, if it has one.

    A move `is_routine` unless it is a game's first. It must be quick, so it is held only against the current
    game and the daily deal.
    """
    if path and game_files.is_library_file(path):
        if is_routine:
            return
        deal, own = game.deal, game_files.name_in_library(path)
        on_cards = _games_on([deal], leaving_out=own)
        if any(other.was_tried for _, other in on_cards):
            _save({(cards_digest(deal) or "", TRY): _clear_games(TRY, on_cards)})
    elif not is_routine or _is_coming_daily(game.deal) or _is_current(game.deal):
        deal = _deal_behind(game)
        if os.path.isdir(game_files.home()) and (cards_digest(deal), TRY) not in read_marks():
            _mark(TRY, [deal], _games_on([deal]))


def _mark(cause: str, deals: list[Deal], games: _Games) -> bool:
    """Marks the cards of `games` that are in play, and of a daily deal that the player has yet to begin.

    A try marks those of finished games too, so that its later moves need not read the library again.
    """
    by_cards: dict[str | None, _Games] = defaultdict(list)
    for path, game in games:
        by_cards[game.cards_digest].append((path, game))
    in_play = {game.cards_digest for _, game in games if game.status == "playing" or cause == TRY}
    to_come = {cards_digest(deal) for deal in deals if _is_coming_daily(deal)} - by_cards.keys()
    _save({(cards, cause): _clear_games(cause, by_cards[cards]) for cards in in_play | to_come if cards})
    return bool(in_play)


def _save(marks: Marks) -> None:
    # No game can go on in a library that is missing or read-only.
    if marks and os.access(game_files.home(), os.W_OK):
        add_marks(marks)


def _clear_games(cause: str, games: _Games) -> list[str]:
    moved = (game for _, game in games if game.move_count)
    return [game.moves_digest for game in moved if cause == LOOK or not game.is_repeat]


def _is_coming_daily(deal: Deal) -> bool:
    """Whether it has a seed of today's daily deal, or of a later day's."""
    seed = deal.seed or ""
    return seed.startswith("daily-2") and seed >= f"daily-{game_files.today()}"


def _is_current(deal: Deal) -> bool:
    """Whether the library's current game has these cards."""
    with suppress(SolitaireError):
        path = game_files.chosen_file(None)
        return game_files.is_named_after(path, deal) and load(path).game.deal.cards == deal.cards
    return False


def _deal_behind(game: Game) -> Deal:
    """A position that was copied from the current game stands for that game's cards."""
    if game.start_position is not None:
        # The library may have no current game, or one that has no such form.
        with suppress(SolitaireError):
            current = load(game_files.chosen_file(None)).game
            if _visible_position(current) == _visible_position(game.at(0)):
                return current.deal
    return game.deal


def _visible_position(game: Game) -> str:
    return game.kind.write_position(game.position, game.rules, show_hidden=False)


def _has_reached(path: str, game: Game) -> bool:
    with suppress(SolitaireError):
        own = load(path).game
        return own.rules == game.rules and own.moves[: game.move_count] == game.moves
    return False


def _games_on(deals: list[Deal], leaving_out: str | None = None) -> _Games:
    """The library's games on the cards of these deals."""
    wanted = {cards_digest(deal) for deal in deals} - {None}
    if not wanted or not game_files.may_hold(deals, leaving_out):
        return []
    from .played_games import written_only_if

    # The command may be about a file elsewhere, and then leaves no cache behind.
    with written_only_if(False):
        games = _library_games()
    return _judged(
        [(path, game) for path, game in games if game.cards_digest in wanted and path != leaving_out]
    )


def _judged(games: _Games) -> _Games:
    marked = with_help_marked(game for _, game in games)
    return [(path, game) for (path, _), game in zip(games, marked, strict=True)]


def _library_games() -> _Games:
    from . import played_games
    from .played_games import PlayedGame

    findings = played_games.findings(game_files.game_files()[::-1], jobs=None)
    found = ((path, one) for path, in_file in findings.items() for one in in_file)
    return [(path, one) for path, one in found if isinstance(one, PlayedGame)]
