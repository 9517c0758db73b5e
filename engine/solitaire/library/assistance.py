"""The one rule for help.

Besides hints and undos, a game in the library has had help if it went on after its player learnt of its
unseen cards. There are two ways to learn of them:

- a *look*, which is anything that we tell of those cards, such as the solver's line;
- another *try* at the same cards, under any rules and in any file or none.

The `note_` functions record these as `marks` when they happen. `with_known_help` and `KnownHelp` read them.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from solitaire.core.deal import Deal
from solitaire.core.errors import SolitaireError, StorageError
from solitaire.core.game import Game
from solitaire.replay.files import load

from . import game_files
from .marks import LOOK, TRY, add_marks, cards_digest, read_marks

# Every `move` imports this module, so `played_games`, which is slow to import, waits until it is needed.
if TYPE_CHECKING:
    from solitaire.replay.verifier import Report

    from .played_games import PlayedGame

HELP_FROM_HERE = "If your game on these cards goes on, it counts as played with help."
_DAILY_SEED = r"daily-[0-9]{4}-"


def note_look(*games: Game) -> bool:
    """Call this before telling of the unseen cards of these games, or of what follows from them.

    Returns whether the library has a game in play on those cards.
    """
    # A survey or a site passes many games, and none of those is a copied position.
    deals = [_original_deal(games[0])] if len(games) == 1 else [game.deal for game in games]
    if any(map(_is_daily, deals)):
        with suppress(StorageError):
            game_files.create_home()
    return _mark_look(deals)


def note_watching(game: Game) -> None:
    """Call this before showing a game's boards. That is a look, unless the player got as far themselves."""
    if not game.move_count:
        return
    if not any(_has_reached(played.file, game) for played in _games_on([game.deal])):
        _mark_look([game.deal])


def _mark_look(deals: list[Deal]) -> bool:
    by_cards: dict[str | None, list[PlayedGame]] = defaultdict(list)
    for played in _games_on(deals):
        by_cards[played.cards_digest].append(played)
    in_play = {cards for cards, group in by_cards.items() if any(one.status == "playing" for one in group)}
    dailies = {cards_digest(deal) for deal in deals if _is_daily(deal)}
    add_marks({(cards, LOOK): _moves_of(by_cards[cards]) for cards in in_play | dailies if cards})
    return bool(in_play)


def note_try(game: Game, path: str | None) -> None:
    """Call this when a game gets moves or a hint. `path` is its file, if it has one."""
    is_in_library = game_files.is_library_file(path)
    deal = game.deal if is_in_library else _original_deal(game)
    cards = cards_digest(deal)
    if cards is None or (cards, TRY) in read_marks():
        return
    others = _games_on([deal], leaving_out=path)
    tried = [other for other in others if other.was_tried]
    # The library's files show their own tries, so among those a mark is needed only once there are two.
    needs_mark = tried if is_in_library else others or _is_daily(deal)
    if needs_mark:
        # Only the first try was made without knowledge of the cards.
        add_marks({(cards, TRY): _moves_of(tried[:1])})


def with_known_help(games: Iterable["PlayedGame"]) -> Iterator["PlayedGame"]:
    """The library's games, oldest first, with `had_look` and `is_repeat` filled in."""
    marks = read_marks()
    # The moves of each try so far, under its cards.
    tries: dict[str, list[str]] = defaultdict(list)
    for game in games:
        cards, moves = game.cards_digest, game.moves_digest
        if cards is None:
            yield game
            continue
        had_look = (cards, LOOK) in marks and moves not in marks[cards, LOOK]
        if (cards, TRY) in marks:
            # The first try need not be the oldest file, so the mark names it. A second with the same moves
            # is a repeat all the same.
            is_repeat = moves not in marks[cards, TRY] or moves in tries[cards]
        else:
            is_repeat = bool(tries[cards])
        if game.was_tried:
            tries[cards].append(moves)
        yield game._replace(is_repeat=is_repeat, had_look=had_look) if is_repeat or had_look else game


class KnownHelp:
    """Judges any replay: by this rule if its file is in the library, and else by its hints and undos."""

    def __init__(self) -> None:
        # By folder, since resolving each file's path would slow a large run of `scores`.
        self._is_library: dict[str, bool] = {}

    def had_help(self, report: "Report") -> bool:
        folder, name = os.path.split(report.file)
        if folder not in self._is_library:
            self._is_library[folder] = game_files.is_library_file(report.file)
        if report.assisted or not report.ok or not self._is_library[folder]:
            return report.assisted
        from .played_games import digest_of_report

        return (name, digest_of_report(report)) in self._helped_games

    @cached_property
    def _helped_games(self) -> set[tuple[str, str]]:
        from .played_games import library_games

        games = with_known_help(library_games().played)
        return {(os.path.basename(game.file), game.game_digest) for game in games if game.had_help}


def _is_daily(deal: Deal) -> bool:
    """A daily deal is marked even before the library has a game on it, since its result is made to share."""
    return re.match(_DAILY_SEED, deal.seed or "") is not None


def _moves_of(games: list["PlayedGame"]) -> list[str]:
    return [game.moves_digest for game in games if game.move_count]


def _games_on(deals: list[Deal], leaving_out: str | None = None) -> list["PlayedGame"]:
    """The library's games on the cards of these deals, oldest first."""
    wanted = {cards_digest(deal) for deal in deals} - {None}
    own_file = leaving_out and game_files.name_in_library(leaving_out)
    try:
        files = [path for path in game_files.files_that_may_hold(deals) if path != own_file]
    except StorageError:
        # A game in a named file doesn't need the library, so a folder that can't be listed must not stop it.
        return []
    if not (wanted and files):
        return []
    from .played_games import games_in

    return [game for game in games_in(files) if game.cards_digest in wanted]


def _has_reached(path: str, game: Game) -> bool:
    with suppress(SolitaireError):
        own = load(path).game
        return own.rules == game.rules and own.moves[: game.move_count] == game.moves
    return False


def _original_deal(game: Game) -> Deal:
    """The game's deal, or the current game's if it starts from a copy of that game's position."""
    if game.start_position is not None:
        # The library may have no current game, or one that can't be written as a position.
        with suppress(SolitaireError):
            current = load(game_files.chosen_file(None)).game
            if _visible_position(current) == _visible_position(game.at(0)):
                return current.deal
    return game.deal


def _visible_position(game: Game) -> str:
    return game.kind.write_position(game.position, game.rules, show_hidden=False)
