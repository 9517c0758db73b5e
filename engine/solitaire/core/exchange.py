"""What a game provides if it shares deals and moves with other programs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from .deal import Deal
from .game import Game
from .protocol import RuleValue, RuleValues


class ImportedDeal(NamedTuple):
    """A whole `deck`, or else the text of a `position`, which may have unknown cards."""

    deck: tuple[int, ...]
    # The form that it was read from, for the replay.
    source: str
    # False for what a person typed, which says nothing of how another program plays.
    is_from_program: bool = True
    position: str | None = None
    # The rules that the text itself states or implies.
    rules: Mapping[str, RuleValue] = MappingProxyType({})
    # The rules that its address or the words around it tell. A new game takes them, but a replay does not.
    mentioned_rules: Mapping[str, RuleValue] = MappingProxyType({})
    # How doubtful parts of the text were read.
    notes: Sequence[str] = ()


class DealText(NamedTuple):
    """One of a file's deals, or ranges of game numbers, and the line on which it begins."""

    line: int
    text: str


class Exchange(NamedTuple):
    read_deal: Callable[[str], ImportedDeal]
    split_deals: Callable[[str], list[DealText]]
    # Sentences for the player about what was read, once the rules are settled.
    notes: Callable[[ImportedDeal, Deal], list[str]]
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
