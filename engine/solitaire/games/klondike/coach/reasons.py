"""Why one play is worse than another: plain facts about the cards that the player has seen.

A fact is given only if it holds of the worse play and not of the better one. The best fact is an obstacle,
which is found by trying to make the better play after the worse one.
"""

from collections.abc import Iterator

from solitaire.core.cards import DECK, KING, NAMES, RANKS, SUIT_OF, SUITS, fits_on, label, rank_of
from solitaire.core.review import Reason
from solitaire.core.style import cards_named_in
from solitaire.core.text import counted, listed

from ..rules import MOVES, TURN, Klondike
from .move_facts import comes_down, shows_new_card
from .obstacles import Play, Step, attempt_after, card_under, seen_places
from .planner import is_looking_free
from .plans import Horizon
from .sight import is_played_for_cards_home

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
_RANK_WORDS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen"}

_MOST_CARDS_NAMED = 3
# In cards that have to go home first.
_CLEARLY_FURTHER = 2
_STATES_TO_PROVE_A_DEAD_END = 3000

_GIVE_THE_PLACE = "when two cards want one place, give it to the one that frees more"
_TWO_STOCK_CARDS = "when two stock cards want one place"
_PUT_IT_OFF = "put off a move that takes another card's only place"
_DEEPER_FIRST = "open the pile with more face-down cards first"
_KEEP_THE_PLACE = "use up a place only when that helps to turn up a card"
_KEEP_IT_DOWN = "keep a card on the piles while a lower card still needs it as a place"
_HOME_FIRST = "before you cover a card, check whether it should go home first"
_WRONG_ORDER = "Another card should move first."
_PLAN_THE_STOCK = "before you take a stock card, check which ones you need behind it"
_PLAY_BEFORE_TURNING = "before you turn, check whether the turned card has a use now"
_PILES_BEFORE_TURNING = "make your moves on the piles before you turn past a card"


def why_better(start: Klondike, played: list[str], better: list[str]) -> Reason:
    """The most telling fact, and what follows from it."""
    reason = next(_Comparison(start, Play(start, played), Play(start, better)).reasons())
    if _shuts_every_way(start, played) and not _shuts_every_way(start, better):
        return reason._replace(text=f"{reason.text} After your move, no play can ever show another card.")
    return reason


def _reason(kind: str, advice: str, *sentences: str, warning: str = "") -> Reason:
    """The first sentence is the `warning` too. Where it would give the better play away, pass another."""
    said = [sentence for sentence in sentences if sentence]
    return Reason(kind, " ".join(said), f"Next time, {advice}.", warning or said[0])


class _Comparison:
    def __init__(self, start: Klondike, played: Play, better: Play) -> None:
        self._start, self._played, self._better = start, played, better
        self._unseen = set(start.unseen())
        self._attempt = attempt_after(played, better, self._unseen)

    def reasons(self) -> Iterator[Reason]:
        """The most telling first. There is always one."""
        yield from self._cards_brought_down()
        yield from self._haste()
        yield from self._obstacle()
        yield from self._wasted_pass()
        for spent in self._what_it_spends():
            is_one_sentence = ". " not in spent.text
            way_out = self._way_out(spent) if is_one_sentence else ""
            yield spent._replace(text=f"{spent.text} {way_out}".rstrip())
        if deeper := self._deeper_pile():
            warning = "It opens a pile that has fewer face-down cards to free than another."
            yield _reason("wrong-pile", _DEEPER_FIRST, deeper, warning=warning)
        if waiting := self._could_wait():
            advice = "turn up a face-down card first, and make other moves afterwards"
            yield _reason("haste", advice, waiting, warning=self._too_soon())
        yield from self._wrong_order()
        yield from self._slight_differences()

    # What makes the better play impossible

    def _obstacle(self) -> Iterator[Reason]:
        _, step, is_out_of_reach = self._attempt
        if step is None:
            return
        if is_out_of_reach:
            yield self._out_of_reach(step)
            return
        for ours in self._played.steps:
            if ours.card != step.card and (reason := self._in_the_way(ours, step)):
                yield reason

    def _in_the_way(self, ours: Step, theirs: Step) -> Reason | None:
        """How a step of the worse play bars this step of the better one, if it does."""
        card, other, use = label(ours.card), label(theirs.card), self._use_of(theirs)
        is_same_suit = SUIT_OF[ours.card] == SUIT_OF[theirs.card]
        if theirs.goes_home:
            if ours.onto == theirs.card:
                return _reason(
                    "covered-card", _HOME_FIRST, f"{card} covers {other}, which could have gone home.", use
                )
            if comes_down(ours.move) and is_same_suit:
                text = f"With {card} off its foundation, {other} can't go home."
                return _reason(
                    "card-brought-down", "leave a card at home while the next one can follow it", text, use
                )
            return None
        if comes_down(theirs.move) and ours.goes_home and is_same_suit:
            text = f"{card} goes home on top of {other}, which then can't come back down."
            return _reason(
                "home-too-soon",
                "check whether a pile needs a card back before you cover it at home",
                text,
                use,
            )
        if self._has_place(self._played.end, theirs.card):
            return None
        rival = self._named(ours.before, [theirs.card])
        if ours.goes_home and ours.card == theirs.onto:
            return _reason("home-too-soon", _KEEP_IT_DOWN, f"{card} was the only place for {rival}.", use)
        if ours.goes_home or ours.onto != theirs.onto:
            return None
        taken = _takes_only_place(ours, rival)
        if deeper := self._deeper_pile():
            return _reason("wrong-pile", _DEEPER_FIRST, taken, deeper)
        if theirs.card in self._better.stock_cards and ours.card in self._played.stock_cards:
            advice, difference = self._between_stock_cards(ours, theirs)
            return _reason("only-place", f"{_TWO_STOCK_CARDS}, {advice}", taken, difference)
        if theirs.card in self._better.stock_cards and not self._pile_opened(self._better):
            advice = "keep a place for a card that has to get out of the stock"
            return _reason("only-place", advice, taken, f"The better play gets {other} out of the stock.")
        return _reason("only-place", _GIVE_THE_PLACE, taken, use)

    def _between_stock_cards(self, ours: Step, theirs: Step) -> tuple[str, str]:
        """The advice and the fact that tell two stock cards apart. Only kings differ in what they take."""
        card, other, better = label(ours.card), label(theirs.card), self._better
        later = better.steps[better.steps.index(theirs) + 1 :]
        for step in later:
            if step.onto == theirs.card and not fits_on(step.card, ours.card):
                fact = f"{other} would make a place for {label(step.card)}, which does not fit on {card}."
                return "take the colour that the next card needs", fact
        wanted = self._offered(better.end).union(
            step.card for step in later if step.card in better.stock_cards
        )
        gained = sorted(wanted - self._offered(self._played.end) - set(self._played.cards))
        fact = "Either fits there, but the better play brings up {}, and turning after yours does not."
        advice = "check which cards each would bring up"
        if useful := [one for one in gained if one in better.cards or self._fits(better.end, one)]:
            return advice, fact.format(_cards(useful))
        near, far = (_cards_before_home(self._start, step.card) for step in (ours, theirs))
        if far - near >= _CLEARLY_FURTHER:
            waits = f"to go home it waits for {counted(near, 'card')} of its suit, and {other} for {far}"
            return "give it to the one that is further from home", f"{card} needs it less: {waits}."
        if gained:
            return advice, fact.format(_cards(gained))
        return (
            advice,
            f"Either fits there, but the coach expects more from the stock once {other} has left it.",
        )

    def _out_of_reach(self, step: Step) -> Reason:
        """Turning no longer brings up the card of this step of the better play."""
        card, wanted, taken = label(step.card), self._better.stock_cards, self._played.stock_cards
        earlier = [other for other in wanted[: wanted.index(step.card)] if other not in taken]
        is_next_pass = step.before.stock.pass_number == self._start.stock.pass_number + 1
        missing = f"{card} no longer comes up{' in the next pass' if is_next_pass else ''}"
        if earlier:
            missing += f", once {_cards(earlier) if len(earlier) <= 2 else 'the cards before it'} "
            missing += "is played" if len(earlier) == 1 else "are played"
        use = self._use_of(step)
        if taken and (earlier or not self._is_passed_over(step.card)):
            return _reason(
                "stock-order", _PLAN_THE_STOCK, f"Taking {_cards(taken)} shifts the stock, so {missing}.", use
            )
        if earlier:
            return _reason("missed-card", _PLAY_BEFORE_TURNING, f"After this turn, {missing}.", use)
        return _reason("missed-card", _PLAY_BEFORE_TURNING, self._passed_over([step.card]), use)

    def _use_of(self, step: Step) -> str:
        """What the better play does with the card of this step."""
        card, steps = label(step.card), self._better.steps
        if step.turns_up_card:
            return f"Moving {card} would turn up a card in pile {_pile_of(step)}."
        aim = (
            f" on the way to turning up a card in pile {_pile_of(steps[-1])}"
            if steps[-1].turns_up_card
            else ""
        )
        for later in steps[steps.index(step) + 1 :]:
            follows_home = step.goes_home and later.goes_home and SUIT_OF[later.card] == SUIT_OF[step.card]
            if follows_home or later.onto == step.card:
                name = label(later.card)
                help_ = f"let {name} go home" if follows_home else f"make a place for {name}"
                if later.turns_up_card:
                    return f"{card} would {help_}, which turns up a card in pile {_pile_of(later)}."
                return f"{card} would {help_}{',' if aim else ''}{aim}."
        if freed := [later.card for later in steps if later.goes_home and later.card == card_under(step)]:
            return f"Moving {card} would let {label(freed[0])} go home."
        if aim:
            return f"Playing {card} is a step{aim}."
        if step.goes_home:
            return f"{card} would go home."
        return (
            f"{card} would fill an empty pile."
            if step.onto is None
            else f"{card} would go onto {label(step.onto)}."
        )

    def _cards_brought_down(self) -> Iterator[Reason]:
        """Often they came down some moves ago, and only now is their way back shut."""
        if not is_played_for_cards_home(self._start) or self._shows_card(self._played):
            return
        if not self._better.moves:
            advice = "stop when no move can bring more cards home"
            yield _reason("card-brought-down", advice, "It gives back points, and gains nothing.")
        elif (lost := _most_home(self._start) - _most_home(self._played.end)) > 0:
            cards = f"{counted(lost, 'card')} that could have gone home {'is' if lost == 1 else 'are'}"
            advice = "send home the cards that can go, before a move that shuts them in"
            yield _reason("card-brought-down", advice, f"{cards} now held on the piles.")

    def _wasted_pass(self) -> Iterator[Reason]:
        """What turning gave up, where each pass counts."""
        played, better, start = self._played, self._better, self._start
        if played.stock_cards or TURN not in played.moves or start.rules.passes is None:
            return
        passed_over = (_in_this_pass(start) - _in_this_pass(played.end)) & self._offered(played.end)
        if played.end.stock.pass_number > better.end.stock.pass_number:
            plays = f"with {_cards(better.cards)} still to be played" if better.steps else "early"
            ends = f"It ends pass {start.stock.pass_number} of {start.rules.passes} {plays}."
            yield _reason("needless-pass", "make every useful play before you end a pass", ends)
            return
        for step in better.steps:
            if step.card in passed_over:
                text = f"The turn passes over {label(step.card)}, and getting back to it takes another pass."
                yield _reason("missed-card", _PLAY_BEFORE_TURNING, text, self._use_of(step))

    # What the worse play uses up, though the better play would still be possible

    def _haste(self) -> Iterator[Reason]:
        """The better play only turns the stock."""
        played, better = self._played, self._better
        if better.steps or not better.moves or not played.steps:
            return
        step = played.steps[0]
        if step.card in played.stock_cards and not is_looking_free(self._start):
            return
        if not (unseen := len(self._unseen.intersection(self._start.stock.face_down))):
            return
        hurry = f"There is no hurry: the stock has {counted(unseen, 'card')} that you have not seen"
        later = f"{label(step.card)} {'comes round again' if played.stock_cards else 'can move later'}"
        spent = next(self._what_it_spends(), None)
        act = "send home a card that may be needed" if step.goes_home else "give a card its place"
        advice = f"see more of the stock before you {act}"
        warning = spent.warning if spent else self._too_soon()
        yield _reason("haste", advice, spent.text if spent else "", f"{hurry}, and {later}.", warning=warning)

    def _too_soon(self) -> str:
        return f"You can see a new card first, and still move {label(self._played.cards[0])} after that."

    def _what_it_spends(self) -> Iterator[Reason]:
        """Stock cards that have a use come first, since they are lost and not only put at risk."""
        ours = self._offered(self._played.end).union(self._played.stock_cards)
        lost = (self._offered(self._better.end) & self._offered(self._start)) - ours
        if useful := [card for card in sorted(lost) if self._fits(self._better.end, card)]:
            yield self._lost_from_stock(useful, self._place_after_better_play(useful[0]))
        for step in self._played.steps:
            if step.goes_home:
                lower = [card for card in DECK if rank_of(card) and fits_on(card, step.card)]
                if needy := self._left_without_place(step, lower):
                    text = f"{label(step.card)} was the only place for {self._named(step.before, needy)}."
                    yield _reason("home-too-soon", _KEEP_IT_DOWN, text)
            else:
                alike = [card for card in DECK if card != step.card and _wants_same_place(card, step.card)]
                if rivals := self._left_without_place(step, alike):
                    text = _takes_only_place(step, self._named(step.before, rivals))
                    advice = _PUT_IT_OFF if step.turns_up_card else _KEEP_THE_PLACE
                    places = {self._whereabouts(step.before, card) for card in (step.card, *rivals)}
                    if places == {"in the stock"}:
                        advice = f"{_TWO_STOCK_CARDS}, leave it open until you know which you need"
                    yield _reason("only-place", advice, text)
        if lost:
            yield self._lost_from_stock(sorted(lost), "")

    def _passed_over(self, cards: list[int]) -> str:
        is_last_pass = self._start.stock.pass_number == self._start.rules.passes
        why = "and this is the last pass" if is_last_pass else "which turning alone won't bring up again"
        return f"The turn passes over {_cards(cards)}, {why}."

    def _way_out(self, spent: Reason) -> str:
        """What the player could have had in place of what the move spends."""
        if sentence := self._could_wait() or self._deeper_pile():
            return sentence
        end, named = self._better.end, cards_named_in(spent.text)
        for pile, (down, up) in enumerate(zip(end.down, end.up, strict=True), start=1):
            if (
                down
                and NAMES[up[0]] in named
                and up[0] not in self._played.cards
                and self._has_place(end, up[0])
            ):
                return f"Moving {label(up[0])} would turn up a card in pile {pile}."
        return ""

    def _place_after_better_play(self, card: int) -> str:
        end = self._better.end
        if end.fits_foundation(card):
            return f"After the better play, {label(card)} can go home."
        pile = end.up[seen_places(end, card, self._unseen)[0]]
        place = f"onto {label(pile[-1])}" if pile else "to an empty pile"
        return f"After the better play, {label(card)} can go {place}."

    def _lost_from_stock(self, cards: list[int], use: str) -> Reason:
        if (taken := self._played.stock_cards) and not all(map(self._is_passed_over, cards)):
            cards = [card for card in cards if not self._is_passed_over(card)]
            missing = f"{_cards(cards)} no longer {'comes' if len(cards) == 1 else 'come'} up"
            if not use and (pile := self._pile_opened(self._better)):
                use = f"The better play turns up a card in pile {pile}, and keeps {label(cards[0])} in reach."
            return _reason(
                "stock-order", _PLAN_THE_STOCK, f"Taking {_cards(taken)} shifts the stock, so {missing}.", use
            )
        if not use and (pile := self._pile_opened(self._better)):
            use = (
                f"You can turn up a card in pile {pile} first, and still reach {label(cards[0])} afterwards."
            )
        advice = _PLAY_BEFORE_TURNING if self._better.stock_cards else _PILES_BEFORE_TURNING
        return _reason("missed-card", advice, self._passed_over(cards), use)

    def _left_without_place(self, step: Step, cards: list[int]) -> list[int]:
        """Those that still have to move, and have a place after the better play but none after this step."""
        after, moved = step.before.after([step.move]), self._better.cards + self._played.cards
        waiting = [card for card in cards if self._whereabouts(step.before, card) and card not in moved]
        return [
            card
            for card in waiting
            if self._has_place(self._better.end, card) and not self._has_place(after, card)
        ]

    def _could_wait(self) -> str:
        """The better play turns up a card, and the first card of the worse one can still move afterwards."""
        played, better = self._played, self._better
        if not (played.steps and (pile := self._pile_opened(better))):
            return ""
        step, end = played.steps[0], better.end
        is_at_hand = step.card in self._offered(end) or any(step.card in up for up in end.up)
        fits = end.fits_foundation(step.card) if step.goes_home else self._has_place(end, step.card)
        if not (is_at_hand and fits) or step.card in better.cards:
            return ""
        return (
            f"You can turn up a card in pile {pile} first, and still play {label(step.card)} after seeing it."
        )

    def _deeper_pile(self) -> str:
        ours, theirs = self._pile_opened(self._played), self._pile_opened(self._better)
        if not (ours and theirs):
            return ""
        shallow, deep = len(self._start.down[ours - 1]), len(self._start.down[theirs - 1])
        if deep <= shallow:
            return ""
        return f"Pile {theirs} has {deep} face-down cards to free, and pile {ours} only {shallow}."

    def _wrong_order(self) -> Iterator[Reason]:
        """Both plays take the same stock card, but the better one takes others before it."""
        taken, wanted, ends = self._played.stock_cards, self._better.stock_cards, self._attempt.ends
        if not (ends and taken and taken[0] in wanted[1:]):
            return
        if lost := self._offered(self._better.end).difference(*map(self._offered, ends)):
            order = f"If you take {label(taken[0])} before {label(wanted[0])}"
            text = f"{order}, turning no longer brings up {_cards(sorted(lost))} at the end of the play."
            advice = "when you want two stock cards, try both orders in your head first"
            yield _reason("stock-order", advice, text, warning=f"It takes {label(taken[0])} too soon.")

    def _slight_differences(self) -> Iterator[Reason]:
        played, better = self._played, self._better
        kept = self._offered(better.end) - self._offered(played.end).union(played.stock_cards)
        if kept and (played.stock_cards or TURN in played.moves):
            cards = sorted(kept, key=lambda card: (not self._fits(better.end, card), card))
            text = f"After the better play, turning brings up {_cards(cards)}. After yours, it does not."
            warning = f"After it, turning does not bring up {_cards(cards)}."
            if played.stock_cards:
                yield _reason("stock-order", _PLAN_THE_STOCK, text, warning=warning)
            yield _reason("missed-card", _PLAY_BEFORE_TURNING, text, warning=warning)
        for step in played.steps[-1:]:
            if (
                not step.turns_up_card
                and step.onto is not None
                and [step.onto] in (up[-1:] for up in better.end.up)
            ):
                text = f"{label(step.card)} covers {label(step.onto)}, which can't go home while it is there."
                yield _reason("covered-card", "cover a card only with a move that frees another", text)
        if extra := [card for card in better.stock_cards if card not in played.cards]:
            text = f"The better play first gets {_cards(extra)} out of the stock."
            yield _reason("other", "look for stock cards that you can play first", text, warning=_WRONG_ORDER)
        if (pile := self._pile_opened(better)) and not self._shows_card(played):
            text = f"It turns up no card, while the better play turns one up in pile {pile}."
            advice = "look first for a way to turn up a face-down card"
            yield _reason("other", advice, text, warning="It turns up no card, and another play would.")
        if spent := [card for card in played.cards if card not in better.cards]:
            text = f"It commits {_cards(spent)}, while the better play leaves that choice open."
            advice = "put off a move that can't be taken back until you need it"
            yield _reason("other", advice, text, warning=f"It commits {_cards(spent)} too soon.")
        advice = "try the moves in another order in your head before you make one"
        if extra := [card for card in better.cards if card not in played.cards]:
            yield _reason(
                "other", advice, f"The better play first moves {_cards(extra)}.", warning=_WRONG_ORDER
            )
        text = "The better play makes these moves in another order, or to other places."
        yield _reason("other", advice, text, warning="Another order or another place works out better.")

    # Questions about cards

    def _shows_card(self, play: Play) -> bool:
        return len(play.end.unseen()) < len(self._unseen)

    def _pile_opened(self, play: Play) -> int | None:
        return _pile_of(play.steps[-1]) if play.steps and play.steps[-1].turns_up_card else None

    def _offered(self, position: Klondike) -> set[int]:
        """The seen cards that turning alone makes playable."""
        return {card for card, _ in position.stock.reachable()} - self._unseen

    def _is_passed_over(self, card: int) -> bool:
        """Whether the worse play's turns lose this card, before it takes any from the stock."""
        first = self._played.step_of(self._played.stock_cards[0])
        return first is not None and card in self._offered(self._start) - self._offered(first.before)

    def _has_place(self, position: Klondike, card: int) -> bool:
        return bool(seen_places(position, card, self._unseen))

    def _fits(self, position: Klondike, card: int) -> bool:
        return position.fits_foundation(card) or self._has_place(position, card)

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
        """Cards of one rank. An unseen one is on no board, so it is described and not named."""
        by_place: dict[str, list[str]] = {}
        for card in cards:
            if card not in self._unseen:
                by_place.setdefault(self._whereabouts(position, card), []).append(label(card))
        words = [listed(names) + (f" ({place})" if place else "") for place, names in by_place.items()]
        if unseen := [card for card in cards if card in self._unseen]:
            words.append(f"a {_sort_of(unseen[0])} that you have not seen yet")
        return listed(words)


def _takes_only_place(step: Step, rivals: str) -> str:
    place = "the empty pile" if step.onto is None else label(step.onto)
    return f"{label(step.card)} takes {place}, the only place for {rivals}."


def _sort_of(card: int) -> str:
    """Such as "red 7". Any king can fill an empty pile, so a king's colour does not matter."""
    if rank_of(card) == KING:
        return "king"
    rank = RANKS[rank_of(card)]
    colour = "red" if SUITS[SUIT_OF[card]] in "DH" else "black"
    return f"{colour} {_RANK_WORDS.get(rank, rank)}"


def _wants_same_place(card: int, other: int) -> bool:
    """Twins do, and so do all kings."""
    return card == other ^ 1 or rank_of(card) == rank_of(other) == KING


def _pile_of(step: Step) -> int:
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


def _cards_before_home(position: Klondike, card: int) -> int:
    return rank_of(card) - position.foundations[SUIT_OF[card]]


def _most_home(position: Klondike) -> int:
    horizon = Horizon(position)
    return horizon.most_home_after(horizon.empty_plan)


def _shuts_every_way(start: Klondike, moves: list[str]) -> bool:
    """Whether it is proven that neither these moves nor any after them show a card."""
    if not start.unseen() or (moves and shows_new_card(start.after(moves[:-1]), moves[-1])):
        return False
    horizon = Horizon(start.after(moves))
    limit = _STATES_TO_PROVE_A_DEAD_END
    return (
        not horizon.finder.find(horizon.start.state, horizon.hidden, 1, limit) and horizon.finder.is_complete
    )
