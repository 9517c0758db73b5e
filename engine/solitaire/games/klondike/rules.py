"""Klondike's rule options and score tables."""

from typing import NamedTuple

from solitaire.core.errors import RuleError
from solitaire.core.rule_options import RuleOption, RuleValues
from solitaire.core.text import counted

OPTIONS = (
    RuleOption(
        "stock",
        default="cycle",
        words=("cycle", "waste"),
        help="cycle (the default) has no waste pile; waste is as in Windows.",
    ),
    RuleOption("draw", default=3, numbers=range(1, 4), help="Cards per turn. Default: 3."),
    RuleOption(
        "passes",
        default="unlimited",
        numbers=range(1, 100),
        words=("unlimited",),
        help="Trips through the stock. A number implies waste.",
    ),
    RuleOption(
        "scoring",
        default="standard",
        words=("standard", "vegas"),
        help="vegas implies waste, with as many passes as cards per turn.",
    ),
)
_DEFAULTS = {option.name: option.default for option in OPTIONS}


class Scoring(NamedTuple):
    start: int
    turned_to_pile: int
    to_foundation: int
    card_turned_up: int
    from_foundation: int
    charges_for_passes: bool
    # Whether the cards that are already home count when a game starts from a position.
    pays_for_cards_home: bool = False

    def start_with(self, cards_home: int) -> int:
        return self.start + self.to_foundation * cards_home if self.pays_for_cards_home else self.start


SCORINGS = {
    "standard": Scoring(0, 5, 10, 5, -15, charges_for_passes=True),
    "vegas": Scoring(-52, 0, 5, 0, -5, charges_for_passes=False, pays_for_cards_home=True),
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


def settle(chosen: RuleValues) -> RuleValues:
    """Every rule, with the defaults that follow from those chosen."""
    rules = _DEFAULTS | chosen
    if why_waste_is_implied(chosen):
        rules["stock"] = "waste"
    if rules["stock"] == "cycle" and rules["passes"] != "unlimited":
        raise RuleError.about(
            "passes", "the cycle stock goes round without passes: drop the pass limit or use the waste stock"
        )
    if "passes" not in chosen and rules["scoring"] == "vegas" and rules["stock"] == "waste":
        rules["passes"] = rules["draw"]
    return rules


def why_waste_is_implied(chosen: RuleValues) -> str | None:
    if "stock" in chosen:
        return None
    if isinstance(chosen.get("passes"), int):
        return "A pass limit"
    return "Vegas scoring" if chosen.get("scoring") == "vegas" else None


def describe(values: RuleValues) -> str:
    passes = values["passes"]
    parts = [f"{values['stock']} stock", f"draw {values['draw']}"]
    if values["stock"] == "waste":
        parts.append(counted(passes, "pass", "passes") if isinstance(passes, int) else "unlimited passes")
    return ", ".join([*parts, f"{values['scoring']} scoring"])
