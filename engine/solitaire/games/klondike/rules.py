"""Klondike's rule options and score tables."""

from collections.abc import Mapping
from typing import NamedTuple

from solitaire.core.errors import RuleError
from solitaire.core.protocol import RuleValues
from solitaire.core.text import counted, listed, quote

STOCKS = ("cycle", "waste")
MAX_PASSES = 99


class Scoring(NamedTuple):
    start: int
    turned_to_pile: int
    to_foundation: int
    card_turned_up: int
    from_foundation: int
    charges_for_passes: bool


SCORINGS = {
    "standard": Scoring(0, 5, 10, 5, -15, charges_for_passes=True),
    "vegas": Scoring(-52, 0, 5, 0, -5, charges_for_passes=False),
}


class Rules(NamedTuple):
    cycle: bool
    draw: int
    passes: int | None
    scoring: Scoring

    @classmethod
    def from_values(cls, values: RuleValues) -> "Rules":
        passes = values["passes"]
        return cls(
            cycle=values["stock"] == "cycle",
            draw=int(values["draw"]),
            passes=passes if isinstance(passes, int) else None,
            scoring=SCORINGS[str(values["scoring"])],
        )

    def cost_of_ending(self, pass_number: int) -> int:
        """The points charged for turning the waste over after this pass."""
        if not self.scoring.charges_for_passes:
            return 0
        if self.draw == 1:
            return 100
        return 20 if pass_number > 3 else 0


def settle(given: Mapping[str, str]) -> RuleValues:
    """All four rules, with the defaults that follow from those given."""
    scoring = _one_of("scoring", given.get("scoring", "standard"), tuple(SCORINGS))
    draw = _number(given.get("draw", "3"), 3)
    if draw is None:
        raise RuleError.about("draw", f"draw is 1, 2 or 3, not {quote(given['draw'])}")
    limit = _number(given.get("passes", ""), MAX_PASSES)
    if limit is None and given.get("passes", "unlimited") != "unlimited":
        raise RuleError.about(
            "passes", f"passes is 1 to {MAX_PASSES} or unlimited, not {quote(given['passes'])}"
        )
    implied = "waste" if limit or scoring == "vegas" else "cycle"
    stock = _one_of("stock", given.get("stock", implied), STOCKS)
    if limit and stock == "cycle":
        raise RuleError.about(
            "passes", "the cycle stock goes round without passes: drop the pass limit or use the waste stock"
        )
    if "passes" not in given and scoring == "vegas" and stock == "waste":
        limit = draw
    return {"stock": stock, "draw": draw, "passes": limit or "unlimited", "scoring": scoring}


def describe(values: RuleValues) -> str:
    passes = values["passes"]
    parts = [f"{values['stock']} stock", f"draw {values['draw']}"]
    if values["stock"] == "waste":
        parts.append(counted(passes, "pass", "passes") if isinstance(passes, int) else "unlimited passes")
    return ", ".join([*parts, f"{values['scoring']} scoring"])


def _one_of(rule: str, value: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise RuleError.about(rule, f"{rule} is {listed(choices)}, not {quote(value)}")
    return value


def _number(text: str, highest: int) -> int | None:
    is_decimal = text.isascii() and text.isdigit() and len(text) < 10
    return int(text) if is_decimal and 1 <= int(text) <= highest else None
