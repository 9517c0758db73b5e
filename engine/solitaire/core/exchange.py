"""What a game provides if it shares deals and moves with other programs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from .game import Game
from .rule_options import RuleValues


class ImportedDeal(Protocol):
    @property
    def deck(self) -> tuple[int, ...]: ...

    @property
    def source(self) -> str:
        """Where it came from, for the replay."""

    @property
    def is_from_program(self) -> bool:
        """False for a plain list of cards."""


class Exchange(NamedTuple):
    read_deal: Callable[[str], ImportedDeal]
    # Whether a text names a deal by its number in some program, such as `pysol:1`.
    is_game_number: Callable[[str], bool]
    # Each game number of a range such as `pysol:1..1000`.
    expand_range: Callable[[str], Iterator[str]]
    # Whether a text that was given as a seed was more likely meant as a deal.
    looks_like_deal: Callable[[str], bool]
    writers: Mapping[str, Callable[[Sequence[str]], str]]
    # Plays a line in a named notation.
    apply_line: Callable[[Game, str, str], list[str]]
    # How other programs play the game, where that is not our default.
    usual_rules: RuleValues
