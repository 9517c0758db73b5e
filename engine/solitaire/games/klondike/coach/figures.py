"""From a worth, which runs from 0 to 1 under any rules, to the figure that the player is shown."""

from solitaire.core.advice import DIGITS, Measure
from solitaire.core.cards import DECK

from ..rules import Klondike
from .sight import is_played_for_cards_home


def measure_of(position: Klondike) -> Measure:
    return "expected_score" if is_played_for_cards_home(position) else "win_chance"


def figure_of(worth: float, position: Klondike) -> float:
    start = position.rules.scoring.start if is_played_for_cards_home(position) else 0
    return round(start + loss_of(worth, position), DIGITS)


def loss_of(worth_lost: float, position: Klondike) -> float:
    scale = len(DECK) * position.rules.scoring.pile_to_foundation if is_played_for_cards_home(position) else 1
    return round(scale * worth_lost, DIGITS)
