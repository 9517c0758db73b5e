"""The options that choose a deal, declared once for `new`, `play` and the prompt's `new`."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import typer

import solitaire
from solitaire import Replay, UsageError
from solitaire.dealing.new_game import check_one_source
from solitaire.dealing.request import DealRequest
from solitaire.dealing.winnable import ANY_DIFFICULTY
from solitaire.games import DEFAULT_GAME
from solitaire.library.daily import today

from ..terminal.opening_cards import opening_cards
from . import options
from .groups import with_flag_group
from .rules import RuleChoices

Daily = Annotated[bool, typer.Option("--daily", help="Today's deal, which is the same for everyone.")]
Table = Annotated[
    bool, typer.Option("--table", help="Play with a real pack, and name its cards as they show.")
]
Difficulty = Annotated[
    str | None,
    typer.Option(metavar="easy|medium|hard|any", help="Only a winnable Klondike deal that is this hard."),
]
Like = Annotated[
    str | None,
    typer.Option(
        metavar="FILE", callback=options.file_name, help="The game, cards and rules of this replay."
    ),
]
From = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="FILE",
        callback=options.file_name,
        help="Try this replay again, from move --at. That counts as an undo.",
    ),
]
At = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="With --from: keep its first N moves. Default: all.")
]


class DealFlags(NamedTuple):
    """Each field is an option, but `rules`, which stands for a flag for each rule."""

    rules: RuleChoices
    seed: options.Seed = None
    deal: options.Deal = None
    table: Table = False
    daily: Daily = False
    winnable: options.Winnable = None
    difficulty: Difficulty = None
    like: Like = None
    retried: From = None
    at: At = None
    document: options.Document = None
    player: options.Player = None

    @property
    def has_rules(self) -> bool:
        return any(value is not None for value in self.rules.values())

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
        ask: Callable[[str], str] = opening_cards,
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
            deal=self.deal,
            opening_cards=ask(name) if self.table else None,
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


def with_deal_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command with the fields of `DealFlags` in place of its `flags` parameter."""
    fields = [
        field.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for field in inspect.signature(DealFlags).parameters.values()
    ]
    # In the help, the rules read best after the choice of cards.
    fields.sort(key=lambda field: field.name in ("rules", "player"))
    return with_flag_group(command, "flags", fields, DealFlags)
