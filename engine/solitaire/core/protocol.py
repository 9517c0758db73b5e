"""What a game has to provide. Replays and commands know games only through this."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, Protocol, Self

from .cards import SUIT_SYMBOLS, SUITS

MAX_MOVES = 100_000
TOO_MANY_MOVES = f"a replay holds at most {MAX_MOVES:,} moves"

Status = Literal["playing", "won", "lost", "complete"]
RuleValues = dict[str, str | int]
View = dict[str, Any]


class Position(Protocol):
    """The cards on the table, and the rules that move them."""

    score: int

    def apply(self, move: str) -> str:
        """Make a move from `GameKind.read_move` and return its canonical form, or raise and stay as is."""

    def apply_all(self, moves: Iterable[str], made: list[str]) -> None:
        """Make moves until one raises, and add their canonical forms to `made`."""

    def interpret(self, word: str) -> list[str] | None:
        """The moves that a typed-only shortcut stands for here, or None if the word is no shortcut."""

    def legal_moves(self) -> list[str]: ...

    def status(self) -> Status: ...

    def view(self, show_hidden: bool = False) -> View: ...

    def unseen(self) -> list[int]:
        """The cards whose place the player does not know."""

    def copy(self) -> Self: ...


class Style(NamedTuple):
    color: bool = False
    unicode: bool = False

    def card(self, name: str, width: int = 0) -> str:
        """A card's canonical name as a board shows it, right-aligned to `width` columns."""
        rank, suit = name[0], name[1]
        shown = rank.replace("T", "10") + (SUIT_SYMBOLS[SUITS.index(suit)] if self.unicode else suit)
        padding = " " * (width - len(shown))
        return padding + (f"\x1b[31m{shown}\x1b[0m" if self.color and suit in "DH" else shown)


class GameKind(NamedTuple):
    name: str
    title: str
    aliases: tuple[str, ...]
    rule_names: tuple[str, ...]
    # All rules, from those that were chosen.
    settle_rules: Callable[[Mapping[str, str]], RuleValues]
    describe_rules: Callable[[RuleValues], str]
    # The 52 cards that a seed deals, in a game that one deck order settles; otherwise None.
    deck_from_seed: Callable[[str], tuple[int, ...]] | None
    start: Callable[[str | None, tuple[int, ...] | None, RuleValues], Position]
    # The moves of one word of a replay. Words in `plain_moves` stand for themselves.
    read_move: Callable[[str], list[str]]
    plain_moves: frozenset[str]
    # Why moves can't be taken back, or None if they can.
    no_undo_reason: str | None
    draw_board: Callable[[View, RuleValues, Style], list[str]]
    describe_ending: Callable[[Status, View], str]
    # The best score that can still be reached, in a game where that is quick to find; otherwise None.
    par: Callable[[Any], int] | None
    quick_help: str
    rules_page: str
