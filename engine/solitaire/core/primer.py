"""What a game teaches a newcomer. None of it may depend on an unseen card."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple


class Primer(NamedTuple):
    goal: str
    # Examples of what can be typed, each with its meaning.
    notation: Mapping[str, str] = {}
    # From a position to the tips that apply there, by topic. A player gets each topic once.
    tips: Callable[[Any], Mapping[str, str]] = lambda _position: {}
    # From a position to a note on a rule that surprises people. It is empty once play has shown the rule.
    notice: Callable[[Any], str] = lambda _position: ""
