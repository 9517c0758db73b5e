"""The Superstition board in sentences, for a screen reader."""

from solitaire.core.protocol import RuleValues, View
from solitaire.core.style import Style
from solitaire.core.text import counted
from solitaire.core.words import card_in_words, cards_in_words, spoken

from .board import POINTS_IN_WORDS, card_lists, next_step
from .rules import DIRECTIONS, ROUNDS

_ACES = ("", " Its ace has turned once.", " Its ace has turned twice.")


def board_in_words(view: View, rules: RuleValues) -> list[str]:
    sizes = f"Hand: {counted(view['hand'], 'card')}. Deck: {counted(view['deck'], 'card')}."
    return [f"Round {view['round']} of {ROUNDS}. {sizes}", *_places_and_notes(view)]


def changes_in_words(earlier: View, view: View, rules: RuleValues) -> list[str]:
    if view["round"] != earlier["round"]:
        return board_in_words(view, rules)
    known = _places_and_notes(earlier)
    return [sentence for sentence in _places_and_notes(view) if sentence not in known]


def _places_and_notes(view: View) -> list[str]:
    lists = [f"{title}: {cards_in_words(cards) or 'none'}." for title, cards in card_lists(view).items()]
    steps = [f"{spoken(step).rstrip('.')}." for step in next_step(view, Style(), {})]
    return [*(_place(view, at) for at in range(4)), *lists, *steps]


def _place(view: View, at: int) -> str:
    place = view["places"][at]
    cards = f"{card_in_words(place['component'])}, free"
    if place["fate"]:
        cards = f"{card_in_words(place['fate'])} on {card_in_words(place['component'])}"
    points = f", {POINTS_IN_WORDS[place['points']]}" if place["points"] is not None else ""
    return f"Place {at + 1}, {DIRECTIONS[at]}: {cards}{points}.{_ACES[place['turns']]}"
