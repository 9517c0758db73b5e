"""What a game has to provide. Code outside a game's folder knows it only as a `GameKind` and a `Position`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from hashlib import sha256
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, NoReturn, Protocol, Self

from .errors import RuleError, ScorePart, UsageError
from .style import Marks, Style
from .text import listed, quote

if TYPE_CHECKING:
    from .advice import Hint
    from .deal import CardsPlayed, Deal, Reading
    from .exchange import Exchange
    from .felt import Felt
    from .game import Game
    from .observation import Observation
    from .puzzle_setter import PuzzleSetter
    from .review import Analysis, Mistake
    from .scene import Scene
    from .search import Budget, Limits, Solution

MAX_MOVES = 100_000
# For one event or one adjustment. Any score then stays exact in a program that reads JSON numbers as floats.
MAX_POINTS = 1_000_000_000
TOO_MANY_MOVES = f"a replay holds at most {MAX_MOVES:,} moves"

Status = Literal["playing", "won", "lost", "complete"]
WINNING_STATUSES = ("won", "complete")
# Some or all of `status`, `score` and `moves`.
ResultValues = dict[str, str | int]
View = Mapping[str, Any]


class PointsTable(dict[str, int]):
    """A rule's value that spells out the points. It can't change, so rules can be hashed and shared.

    `RuleOption.read` gives each table one spelling.
    """

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type["PointsTable"], tuple[dict[str, int]]]:
        return PointsTable, (dict(self),)

    def __str__(self) -> str:
        """One word, which `RuleOption.read` takes back."""
        return "{" + ",".join(f"{key}:{points}" for key, points in self.items()) + "}"

    @property
    def label(self) -> str:
        """A short name that tells this table from others."""
        return f"table-{sha256(str(self).encode()).hexdigest()[:8]}"

    def _refuse_change(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a table of points can't be changed: change a copy, dict(table)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse_change


RuleValue = str | int | PointsTable
RuleValues = dict[str, RuleValue]
# A rule as a caller gives it. None is no choice.
RuleChoice = str | int | Mapping[str, Any] | None

# Up to this many numbers are spelled out: "1, 2 or 3", but "1 to 99".
_FEW_NUMBERS = 4


class RuleOption(NamedTuple):
    """A rule that the player chooses: a number, a word or a table. Its flag and replay key follow from it."""

    name: str
    default: str | int
    help: str
    numbers: range = range(0)
    words: tuple[str, ...] = ()
    read_table: Callable[[Mapping[str, object]], PointsTable] | None = None

    @property
    def usage(self) -> str:
        """The values in the style of a help page, such as `N|unlimited`."""
        return "|".join(self._values(many_numbers="N", table="FILE"))

    def read(self, value: object) -> RuleValue:
        """The value as a game holds it. Raises `UsageError` for one that is not on offer."""
        if self.read_table and isinstance(value, Mapping):
            return self.read_table(value)
        text = str(value).strip().lower()
        if text in self.words:
            return text
        if self.read_table and text.startswith("{"):
            return self.read_table(self._entries_in(text))
        is_decimal = text.isascii() and text.isdigit() and len(text) < 10
        if is_decimal and int(text) in self.numbers:
            return int(text)
        offered = self._values(
            many_numbers=f"{self.numbers.start} to {self.numbers.stop - 1}", table="a table of points"
        )
        raise RuleError.about(self.name, f"{self.name} is {listed(offered)}, not {quote(text)}")

    def _entries_in(self, text: str) -> dict[str, str]:
        """The keys and values of a table that is written as text, like `{turn_up:5,floor:0}`."""
        inside = re.sub(r"""["']""", "", text[1:-1])
        pairs = [entry.partition(":") for entry in inside.split(",") if entry.strip()]
        entries = {key.strip(): value.strip() for key, _, value in pairs}
        if not text.endswith("}") or len(entries) < len(pairs):
            wanted = "has each key once, like {turn_up:5,floor:0}"
            raise RuleError.about(self.name, f"a table of points {wanted}, not {quote(text)}")
        return entries

    def _values(self, many_numbers: str, table: str) -> list[str]:
        numbers = [many_numbers] if len(self.numbers) > _FEW_NUMBERS else map(str, self.numbers)
        return [*numbers, *self.words, *([table] if self.read_table else [])]


def spells_out_table(rules: Mapping[str, object]) -> bool:
    """Whether these rules bring points of their own, and don't just name a table of ours."""
    return any(isinstance(value, dict) for value in rules.values())


def plain_rules(rules: Mapping[str, object]) -> dict[str, Any]:
    """A copy that holds only text, numbers and dicts."""
    return {name: dict(value) if isinstance(value, dict) else value for name, value in rules.items()}


def table_in_words(rules: Mapping[str, object]) -> str:
    """What the label of these rules' table stands for. It is empty if they spell out no table."""
    for value in rules.values():
        if isinstance(value, dict):
            points = ", ".join(f"{key} {number}" for key, number in value.items()) or "no points"
            return f"{PointsTable(value).label}: the replays' own table, with {points}"
    return ""


class Primer(NamedTuple):
    """What a game teaches a newcomer. None of it may depend on an unseen card."""

    goal: str
    # Examples of what can be typed, each with its meaning.
    notation: Mapping[str, str] = {}
    # From a position to the tips that apply there, by topic. A player gets each topic once.
    tips: Callable[[Any], Mapping[str, str]] = lambda _position: {}
    # From a position to a note on a rule that surprises people. It is empty once play has shown the rule.
    notice: Callable[[Any], str] = lambda _position: ""


class Position(Protocol):
    """Where the cards lie, and the rules that move them."""

    __slots__ = ()

    score: int

    def apply(self, move: str) -> str:
        """Make a move from `GameKind.read_move` and return its canonical form, or raise and stay as is."""

    def apply_all(self, moves: Iterable[str], made: list[str]) -> None:
        """Make moves until one raises, and add their canonical forms to `made`."""
        for move in moves:
            made.append(self.apply(move))

    def adjust(self, points: int) -> None:
        """Add points that don't follow from the cards, in a game that `takes_adjustments`."""
        raise UsageError("this game takes no adjustments")

    def interpret(self, word: str) -> list[str] | None:
        """The moves that a typed-only shortcut stands for here, or None if the word is no shortcut."""
        return None

    def legal_moves(self) -> list[str]: ...

    def status(self) -> Status: ...

    def view(self, show_hidden: bool = False) -> View: ...

    def unseen(self) -> list[int]:
        """The cards whose place the player does not know."""
        return []

    def depends_on_unseen(self, word: str, earlier: Self) -> bool:
        """Whether the answer to a typed word depends on a card that was unseen in the earlier position."""
        return False

    def has_unknown_cards(self) -> bool:
        """Whether some cards are unknown even to the program, as they are at a real table."""
        return False

    def names_needed(self, move: str) -> int:
        """How many unknown cards a move shows. Raises if the move is illegal."""
        return 0

    def copy(self) -> Self: ...

    # Help for a person who types. None of it may depend on an unseen card.

    def ways_to_type(self, move: str) -> list[str]:
        """The ways to type a legal move, the easiest for a newcomer first."""
        return [move]

    def example_moves(self) -> list[str]:
        """The legal moves, with those first that teach a newcomer the most."""
        return self.legal_moves()

    def in_notation(self, line: str) -> str:
        """The line with plain words, such as `3 to 5`, put into notation. It changes no readable line."""
        return line

    def are_one_move(self, words: list[str]) -> bool:
        """Whether a person who types just these words means the one word that they make together."""
        return False

    def routine_move(self) -> str | None:
        """The legal move that takes no decision, if there is one."""
        legal = self.legal_moves()
        return legal[0] if len(legal) == 1 else None

    def finishing_moves(self) -> list[str]:
        """The rest of a game in which nothing is left to decide, or no moves."""
        return []


def on_first_use(module: str, name: str) -> Any:
    """An attribute of a `GameKind` that lives in one of its game's modules, such as its solver.

    The module is imported only when the attribute is used, so that a move loads no solver and no coach.
    """
    return cached_property(lambda kind: getattr(import_module(module, kind.__module__), name))


class GameKind(ABC):
    """One game. The abstract methods make it playable; the rest are extras that it may leave out."""

    name: ClassVar[str]
    title: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    rule_options: ClassVar[tuple[RuleOption, ...]] = ()
    # True if the aim is a high score, and not to win.
    is_played_for_points: ClassVar[bool] = False
    # True if a replay may list points that don't follow from the cards, such as a clock's.
    takes_adjustments: ClassVar[bool] = False
    # The 52 cards that a seed deals, in a game that one deck order settles.
    deck_from_seed: Callable[[str], tuple[int, ...]] | None = None
    # Words that `read_move` would return as they are, so that readers may skip it.
    plain_moves: ClassVar[frozenset[str]] = frozenset()
    # Why moves can't be taken back, or None if they can.
    no_undo_reason: ClassVar[str | None] = None
    # What the status `lost` stands for, to tell it from a game that was given up.
    lost_means: ClassVar[str] = "a game that its rules have ended"
    # The ratings that a winnable deal can have, easiest first.
    difficulties: ClassVar[tuple[str, ...]] = ()
    # What a player at a real table has to name first, in a game that can be played so.
    opening_cards: ClassVar[str | None] = None
    # True if all games at the table share one high-score table. Otherwise each position has its own.
    ranks_table_games_together: ClassVar[bool] = False
    quick_help: ClassVar[str] = ""
    # Its last paragraph is the notation, which may stand in columns.
    rules_page: ClassVar[str] = ""

    def __reduce__(self) -> str:
        """A game has one instance, its module's `KIND`. So it is never copied, and is pickled by name."""
        return "KIND"

    def __repr__(self) -> str:
        return f"<GameKind {self.name}>"

    @abstractmethod
    def start(self, deal: "Deal") -> Position:
        """The position before the first move."""

    @abstractmethod
    def read_move(self, word: str) -> list[str]:
        """The moves of one word of a replay. Raises `UnreadableError` if it is outside the notation."""

    @abstractmethod
    def draw_board(
        self,
        view: View,
        rules: RuleValues,
        style: Style,
        *,
        marks: Marks | None = None,
        height: int | None = None,
    ) -> list[str]:
        """The lines of the text board below its title, in `height` lines if it can."""

    @property
    def rule_names(self) -> tuple[str, ...]:
        return tuple(option.name for option in self.rule_options)

    def settle_rules(self, chosen: RuleValues) -> RuleValues:
        """Every rule, from the chosen ones. Each of those is valid on its own."""
        return {option.name: chosen.get(option.name, option.default) for option in self.rule_options}

    def describe_rules(self, rules: RuleValues) -> str:
        return ", ".join(f"{name} {value}" for name, value in rules.items())

    def heading(self, rules: RuleValues) -> str:
        return f"{self.title}, {self.describe_rules(rules)}" if rules else self.title

    def implied_rule(self, chosen: RuleValues) -> tuple[str, str] | None:
        """A rule that the player should be told was set by another choice: its name, and that cause."""
        return None

    def describe_ending(self, game: "Game") -> str:
        return f"The game is {game.status}. Score: {game.score}."

    def describe_move(self, position: Any, move: str, style: Style, *, brief: bool = False) -> str:
        """A legal move in words, which name no unseen card. `brief` leaves out what the move leads to."""
        return move

    def score_parts(self, game: "Game") -> list[ScorePart]:
        """How the game's score comes about."""
        return []

    def other_readings(self, deal: "Deal", moves: list[str], claim: ResultValues) -> Iterable["Reading"]:
        """What a replay that fails may have meant. The verifier tries whether each holds."""
        return ()

    def changes(self, earlier: View, view: View) -> Marks:
        """The cards that have moved or turned up between two views."""
        return {}

    def board_in_words(self, view: View, rules: RuleValues) -> list[str]:
        """The board as sentences for a screen reader, each of which names its place."""
        return self.draw_board(view, rules, Style())

    def changes_in_words(self, earlier: View, view: View, rules: RuleValues) -> list[str]:
        """Sentences for what differs between two views."""
        return self.board_in_words(view, rules)

    def tip(self, rules: RuleValues) -> str:
        """A line to add to the quick help under these rules."""
        return ""

    def seen_lines(self, position: Any, style: Style) -> list[str]:
        """What a player with a perfect memory knows beside the board."""
        return ["The board shows all that you have seen."]

    def seen(self, deal: "Deal", position: Any) -> View:
        """What the player has been shown and the view no longer holds."""
        return {}

    def sample(self, observation: "Observation", seed: str) -> "Game":
        """A game with the observation's moves, which lead to it. The seed places the unseen cards."""
        raise self.lacks("samples")

    def read_position(self, text: str, chosen: RuleValues) -> "Deal":
        """A deal that starts from a position. Raises `UnreadableError` for a wrong one."""
        raise self.lacks("games from a position")

    def write_position(self, position: Any, rules: RuleValues, *, show_hidden: bool) -> str:
        """The position as text that `read_position` takes."""
        raise self.lacks("position to print")

    def in_hindsight(self, deal: "Deal", position: Any) -> "Deal | None":
        """A table game's deal with the cards named since in their places, if a deal can hold them."""
        return None

    def cards_played(self, deal: "Deal", moves: list[str]) -> "CardsPlayed | None":
        """What tells a copied game from another. None if honest games are too often alike."""
        return None

    def solve(self, position: Any, limits: "Limits", *, tidy: bool) -> "Solution":
        """Search with every card known. `tidy` spends a little more on a short line."""
        raise self.lacks("solver")

    def can_find_best_score(self, rules: RuleValues) -> bool:
        """False if par and the goal `score` are refused under these rules."""
        return True

    def is_search_compiled(self) -> bool:
        """False if the search was meant to be compiled and runs interpreted."""
        return True

    def hint(self, observation: "Observation", effort: float) -> "Hint":
        raise self.lacks("coach")

    def is_played_for_score(self, rules: RuleValues) -> bool:
        """Whether the coach's number is the expected score, and not the chance of winning."""
        return self.is_played_for_points

    @property
    def puzzle_setter(self) -> "PuzzleSetter":
        raise self.lacks("puzzles")

    def has_difficulty(self, position: Any, wanted: str) -> bool:
        """Whether a winnable deal has this one of the `difficulties`."""
        raise self.lacks("difficulty rating")

    def review(self, game: "Game", budget: "Budget", advance: Callable[[], None]) -> "Analysis":
        """`budget` is for each search, and `advance` is called after each."""
        raise self.lacks("review")

    def judge_move(self, observation: "Observation", move: str) -> "Mistake | None":
        """The mistake that a review would list for this legal move, if it were made next."""
        raise self.lacks("review")

    @property
    def felt(self) -> "type[Felt] | None":
        """The game as cards on a terminal's felt. Without it, the prompt shows the text board."""
        return None

    @property
    def primer(self) -> Primer:
        return Primer(goal=f"finish a game of {self.title}.")

    def picture(self, view: View, rules: RuleValues, *, is_open: bool) -> "Scene":
        """The felt as a scene. `is_open` lays out the hidden cards, which the view must then hold."""
        raise self.lacks("picture")

    @property
    def exchange(self) -> "Exchange | None":
        """Other programs' forms of this game's deals and moves."""
        return None

    def lacks(self, extra: str) -> UsageError:
        return UsageError(f"{self.title} has no {extra}")
