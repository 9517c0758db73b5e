"""Klondike's scores. The rules report what happened as events, and a table gives each event its points."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from solitaire.core.errors import ScorePart

# Each is also a key of `Scoring`.
Event = Literal[
    "waste_to_pile", "waste_to_foundation", "pile_to_foundation", "foundation_to_pile", "turn_up", "turn_over"
]


class Scoring(NamedTuple):
    """A table of points. "Waste" is the playable turned card, under either stock."""

    start: int = 0
    waste_to_pile: int = 0
    waste_to_foundation: int = 0
    pile_to_foundation: int = 0
    foundation_to_pile: int = 0
    turn_up: int = 0
    turn_over: int = 0
    free_turn_overs: int = 0
    # Whether turning the waste over takes only the points that the player has.
    turn_over_stops_at_zero: bool = False
    # What each card earns that is already home when a game starts from a position.
    home_at_start: int = 0

    def starting_score(self, cards_home: int) -> int:
        return self.start + self.home_at_start * cards_home

    def points_for_ending(self, pass_number: int) -> int:
        """The points for turning the waste over at the end of this pass."""
        return self.turn_over if pass_number > self.free_turn_overs else 0

    def score_after(self, events: Iterable[Event], score: int, pass_number: int) -> int:
        """`score` and `pass_number` are as they stood before the events."""
        for event in events:
            if event == "turn_over":
                points = self.points_for_ending(pass_number)
                pass_number += 1
                if self.turn_over_stops_at_zero:
                    points = max(points, -max(score, 0))
            else:
                points = getattr(self, event)
            score += points
        return score


VEGAS = Scoring(
    start=-52, waste_to_foundation=5, pile_to_foundation=5, foundation_to_pile=-5, home_at_start=5
)


def standard(draw: int) -> Scoring:
    return Scoring(
        waste_to_pile=5,
        waste_to_foundation=10,
        pile_to_foundation=10,
        foundation_to_pile=-15,
        turn_up=5,
        turn_over=-100 if draw == 1 else -20,
        free_turn_overs=0 if draw == 1 else 3,
        turn_over_stops_at_zero=True,
    )


def scoring_named(name: str, draw: int) -> Scoring:
    return VEGAS if name == "vegas" else standard(draw)


# In the order of a report.
_PART_NAMES: dict[Event, str] = {
    "waste_to_foundation": "card to a foundation",
    "pile_to_foundation": "card to a foundation",
    "waste_to_pile": "turned card to a pile",
    "turn_up": "face-down card turned up",
    "foundation_to_pile": "foundation card to a pile",
    "turn_over": "waste turned over",
}


def score_parts(scoring: Scoring, events: Iterable[Event], score: int, pass_number: int) -> list[ScorePart]:
    """What `Scoring.score_after` comes to, split by the kind of event."""
    start = ScorePart(event="starting score", count=int(score != 0), points=score)
    parts = {name: ScorePart(event=name, count=0, points=0) for name in _PART_NAMES.values()}
    for event in events:
        before, score = score, scoring.score_after([event], score, pass_number)
        if event == "turn_over":
            pass_number += 1
        part = parts[_PART_NAMES[event]]
        part["count"] += 1
        part["points"] += score - before
    return [part for part in (start, *parts.values()) if part["count"]]
