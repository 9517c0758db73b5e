"""A deal that agrees with all that a player has seen, with the other cards at random."""

from collections.abc import Iterable
from dataclasses import replace

from solitaire.core.cards import DECK, NUMBERS
from solitaire.core.deal import Deal
from solitaire.core.observation import Observation
from solitaire.core.protocol import GameKind
from solitaire.core.shuffle import shuffled

from .real_cards.arrangement import Arrangement
from .real_cards.reading import read_position
from .real_cards.writing import position_text


def sampled_deal(kind: GameKind, observation: Observation, seed: str) -> Deal:
    seen, rules = observation.seen, observation.rules
    if seen["deck"] is None:
        whole = _sampled_start(read_position(seen["start"]).arrangement, seed)
        text = position_text(whole, is_cycle=rules["stock"] == "cycle")
        return Deal(kind, None, None, rules, text, unseen=whole.unseen_stock.intersection(whole.turned))
    known = [None if name is None else NUMBERS[name] for name in seen["deck"]]
    unseen = shuffled(set(DECK).difference(known), seed, 1)
    return Deal(kind, None, tuple(_filled(known, unseen)), rules)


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
