"""What a game provides so that puzzles can be made of it. A play is the moves up to the next new card."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, Protocol, get_args

from .game import Game
from .observation import Observation
from .protocol import RuleValues
from .review import Reason

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Appraisal(NamedTuple):
    """`figure` is the coach's number after a play: the chance of winning, or the expected score."""

    figure: float
    exact: bool


class Margins(NamedTuple):
    """How far apart two plays may be and count as equal, and must be to make a puzzle."""

    as_good: float
    puzzle: float
    # Estimates need room for their errors.
    estimated_puzzle: float
    # The least gap when a kind of mistake is asked for. Some kinds seldom cost as much as `puzzle`.
    one_kind: float

    def for_one_kind(self, times: int = 1) -> "Margins":
        return self._replace(puzzle=times * self.one_kind, estimated_puzzle=times * self.one_kind)


class PuzzleSetter(Protocol):
    """The defaults suit a game with no rule options, in which every play is one move."""

    # Two puzzles from one game are neighbours if at most this many moves lie between them.
    neighbouring_moves: int
    # Each `kind` of mistake in plain words, such as "taking the only place of another card".
    mistake_kinds: Mapping[str, str]

    def rules_needed(self, kind: str, rules: RuleValues) -> RuleValues:
        """What has to change in these rules before this kind of mistake can be made."""
        return {}

    def margins(self, observation: Observation) -> Margins: ...

    def makes_a_choice(self, observation: Observation, moves: list[str]) -> bool:
        """False for moves that only put the choice off."""
        return True

    def ends_play(self, observation: Observation, moves: list[str]) -> bool:
        """Whether nothing is left to choose after these legal moves, before a new card shows."""
        return True

    def best_play(self, observation: Observation, effort: float) -> list[str]: ...

    def level_of(self, observation: Observation, best: list[str]) -> Level:
        """How hard it is for a person to find this best play."""

    def natural_plays(self, observation: Observation) -> list[list[str]]:
        """What a player who does not look ahead might do."""

    def chances_to_err(self, game: Game, kind: str) -> Iterator[list[str]]:
        """Play the game on carelessly. Pause where moves might be this kind of mistake, and yield those."""

    def appraise(self, observation: Observation, plays: list[list[str]], effort: float) -> list[Appraisal]:
        """A play that stops short of a new card is credited with the best way to go on."""

    def describe(self, observation: Observation, moves: list[str]) -> str:
        """A play in cards."""

    def why_better(self, observation: Observation, played: list[str], better: list[str]) -> Reason: ...
