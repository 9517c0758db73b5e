"""A position as the kernel's four packed numbers (see `kernel`), and the tables that the kernel uses."""

from array import array
from math import factorial
from typing import NamedTuple

from solitaire.core.cards import SUIT_CARDS, SUIT_OF, rank_of
from solitaire.core.errors import UsageError

from ..rules import Klondike, Rules, Stock

# The kernel's `case`, `stock`, `heights` and `cursor`. Other Python code only stores a state, compares
# it, and hands it back to the kernel.
State = tuple[int, int, int, int]

# A case is the sum of each pile's number of dealt cards times its weight.
PILE_WEIGHTS = tuple(factorial(pile + 1) for pile in range(7))
PILE_CASES = factorial(8)
# In place of the card of an exit, this stands for a turn of the stock.
NO_CARD = 52

_UP_TO = [[sum(1 << card for card in cards[:height]) for height in range(16)] for cards in SUIT_CARDS]
# For each card: what it adds to the packed heights of the foundations, and all the cards of its suit.
HEIGHT_STEPS = array("i", [1 << (4 * suit) for suit in SUIT_OF])
SUIT_MATES = array("Q", [_UP_TO[suit][13] for suit in SUIT_OF])
# The cards at home, by the low byte of the packed heights, and then by their high byte.
HOME_CARDS = array(
    "Q", [_UP_TO[suit][byte & 15] | _UP_TO[suit + 1][byte >> 4] for suit in (0, 2) for byte in range(256)]
)


def _every_few(byte: int, skipped: int, step: int) -> int:
    """Low byte: every `step`th set bit, after `skipped` of them. High byte: the next `skipped`."""
    bits = [1 << place for place in range(8) if byte >> place & 1]
    return ((skipped - len(bits)) % step) << 8 | sum(bits[skipped::step])


# Which stock cards turning offers, eight places at a time: by the draw, the cards to skip, and the places.
EVERY_FEW = array(
    "i",
    [_every_few(byte, skipped, step) for step in (1, 2, 3) for skipped in range(3) for byte in range(256)],
)

# The layout in which every card lies in its own place.
AS_DEALT = bytes(range(52))

_PLACE_BITS = 5
UNLIMITED_PASSES = 31
# Every rule that the searches allow for. They are written out here, so that a new one is not ignored.
_KNOWN_RULES = ("cycle", "draw", "passes", "scoring")
_KNOWN_DRAWS = (1, 2, 3)


class Exit(NamedTuple):
    """A base or a stock card leaves its place. `heights` and `cursor` are the packed numbers after it."""

    card: int
    heights: int
    cursor: int

    @classmethod
    def leading_to(cls, card: int, state: State) -> "Exit":
        _, _, heights, cursor = state
        return cls(card, heights, cursor)

    @property
    def foundations(self) -> list[int]:
        """Each suit's height after the exit."""
        return [(self.heights >> (4 * suit)) & 15 for suit in range(4)]

    @property
    def is_card_home(self) -> bool:
        return self.foundations[SUIT_OF[self.card]] > rank_of(self.card)

    @property
    def cards_still_turned(self) -> int:
        """Only for a cycle stock."""
        return self.cursor >> _PLACE_BITS


class Start(NamedTuple):
    """Each pile's dealt cards, bottom first; the stock's cards in the order they come; and the state."""

    piles: list[list[int]]
    stock: list[int]
    state: State
    is_cycle: bool
    draw: int


def encode(position: Klondike) -> Start:
    """Raises `UsageError` under a rule that the searches don't know."""
    _check_rules(position.rules)
    piles = [down + up[:1] for down, up in zip(position.down, position.up, strict=True)]
    case = sum(len(cards) * PILE_WEIGHTS[pile] for pile, cards in enumerate(piles))
    stock = position.stock
    order = (stock.turned[::-1] if stock.rules.cycle else stock.turned) + stock.face_down[::-1]
    state = case, (1 << len(order)) - 1, pack_heights(position.foundations), _cursor(stock)
    return Start(piles, order, state, stock.rules.cycle, stock.rules.draw)


def pack_heights(foundations: list[int]) -> int:
    return sum(height << (4 * suit) for suit, height in enumerate(foundations))


def cards_word(state: State) -> int:
    """All of a state but its cursor, in one number."""
    case, stock, heights, _ = state
    return (stock << 16 | case) << 16 | heights


def state_of(cards: int, cursor: int) -> State:
    return cards >> 16 & 0xFFFF, cards >> 32, cards & 0xFFFF, cursor


def _check_rules(rules: Rules) -> None:
    # A new rule's default in `Rules` is the game as the searches know it.
    unknown = [
        name
        for name, value in rules._asdict().items()
        if name not in _KNOWN_RULES and (name, value) not in rules._field_defaults.items()
    ]
    if rules.draw not in _KNOWN_DRAWS:
        unknown.append(f"draw {rules.draw}")
    if unknown:
        raise UsageError(f"the search can't allow for this game's rules: {', '.join(unknown)}")


def _cursor(stock: Stock) -> int:
    if stock.rules.cycle:
        return len(stock.turned) << _PLACE_BITS
    passes = stock.rules.passes
    # There are only 24 cards, so more passes than this can't run out.
    spare = UNLIMITED_PASSES if passes is None else min(passes - stock.pass_number, UNLIMITED_PASSES - 1)
    return spare << _PLACE_BITS | len(stock.turned)
