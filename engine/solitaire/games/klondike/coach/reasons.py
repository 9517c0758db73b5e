"""Why one play is worse than another: plain facts about the cards that the player has seen.

A fact is given only if it holds of the worse play and not of the better one.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from solitaire.core.cards import DECK, KING, fits_on, label, rank_of
from solitaire.core.review import Reason
from solitaire.core.text import counted, listed

from ..rules import FOUNDATION, MOVES, TURN, TURNED, Klondike
from .planner import is_looking_free
from .plans import Horizon
from .sight import is_played_for_cards_home, moved_card, position_after, shows_new_card, turns_up_card

MISTAKE_KINDS = {
    "only-place": "taking the only place of another card",
    "home-too-soon": "sending home a card that the piles still needed",
    "covered-card": "covering a card that should have gone home",
    "stock-order": "taking stock cards in an order that hides others",
    "missed-card": "turning past a card that should have been played",
    "needless-pass": "using up a pass too soon",
    "haste": "playing a card that could have waited",
    "wrong-pile": "turning up a card in the wrong pile",
    "card-brought-down": "bringing a card down for too little",
    "other": "other errors",
}
_MOST_CARDS_NAMED = 3
_STATES_TO_PROVE_A_DEAD_END = 3000


class _Weight(IntEnum):
    """How much a fact explains."""

    SLIGHT = 1
    LIKELY = 2
    # It is what makes the better play impossible.
    DECISIVE = 3


class _Fact(NamedTuple):
    weight: _Weight
    kind: str
    text: str


class _Step(NamedTuple):
    """A card's move. `onto` is the card that it lands on, and None for a foundation or an empty pile."""

    before: Klondike
    move: str
    card: int
    onto: int | None

    @property
    def goes_home(self) -> bool:
        return MOVES[self.move][1] == FOUNDATION

    @property
    def turns_up_card(self) -> bool:
        return turns_up_card(self.before, self.move)


class _Play:
    def __init__(self, start: Klondike, moves: list[str]) -> None:
        self.moves, self.steps, self.end = moves, list[_Step](), start.copy()
        for move in moves:
            if move != TURN:
                target = MOVES[move][1]
                pile = [] if target == FOUNDATION else self.end.up[target]
                card = moved_card(self.end, move)
                self.steps.append(_Step(self.end.copy(), move, card, pile[-1] if pile else None))
            self.end.apply(move)
        self.cards = [step.card for step in self.steps]
        self.stock_cards = [step.card for step in self.steps if MOVES[step.move][0] == TURNED]

    def step_of(self, card: int) -> _Step | None:
        return next((step for step in self.steps if step.card == card), None)


def why_better(start: Klondike, played: list[str], better: list[str]) -> Reason:
    """The most telling fact, and perhaps a second."""
    comparison = _Comparison(start, _Play(start, played), _Play(start, better))
    first, *others = sorted(comparison.facts(), key=lambda fact: -fact.weight)
    seconds = [fact.text for fact in others if fact.weight >= _Weight.LIKELY and fact.kind != first.kind]
    if _shuts_every_way(start, played) and not _shuts_every_way(start, better):
        seconds = ["After that, no play can show another card."]
    return Reason(first.kind, " ".join([first.text, *seconds[:1]]))


class _Comparison:
    def __init__(self, start: Klondike, played: _Play, better: _Play) -> None:
        self._start, self._played, self._better = start, played, better
        self._unseen = set(start.unseen())

    def facts(self) -> Iterator[_Fact]:
        """Of equally telling ones, the better come first. There is always one."""
        yield from self._cards_brought_down()
        yield from self._haste()
        for step in self._played.steps:
            if step.goes_home:
                yield from self._home_too_soon(step)
            else:
                yield from self._only_place(step)
                yield from self._covered_card(step)
        yield from self._stock_order()
        yield from self._wasted_pass()
        yield from self._could_wait()
        yield from self._wrong_pile()
        yield _Fact(_Weight.SLIGHT, "other", self._plain_difference())

    def _haste(self) -> Iterator[_Fact]:
        played = self._played
        if self._better.steps or not self._better.moves or not played.steps:
            return
        card = played.cards[0]
        if is_looking_free(self._start):
            text = f"Look at the rest of the stock first: that costs nothing, and {label(card)} can wait."
            yield _Fact(_Weight.DECISIVE, "haste", text)
        elif card not in played.stock_cards:
            yield _Fact(_Weight.DECISIVE, "haste", f"{label(card)} can wait until you have seen more cards.")
        elif card in self._offered(self._better.end):
            text = f"{label(card)} comes round again, so you can see more cards before you take it."
            yield _Fact(_Weight.LIKELY, "haste", text)

    def _only_place(self, step: _Step) -> Iterator[_Fact]:
        alike = (card for card in DECK if card != step.card and _wants_same_place(card, step.card))
        rivals = self._left_without_place(step, alike)
        place = "the empty pile" if step.onto is None else label(step.onto)
        for weight, cards in self._claims_on_place(step, rivals):
            text = f"{label(step.card)} takes {place}, the only place for {self._named(step.before, cards)}."
            yield _Fact(weight, "only-place", text)

    def _home_too_soon(self, step: _Step) -> Iterator[_Fact]:
        lower = (card for card in DECK if rank_of(card) and fits_on(card, step.card))
        needy = self._left_without_place(step, lower)
        for weight, cards in self._claims_on_place(step._replace(onto=step.card), needy):
            text = f"{label(step.card)} was the only place for {self._named(step.before, cards)}."
            yield _Fact(weight, "home-too-soon", text)

    def _left_without_place(self, step: _Step, cards: Iterable[int]) -> list[int]:
        """Those that still have to move, and that no pile takes after this step."""
        after = position_after(step.before, [step.move])
        to_move = [
            card for card in cards if self._whereabouts(step.before, card) or card in self._better.cards
        ]
        return [card for card in to_move if not self._has_place(after, card)]

    def _claims_on_place(self, step: _Step, rivals: list[int]) -> Iterator[tuple[_Weight, list[int]]]:
        """The rival that the better play puts where `step` lands, or else those that it leaves room for."""
        for card in rivals:
            theirs = self._better.step_of(card)
            if theirs and not theirs.goes_home and theirs.onto == step.onto:
                yield _Weight.DECISIVE, [card]
                return
        waiting = [card for card in rivals if card not in self._better.cards + self._played.cards]
        if waiting := [card for card in waiting if self._has_place(self._better.end, card)]:
            yield _Weight.LIKELY, waiting

    def _covered_card(self, step: _Step) -> Iterator[_Fact]:
        if step.onto is None or step.onto in self._played.cards[self._played.steps.index(step) :]:
            return
        theirs = self._better.step_of(step.onto)
        if theirs and theirs.goes_home:
            gain = f" to turn up a card in pile {_pile_of(theirs)}" if theirs.turns_up_card else ""
            text = f"{label(step.card)} covers {label(step.onto)}, which could have gone home{gain}."
            yield _Fact(_Weight.DECISIVE, "covered-card", text)

    def _cards_brought_down(self) -> Iterator[_Fact]:
        """Often they came down some moves ago, and only now is their way back shut."""
        if not is_played_for_cards_home(self._start) or self._shows_card(self._played):
            return
        if not self._better.moves:
            yield _Fact(_Weight.DECISIVE, "card-brought-down", "It gives back points, and gains nothing.")
        elif (lost := _most_home(self._start) - _most_home(self._played.end)) > 0:
            cards = f"{counted(lost, 'card')} that could have gone home {'is' if lost == 1 else 'are'}"
            yield _Fact(_Weight.DECISIVE, "card-brought-down", f"{cards} now held on the piles.")

    def _wasted_pass(self) -> Iterator[_Fact]:
        """What turning gave up, where each pass counts."""
        if self._played.stock_cards or TURN not in self._played.moves or self._start.rules.passes is None:
            return
        wanted, end = self._better.stock_cards, self._played.end
        passed_over = (_in_this_pass(self._start) - _in_this_pass(end)) & self._offered(end)
        if end.stock.pass_number > self._better.end.stock.pass_number:
            plays = f"with {_cards(self._better.cards)} still to be played" if self._better.steps else "early"
            text = f"It ends pass {self._start.stock.pass_number} of {end.rules.passes} {plays}."
            yield _Fact(_Weight.LIKELY, "needless-pass", text)
        elif later := [card for card in wanted if card in passed_over]:
            text = f"The turn passes over {_cards(later)}, and to get back there takes one of your passes."
            yield _Fact(_Weight.DECISIVE, "missed-card", text)

    def _stock_order(self) -> Iterator[_Fact]:
        """Which stock cards are taken, and in what order, settles which ones turning offers."""
        played, better = self._played, self._better
        ours = self._offered(played.end).union(played.stock_cards)
        offered_before = self._offered(self._start)
        kind = "stock-order" if played.stock_cards else "missed-card"
        uses_stock = bool(played.stock_cards) or TURN in played.moves
        missed = [card for card in better.stock_cards if card not in ours]
        if lost := [card for card in missed if card in offered_before]:
            yield _Fact(_Weight.DECISIVE, kind, self._no_longer_offered(lost))
        elif missed and uses_stock and missed[0] != better.stock_cards[0]:
            openers = better.stock_cards[: better.stock_cards.index(missed[0])]
            gain = f"would bring up {label(missed[0])}, which turning alone doesn't offer"
            yield _Fact(_Weight.LIKELY, kind, f"Playing {_cards(openers)} first {gain}.")
        kept = sorted(self._offered(better.end) - ours, key=self._urgency)
        if (lost := [card for card in kept if card in offered_before]) and ours != offered_before:
            yield _Fact(_Weight.LIKELY, kind, self._no_longer_offered(lost))
        elif kept and uses_stock:
            text = f"After the better play, turning offers {_cards(kept)}. After this one, it doesn't."
            yield _Fact(_Weight.SLIGHT, kind, text)

    def _no_longer_offered(self, cards: list[int]) -> str:
        if taken := self._played.stock_cards:
            change = f"Taking {_cards(taken)} now changes how the stock falls"
            return f"{change}, so that turning no longer offers {_cards(cards)}."
        return f"The turn passes over {_cards(cards)}, which turning alone won't offer again."

    def _could_wait(self) -> Iterator[_Fact]:
        """The better play turns up a card, and the first card of the worse one can still move afterwards."""
        played, better = self._played, self._better
        if not (played.steps and better.steps and better.steps[-1].turns_up_card):
            return
        step, end = played.steps[0], better.end
        is_at_hand = step.card in self._offered(end) or any(step.card in up for up in end.up)
        fits = end.fits_foundation(step.card) if step.goes_home else self._has_place(end, step.card)
        if is_at_hand and fits and step.card not in better.cards:
            first = f"turn up the card in pile {_pile_of(better.steps[-1])} first, and then decide"
            yield _Fact(_Weight.LIKELY, "haste", f"{label(step.card)} can wait: {first}.")

    def _wrong_pile(self) -> Iterator[_Fact]:
        ours, theirs = (play.steps[-1] if play.steps else None for play in (self._played, self._better))
        if not (ours and theirs and ours.turns_up_card and theirs.turns_up_card):
            return
        shallow, deep = (len(self._start.down[_pile_of(step) - 1]) for step in (ours, theirs))
        if deep > shallow:
            hidden = f"{deep} cards lie face down in pile {_pile_of(theirs)}"
            text = f"{hidden}, and only {shallow} in pile {_pile_of(ours)}."
            yield _Fact(_Weight.LIKELY, "wrong-pile", text)

    def _plain_difference(self) -> str:
        played, better = self._played, self._better
        if extra := [card for card in better.stock_cards if card not in played.cards]:
            return f"The better play first gets {_cards(extra)} out of the stock."
        if better.steps and better.steps[-1].turns_up_card and not self._shows_card(played):
            return f"It turns up no card, while the better play opens pile {_pile_of(better.steps[-1])}."
        if spent := [card for card in played.cards if card not in better.cards]:
            return f"It commits {_cards(spent)} for good, while the better play leaves that choice open."
        if extra := [card for card in better.cards if card not in played.cards]:
            return f"The better play first moves {_cards(extra)}."
        return "The better play makes these moves in another order, or to other places."

    def _shows_card(self, play: _Play) -> bool:
        return len(play.end.unseen()) < len(self._unseen)

    def _offered(self, position: Klondike) -> set[int]:
        """The seen cards that turning alone makes playable."""
        return {card for card, _ in position.stock.reachable()} - self._unseen

    def _has_place(self, position: Klondike, card: int) -> bool:
        """A card that has only just been turned up is no place, since the player could not count on it."""
        piles = position.piles_taking(card)
        return any(self._unseen.isdisjoint(position.up[pile][-1:]) for pile in piles)

    def _urgency(self, card: int) -> tuple[bool, int]:
        """Cards that could be played come first, and then the lowest."""
        end = self._better.end
        return not (end.fits_foundation(card) or self._has_place(end, card)), card

    def _whereabouts(self, position: Klondike, card: int) -> str:
        """Empty unless the card has yet to leave the stock or the place where it was dealt."""
        if card in self._unseen:
            return "not yet seen"
        if card in position.stock.face_down or card in position.stock.turned:
            return "in the stock"
        for down, up in zip(position.down, position.up, strict=True):
            if down and up[0] == card:
                return f"on {counted(len(down), 'face-down card')}"
        return ""

    def _named(self, position: Klondike, cards: list[int]) -> str:
        places = [(label(card), self._whereabouts(position, card)) for card in cards]
        return listed(f"{name} ({place})" if place else name for name, place in places)


def _wants_same_place(card: int, other: int) -> bool:
    """Twins do, and so do all kings."""
    return card == other ^ 1 or rank_of(card) == rank_of(other) == KING


def _pile_of(step: _Step) -> int:
    """Counted from 1."""
    return MOVES[step.move][0] + 1


def _cards(cards: list[int]) -> str:
    return listed(map(label, list(dict.fromkeys(cards))[:_MOST_CARDS_NAMED]), "and")


def _in_this_pass(position: Klondike) -> set[int]:
    stock = position.stock.copy()
    cards = set(stock.turned[-1:])
    while stock.face_down:
        stock.turn()
        cards.add(stock.turned[-1])
    return cards


def _most_home(position: Klondike) -> int:
    horizon = Horizon(position)
    return horizon.most_home_after(horizon.empty_plan)


def _shuts_every_way(start: Klondike, moves: list[str]) -> bool:
    """Whether it is proven that neither these moves nor any after them show a card."""
    if not start.unseen() or (moves and shows_new_card(position_after(start, moves[:-1]), moves[-1])):
        return False
    horizon = Horizon(position_after(start, moves))
    limit = _STATES_TO_PROVE_A_DEAD_END
    return (
        not horizon.finder.find(horizon.start.state, horizon.hidden, 1, limit) and horizon.finder.is_complete
    )
