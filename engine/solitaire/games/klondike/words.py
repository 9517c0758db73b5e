"""The Klondike board in sentences, for a screen reader."""

from solitaire.core.cards import RANKS, SUIT_NAMES, SUITS
from solitaire.core.protocol import RuleValues, View
from solitaire.core.text import counted, listed
from solitaire.core.words import card_in_words, cards_in_words


def board_in_words(view: View, rules: RuleValues) -> list[str]:
    return [_foundations(view), *(_pile(view, at) for at in range(7)), *_stock(view, rules)]


def changes_in_words(earlier: View, view: View, rules: RuleValues) -> list[str]:
    homes = [
        f"{SUIT_NAMES[at].capitalize()} foundation: {_top_of(view, suit) or 'empty'}."
        for at, suit in enumerate(SUITS)
        if view["foundations"][suit] != earlier["foundations"][suit]
    ]
    piles = [_changed_pile(earlier, view, at) for at in range(7) if view["piles"][at] != earlier["piles"][at]]
    known = _stock(earlier, rules)
    return [*homes, *piles, *(sentence for sentence in _stock(view, rules) if sentence not in known)]


def _foundations(view: View) -> str:
    tops = filter(None, (_top_of(view, suit) for suit in SUITS))
    return f"Foundations: {', '.join(tops) or 'empty'}."


def _top_of(view: View, suit: str) -> str:
    height = view["foundations"][suit]
    return card_in_words(RANKS[height - 1] + suit) if height else ""


def _pile(view: View, at: int) -> str:
    down, face_up = view["piles"][at]["down"], cards_in_words(view["piles"][at]["up"])
    if not down:
        return f"Pile {at + 1}: {face_up or 'empty'}."
    if "hidden" in view:
        return f"Pile {at + 1}: face down, {cards_in_words(view['hidden']['piles'][at])}; face up, {face_up}."
    return f"Pile {at + 1}: {down} face down, then {face_up}."


def _changed_pile(earlier: View, view: View, at: int) -> str:
    """A run may be long, so the part of it that stayed is not read again."""
    old, new = earlier["piles"][at]["up"], view["piles"][at]["up"]
    if old and new and earlier["piles"][at]["down"] == view["piles"][at]["down"]:
        if new[: len(old)] == old:
            return f"Pile {at + 1} gains {cards_in_words(new[len(old) :])}."
        if old[: len(new)] == new:
            return f"Pile {at + 1} now ends with {card_in_words(new[-1])}."
    return _pile(view, at)


def _stock(view: View, rules: RuleValues) -> list[str]:
    sentences = [f"Stock: {_size(view['stock'])}."]
    if rules["stock"] == "waste":
        limit = "" if rules["passes"] == "unlimited" else f" of {rules['passes']}"
        sentences = [
            f"Stock: {_size(view['stock'])}. Waste: {_size(view['waste'])}.",
            f"Pass {view['pass']}{limit}.",
        ]
    for name, title in (("stock", "Stock, next first"), ("waste", "Covered waste, top first")):
        if cards := view.get("hidden", {}).get(name):
            sentences.append(f"{title}: {cards_in_words(cards)}.")
    return [_turned(view["turned"]), *sentences]


def _turned(cards: list[str]) -> str:
    if not cards:
        return "Turned: no card."
    behind = f", with {listed(map(card_in_words, cards[1:]), 'and')} behind it" if cards[1:] else ""
    return f"Turned: {card_in_words(cards[0])}{behind}."


def _size(count: int) -> str:
    return counted(count, "card") if count else "empty"
