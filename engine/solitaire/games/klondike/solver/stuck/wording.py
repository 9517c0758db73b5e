"""A stuck card's reason in words."""

from collections.abc import Collection

from solitaire.core.cards import SUIT_OF, SUITS, label, rank_of
from solitaire.core.text import listed

from ...rules import Stock
from .obstacles import Bar, Obstacle, Reason

_RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king"),
)
# Each follows the name of the card that is needed.
_PHRASES = {
    Bar.UNDER_IT: "lies under {it}",
    Bar.HIDDEN: "is {hidden}",
    Bar.NEVER_OFFERED: "is out of reach in the {stock}",
    Bar.COVERED_BY_TWIN: "is covered for good by {holder}",
    Bar.NEEDED_BY_TWIN: "is needed for {holder}, which lies above {card}",
    Bar.BURIED: "lies under {holder}",
    Bar.STUCK: "can never move",
    Bar.NEVER_PLAYED: "can never be played from the {stock}",
    Bar.NEVER_DOWN: "can never come down from its foundation",
    Bar.NEVER_TURNED_UP: "can never be turned up",
    Bar.NEVER_LAID: "can never get from the {stock} to a pile",
    Bar.NEVER_HOME: "can never get there",
    Bar.NOT_IN_TIME: "is never free once {card} is turned up",
}
# By a phrase's verb: how to say it of two cards, and then of one more.
_OF_BOTH = {
    "lies": ("Both {kinds} lie", "and so does"),
    "is never": ("Neither {kind} is ever", "nor is"),
    "is": ("Both {kinds} are", "and so is"),
    "can never": ("Neither {kind} can ever", "nor can"),
}


class Wording:
    def __init__(self, reason: Reason, stock: Stock, hidden: Collection[int]) -> None:
        self._reason, self._stock, self._hidden = reason, stock, hidden

    def text(self) -> str:
        reason = self._reason
        opening = f"{label(reason.card)} can never leave pile {reason.pile + 1}"
        if all(obstacle.bar is Bar.NOT_IN_TIME for obstacle in reason.obstacles):
            return f"{opening}, whatever is played."
        return " ".join(f"{sentence}." for sentence in (opening, *self._ways_out(), *self._holders()))

    def _ways_out(self) -> list[str]:
        first, second = self._reason.places[0], self._reason.places[-1]
        if first.needed is None or second.needed is None:
            never = (
                "can ever be emptied" if first.bar is Bar.NO_PILE_EMPTIED else "is empty once it is turned up"
            )
            return [f"It needs an empty pile, and none {never}", self._home()]
        kind, phrase = _kind(first.needed), self._phrase(first, it="it")
        if self._phrase(first) != self._phrase(second):
            each = f"{label(first.needed)} {phrase}, and {label(second.needed)} {self._phrase(second)}"
            return [f"It needs a {kind}: {each}", self._home()]
        verb = next(verb for verb in _OF_BOTH if phrase.startswith(verb))
        subject, likewise = _OF_BOTH[verb]
        kinds = f"{kind}es" if kind.endswith("x") else f"{kind}s"
        both = subject.format(kind=kind, kinds=kinds) + phrase.removeprefix(verb)
        home = self._reason.home
        if home.needed is not None and self._phrase(home) == self._phrase(first):
            return [f"{both}, {likewise} {label(home.needed)}, which must go home first"]
        return [both, self._home()]

    def _home(self) -> str:
        home = self._reason.home
        if home.needed is None:
            return f"Nor can {label(self._reason.card)} ever go home"
        phrase = self._phrase(home)
        if any(place.needed is not None and self._phrase(place) == phrase for place in self._reason.places):
            phrase += " either" if "never" in phrase else " too"
        return f"{label(home.needed)} must go home first, but {phrase}"

    def _holders(self) -> list[str]:
        """Why the cards that lie under other cards, or unseen, stay there."""
        reason = self._reason
        sentences = []
        if buriers := [label(card) for card in reason.buriers if card not in reason.covers]:
            sentences.append(f"{listed(buriers, 'and')} {_never_move(buriers)} either")
        if any(obstacle.bar is Bar.HIDDEN for obstacle in reason.obstacles):
            places = []
            if covers := [label(card) for card in reason.covers]:
                places.append(f"lies under {listed(covers)}, which {_never_move(covers)}")
            if any(card in self._hidden for card in (*self._stock.face_down, *self._stock.turned)):
                places.append("is out of reach in the stock")
            sentences.append(f"Every unseen card {', or '.join(places)}")
        return sentences

    def _phrase(self, obstacle: Obstacle, *, it: str = "") -> str:
        """The stuck card is "it" only where no other card could be meant."""
        stock, card = self._stock, label(self._reason.card)
        is_left_behind = stock.pass_number == stock.rules.passes and obstacle.needed in stock.turned
        return _PHRASES[obstacle.bar].format(
            it=it or card,
            card=card,
            holder="" if obstacle.holder is None else label(obstacle.holder),
            stock="waste" if is_left_behind else "stock",
            hidden="unseen" if any(turned in self._hidden for turned in stock.turned) else "face down",
        )


def _kind(card: int) -> str:
    colour = "red" if SUITS[SUIT_OF[card]] in "DH" else "black"
    return f"{colour} {_RANK_NAMES[rank_of(card)]}"


def _never_move(cards: list[str]) -> str:
    return "never moves" if len(cards) == 1 else "never move"
