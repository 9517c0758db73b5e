"""Klondike's scores. The rules report what happened as events, and a table gives each event its points."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Literal, NamedTuple

from solitaire.core.errors import RuleError, ScorePart
from solitaire.core.protocol import MAX_POINTS, PointsTable, RuleValue
from solitaire.core.text import quote, suggestion

# Each is also a key of `Scoring`.
Event = Literal[
    "waste_to_pile",
    "waste_to_foundation",
    "pile_to_foundation",
    "foundation_to_pile",
    "turn_up",
    "turn_over",
    "win",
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
    win: int = 0
    # The score is lifted to this after each event or adjustment that leaves it lower.
    floor: int | None = None
    # No file's table has the last two keys.
    # Whether turning the waste over takes only the points that the player has.
    turn_over_stops_at_zero: bool = False
    # What each card earns that is already home when a game starts from a position.
    home_at_start: int = 0

    def starting_score(self, cards_home: int) -> int:
        return self.lifted(self.start + self.home_at_start * cards_home)

    def lifted(self, score: int) -> int:
        return score if self.floor is None else max(score, self.floor)

    def points_for_ending(self, pass_number: int) -> int:
        """The points for turning the waste over at the end of this pass."""
        return self.turn_over if pass_number > self.free_turn_overs else 0

    def score_after(self, events: Iterable[Event], score: int, pass_number: int) -> int:
        """`score` and `pass_number` are as they stood before the events."""
        floor = self.floor
        for event in events:
            if event == "turn_over":
                points = self.points_for_ending(pass_number)
                pass_number += 1
                if self.turn_over_stops_at_zero:
                    points = max(points, -max(score, 0))
                score += points
            else:
                score += getattr(self, event)
            if floor is not None and score < floor:
                score = floor
        return score


VEGAS = Scoring(
    start=-52, waste_to_foundation=5, pile_to_foundation=5, foundation_to_pile=-5, home_at_start=5
)


@cache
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


def scoring_of(rule: RuleValue, draw: int) -> Scoring:
    """The table for a value of the rule `scoring`."""
    if isinstance(rule, dict):
        return Scoring(**rule)  # type: ignore[arg-type]
    if rule == "windows":
        return standard(draw)._replace(floor=0, turn_over_stops_at_zero=False)
    return VEGAS if rule == "vegas" else standard(draw)


# A table that a file or a caller spells out

TABLE_KEYS = Scoring._fields[: Scoring._fields.index("floor") + 1]


def read_table(entries: Mapping[str, object]) -> PointsTable:
    """The table in its one spelling: in the order of `TABLE_KEYS`, without the keys that change nothing."""
    table = {}
    for key, value in entries.items():
        if key not in TABLE_KEYS:
            advice = suggestion(str(key), TABLE_KEYS)
            raise RuleError.about("scoring", f"unknown key {quote(str(key))} in scoring: {advice}")
        if value is not None:
            table[key] = _number(key, value)
    return PointsTable(
        (key, table[key]) for key in TABLE_KEYS if key in table and table[key] != Scoring._field_defaults[key]
    )


def _number(key: str, value: object) -> int:
    lowest = 0 if key == "free_turn_overs" else -MAX_POINTS
    text = str(value)
    whole = re.fullmatch(r"([+-]?[0-9]{1,18})(\.0)?", text)
    if whole and lowest <= int(whole[1]) <= MAX_POINTS:
        return int(whole[1])
    wanted = f"a whole number from {lowest:,} to {MAX_POINTS:,}"
    raise RuleError.about("scoring", f"{key} is {wanted}, not {quote(text)}")


# How a score comes about

# In the order of a report.
_PART_NAMES = {
    "start": "starting score",
    "waste_to_foundation": "turned card to a foundation",
    "pile_to_foundation": "pile card to a foundation",
    "waste_to_pile": "turned card to a pile",
    "turn_up": "face-down card turned up",
    "foundation_to_pile": "foundation card to a pile",
    "turn_over": "waste turned over",
    "win": "game won",
    "adjustment": "adjustment",
    "floor": "lifted to the floor",
}


def score_parts(
    scoring: Scoring, events: Iterable[Event | int], score: int, pass_number: int
) -> list[ScorePart]:
    """What `Scoring.score_after` comes to, split by the kind of event. A number is an adjustment."""
    names = dict(_PART_NAMES)
    if scoring.waste_to_foundation == scoring.pile_to_foundation:
        names["waste_to_foundation"] = names["pile_to_foundation"] = "card to a foundation"
    parts = {name: ScorePart(event=name, count=0, points=0) for name in names.values()}

    def count(key: str, points: int) -> None:
        parts[names[key]]["count"] += 1
        parts[names[key]]["points"] += points

    if score:
        count("start", score)
    without_floor = scoring._replace(floor=None)
    for event in events:
        if isinstance(event, int):
            key, points = "adjustment", event
        else:
            key, points = event, without_floor.score_after([event], score, pass_number) - score
        if key != "win" or points:
            count(key, points)
        if key == "turn_over":
            pass_number += 1
        score += points
        if lift := scoring.lifted(score) - score:
            count("floor", lift)
            score += lift
    return [part for part in parts.values() if part["count"]]
