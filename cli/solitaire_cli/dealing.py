"""From the options that choose a deal to a fresh game, for the commands and for the prompt's `new`."""

import os
import shutil
import sys
import textwrap
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, NamedTuple

import solitaire
from solitaire import Replay, UnreadableError, UsageError, deal_sources
from solitaire.core.text import quote, without_comments
from solitaire.deal_sources import game_of_deal, read_source
from solitaire.dealing import ANY_DIFFICULTY, DealRequest, check_one_source
from solitaire.games import DEFAULT_GAME, find_game, looks_like_cards
from solitaire.library.daily import today
from solitaire.library.saved_game import SavedGame
from solitaire.library.settings import read_settings
from solitaire.replay.storage import input_lines

from . import options, output
from .options import RuleChoices, count, flag, value

Seed = Annotated[str | None, value("TEXT", "The same seed gives the same deal.")]
Deal = Annotated[
    str | None, value("X", "A position or another program's deal: a file, -, text, pysol:N or greenfelt:N.")
]
Table = Annotated[bool, flag("--table", "Play with a real pack, and name its cards.")]
Daily = Annotated[bool, flag("--daily", "Today's deal, which is the same for everyone.")]
Winnable = Annotated[bool | None, flag("--winnable/--no-winnable", "Only a Klondike deal that can be won.")]
Difficulty = Annotated[
    str | None, value("easy|medium|hard|any", "Only a winnable Klondike deal that is this hard.")
]
Like = Annotated[str | None, value("FILE", "The deal and rules of this replay.", callback=options.file_name)]
From = Annotated[
    str | None,
    value("FILE", "Try this replay again. That counts as an undo.", "--from", callback=options.file_name),
]
At = Annotated[int | None, count("With --from: keep its first N moves. Default: all.", least=0)]
Player = Annotated[str | None, value("NAME", "Your name, for the score tables.")]
UnsavedDeal = Annotated[str | None, value("X", "A position or a deal, as for new, in place of a saved game.")]


class DealFlags(NamedTuple):
    rules: RuleChoices
    seed: Seed = None
    deal: Deal = None
    table: Table = False
    daily: Daily = False
    winnable: Winnable = None
    difficulty: Difficulty = None
    like: Like = None
    retried: From = None
    at: At = None
    document: options.Document = None
    player: Player = None

    @property
    def has_rules(self) -> bool:
        return any(choice is not None for choice in self.rules.values())

    @property
    def asks_for_a_deal(self) -> bool:
        """Whether any flag was given that a game under way can't take."""
        return self.has_rules or self._replace(rules={}, player=None) != DealFlags({})

    def request(
        self,
        game: str | None,
        *,
        otherwise: str | None = None,
        saved_in: str | None = None,
        ask: Callable[[str], str] | None = None,
    ) -> DealRequest:
        """Without a `game`, it is the replay's, or `otherwise`, or the usual one.

        `saved_in` is the named file that the new game will go to. `ask` gets the first cards of the game that
        it is given, for --table.
        """
        self._check_together(saved_in)
        replay = self._replay()
        at = replay.game.move_count if replay and self.retried and self.at is None else self.at
        name = game or (replay.game.name if replay else otherwise or DEFAULT_GAME)
        return DealRequest(
            name,
            rules=self.rules,
            seed=self.seed,
            source=None if self.deal is None else read_source(find_game(name), self.deal),
            position=(ask or opening_cards)(name) if self.table else None,
            daily=today() if self.daily else None,
            like=replay,
            at=at,
            winnable=self.winnable,
            difficulty=self.difficulty,
            player=self.player,
        )

    def _check_together(self, saved_in: str | None) -> None:
        sources = {
            "--seed": self.seed,
            "--deal": self.deal,
            "--table": self.table or None,
            "--daily": self.daily or None,
            "--like": self.like,
            "--from": self.retried,
        }
        check_one_source(sources)
        if self.table and (self.winnable or self.difficulty not in (None, ANY_DIFFICULTY)):
            raise UsageError(
                "the cards of --table are unknown, so --winnable and --difficulty can't judge them"
            )
        if self.at is not None and self.retried is None:
            raise UsageError("--at needs --from FILE, the replay to try again")
        if self.retried and saved_in and options.is_same_file(self.retried, saved_in):
            raise UsageError(
                "--from leaves its replay as it is, so the new game needs another file", file=saved_in
            )

    def _replay(self) -> Replay | None:
        path = self.like or self.retried
        if path is None and self.document is not None:
            raise UsageError("--document needs --like FILE or --from FILE")
        return None if path is None else solitaire.load(path, document=self.document)


def deal_game(request: DealRequest, *, shows_board: bool = True) -> Replay:
    """Where no board will name the rules, a note does."""
    if request.takes_a_search:
        output.warn_if_slow(request.game)
    replay, implied, notes = request.fulfil()
    game = replay.game
    rules = find_game(game.name).describe_rules(game.rules)
    if implied:
        name, cause = implied
        output.note(f"{cause} implies --{name} {game.deal.rules[name]}: playing {rules}.")
    elif game.rules and not shows_board:
        output.note(f"Playing {rules}.")
    for note in notes:
        output.note(f"note: {note}")
    if request.seed is not None and looks_like_cards(request.seed):
        output.note(
            f"note: {quote(request.seed)} was taken as a seed, which deals other cards. "
            "For that deal, use --deal."
        )
    if request.at is not None and game.status != "playing":
        output.note(f"note: the game is already {game.status} there. For an earlier move, use --at.")
    return replay


def with_settings(request: DealRequest) -> DealRequest:
    """For a game in the library."""
    settings = read_settings()
    output.note_faults(settings.faults)
    return request.with_preferences(settings)


def note_if_daily_begun(request: DealRequest) -> None:
    if request.daily and (begun := request.begun()) and begun.game.move_count:
        output.note("note: you had begun today's deal. That game is kept: 'solitaire games' lists it.")


def opening_cards(game: str) -> str:
    """Asked for at a terminal until they can be right. Elsewhere they are the first line of the input."""
    wanted = wanted_cards(game)
    if not sys.stdin.isatty():
        line = next(filter(None, (without_comments(line).strip() for line in input_lines())), None)
        if not line:
            raise UsageError(f"--table needs {wanted}: give them as the first line of input, or with --deal")
        return line
    with suppress(ImportError):
        import readline  # noqa: F401  (importing it gives `input` line editing and history)
    _tell(f"Deal your cards, and type {wanted}. Write a card like AS, 7d or 10h, with spaces between.")
    while True:
        line = _typed_line()
        try:
            solitaire.deal(game, position=line)
        except UnreadableError as error:
            _tell(f"{output.error_text(error)}. Type them again, or quit.")
        else:
            return line


def wanted_cards(game: str) -> str:
    about = find_game(game)
    if about.opening_cards is None:
        raise UsageError(f"{about.title} can't be played with real cards")
    return about.opening_cards


def _tell(text: str) -> None:
    output.note(textwrap.fill(text, max(20, shutil.get_terminal_size().columns - 1)))


def _typed_line() -> str:
    # With its output redirected, `input` would write the question among the results.
    question = "cards> " if sys.stdout.isatty() else ""
    try:
        line = input(question).strip()
    except EOFError:
        line = "quit"
    except UnicodeError:
        line = ""
    if line.lower() in ("quit", "exit", "q"):
        raise UsageError("no cards were named, so no game was started")
    return line


def game_or_deal(file: str | None, deal: str | None, rules: RuleChoices) -> SavedGame:
    """What `hint` and `solve` are asked about. A game from `deal` is never saved."""
    if deal is None:
        if chosen := [name for name, choice in rules.items() if choice is not None]:
            raise UsageError(f"--{chosen[0]} needs --deal: a saved game has its own rules")
        return SavedGame.open(file)
    if file not in (None, os.environ.get("SOLITAIRE_FILE")):
        raise UsageError("give --file or --deal, not both")
    source = read_source(find_game(DEFAULT_GAME), deal)
    request = DealRequest(game_of_deal(source.text), rules=rules, source=source)
    return SavedGame(deal_game(request, shows_board=False))


def seeds_in_file(path: str) -> list[str]:
    seeds = deal_sources.seeds_in_file(path)
    if deal_like := list(filter(looks_like_cards, seeds)):
        output.note(
            f"note: lines like {quote(deal_like[0])} ({len(deal_like):,} in all) were taken as seeds, which "
            "deal other cards. For those deals, use --deals."
        )
    return seeds
