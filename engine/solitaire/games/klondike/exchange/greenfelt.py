"""Green Felt's game numbers."""

from solitaire.core.cards import SUIT_CARDS

_MULTIPLIER = 16807
_MODULUS = 2**31 - 1
_ROUNDS = 7
LAST_NUMBER = _MODULUS - 1


def numbered_deal(number: int) -> tuple[int, ...]:
    cards = [card for suit in SUIT_CARDS for card in suit]
    state = number
    for _ in range(_ROUNDS):
        for place in range(len(cards)):
            state = state * _MULTIPLIER % _MODULUS
            other = state % len(cards)
            cards[place], cards[other] = cards[other], cards[place]
    return tuple(reversed(cards))
