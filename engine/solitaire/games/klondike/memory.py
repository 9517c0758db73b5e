"""What a Klondike player remembers beside what is on show, and deals that agree with it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from solitaire.core.cards import DECK, NAMES, NUMBERS
from solitaire.core.deal import Deal, shuffled
from solitaire.core.game import Game, replayed
from solitaire.core.observation import Observation
from solitaire.core.protocol import View
from solitaire.games import find_game, settle_rules

from .real_cards.arrangement import Arrangement
from .real_cards.table import TabletopKlondike
from .real_cards.text import position_text, read_position
from .rules import Klondike


def seen(deal: Deal, position: Klondike) -> View:
    """The stock (next first), the turned cards (playable first) and the deck, with None for unseen cards.

    A game that did not start from a fresh deal has no deck. It has `start`, the text of its first position.
    """
    known: list[str | None] = list(NAMES)
    for card in position.unseen():
        known[card] = None
    view: dict[str, object] = {
        "stock": [known[card] for card in reversed(position.stock.face_down)],
        "waste": [known[card] for card in reversed(position.stock.turned)],
    }
    deck: Sequence[int | None] | None = deal.deck
    if isinstance(position, TabletopKlondike):
        start = position.dealt.without(position.unseen())
        deck = start.dealing_order()
        if deck is None:
            return view | {"deck": None, "start": position_text(start, is_cycle=position.rules.cycle)}
    return view | {"deck": [None if card is None else known[card] for card in deck or ()]}


def sample(observation: Observation, seed: str) -> Game:
    """A game with the seen cards in their places, and the others at random."""
    kind, seen = find_game(observation.game), observation.seen
    rules = settle_rules(kind, observation.rules)
    if seen["deck"] is None:
        whole = _sampled_start(read_position(seen["start"]).arrangement, seed)
        text = position_text(whole, is_cycle=rules["stock"] == "cycle")
        deal = Deal(kind, None, None, rules, text, unseen=whole.unseen_stock.intersection(whole.turned))
    else:
        known = [None if name is None else NUMBERS[name] for name in seen["deck"]]
        unseen = shuffled(set(DECK).difference(known), seed, 1)
        deal = Deal(kind, None, tuple(_filled(known, unseen)), rules)
    return replayed(deal, observation.moves)


def _sampled_start(known: Arrangement, seed: str) -> Arrangement:
    unseen = shuffled(known.unknown_cards(), seed, 1)
    added = frozenset(unseen)
    stock, turned = _filled(known.stock, unseen), _filled(known.turned, unseen)
    return replace(
        known,
        down=[_filled(pile, unseen) for pile in known.down],
        stock=stock,
        turned=turned,
        unseen_stock=known.unseen_stock | added.intersection(stock + turned),
    )


def _filled(places: Iterable[int | None], spare: list[int]) -> list[int]:
    """Each empty place takes a card out of `spare`."""
    return [spare.pop() if card is None else card for card in places]
