"""Cards as the numbers 0 to 51, and their names in text and in moves.

A card is `4 * rank + 2 * chain + twin`, with the ace as rank 0. The two chains alternate in colour from
rank to rank, so a card's twin (same rank and colour) is `card ^ 1`, and the two cards it may lie on are
`card + 4` and that one's twin. Rules about many cards at once thereby become shifts of a bit mask.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Self

from .errors import IllegalMoveError, NamesNeededError, UnreadableError
from .text import counted, listed, quote

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SUIT_SYMBOLS = "♣♦♥♠"
# A card's name in capitals, with a letter or a symbol for its suit. Add `re.IGNORECASE` for typed text.
CARD_PATTERN = f"(?:10|[{RANKS}])[{SUITS}{SUIT_SYMBOLS}]"
# In a view, a card that nobody has named yet.
UNKNOWN_CARD = "XX"
KING = 12
DECK = tuple(range(52))

SUIT_OF = tuple(SUITS.index("CSDH"[(card & 3) ^ (card >> 1 & 2)]) for card in DECK)
NAMES = tuple(RANKS[card >> 2] + SUITS[SUIT_OF[card]] for card in DECK)
NUMBERS = {name: card for card, name in enumerate(NAMES)}
# SUIT_CARDS[suit][rank]
SUIT_CARDS = tuple(tuple(NUMBERS[rank + suit] for rank in RANKS) for suit in SUITS)

# Outline symbols and the emoji selector are what phones and chat programs make of the four suits.
_SUIT_LETTERS = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_FAR_TOO_MANY = 1000
WORD = re.compile(r"[^\s,;]+")


def rank_of(card: int) -> int:
    return card >> 2


def fits_on(card: int, under: int) -> bool:
    """Whether `card` is one rank below `under` and of the other colour."""
    return under >> 1 == (card >> 1) + 2


def label(card: int) -> str:
    """The name that people read, with tens as 10."""
    return NAMES[card].replace("T", "10")


def names(cards: Iterable[int]) -> list[str]:
    return [NAMES[card] for card in cards]


def with_suit_letters(text: str) -> str:
    return text if text.isascii() else text.translate(_SUIT_LETTERS)


def find_card(word: str) -> int | None:
    return NUMBERS.get(with_suit_letters(word).upper().replace("10", "T"))


def read_card(word: str) -> int:
    card = find_card(word)
    if card is None:
        raise UnreadableError(f"{quote(word)} is not a card: write a rank and a suit, like AS, 7d or 10H")
    return card


def read_deck(text: str) -> tuple[int, ...]:
    """All 52 cards, from their names."""
    words = [word[0] for word in islice(WORD.finditer(text), _FAR_TOO_MANY)]
    if len(words) == _FAR_TOO_MANY:
        raise UnreadableError("the deck is wrong: it has far more than 52 cards")
    return full_deck([read_card(word) for word in words])


def full_deck(cards: Sequence[int]) -> tuple[int, ...]:
    """The same cards, if they are each of the 52 once."""
    counts = Counter(cards)
    if len(cards) == len(counts) == 52:
        return tuple(cards)
    faults = [f"it has {len(cards)} cards, not 52"] if len(cards) != 52 else []
    missing = names(card for card in DECK if card not in counts)
    doubled = names(card for card in DECK if counts[card] > 1)
    for fault, found in (("missing", missing), ("doubled", doubled)):
        if found:
            faults.append(f"{listed(found, 'and')} {'is' if len(found) == 1 else 'are'} {fault}")
    raise UnreadableError(f"the deck is wrong: {'; '.join(faults)}")


# Moves that name the cards which they show, such as `47=9C`, for games whose cards no program has dealt

# No move shows nearly so many cards.
_LONGEST_NAMES = 300


class ImpossibleCardError(IllegalMoveError):
    """A card can't be where a move names it, given the names so far. Either may be the wrong one."""

    advice = "If an earlier card was named wrongly, 'correct' it first"

    @classmethod
    def about(cls, card: int, reason: str) -> Self:
        return cls(f"{label(card)} can't be there: {reason}")


def split_names(word: str) -> tuple[str, list[int]]:
    """The word before `=`, and the cards after it."""
    move, sign, names = word.partition("=")
    if not sign:
        return move, []
    text = with_suit_letters(names[: _LONGEST_NAMES + 1]).upper()
    if not move or len(names) > _LONGEST_NAMES or not re.fullmatch(f"(?:{CARD_PATTERN})+", text):
        raise UnreadableError("not a move: write the move, = and the cards with no spaces, like MOVE=4d6c")
    return move, [NUMBERS[name.replace("10", "T")] for name in re.findall(CARD_PATTERN, text)]


def card_words(text: str) -> list[str]:
    """The words of a list of cards. Those that run together, as they do after `=`, are taken apart."""
    words = []
    for word in WORD.findall(text):
        letters = with_suit_letters(word).upper()
        is_run_together = re.fullmatch(f"(?:{CARD_PATTERN}){{2,}}", letters)
        words += re.findall(CARD_PATTERN, letters) if is_run_together else [word]
    return words


def with_names(move: str, cards: Sequence[int]) -> str:
    return f"{move}={''.join(NAMES[card] for card in cards)}" if cards else move


def without_names(move: str) -> str:
    return move.partition("=")[0]


def names_refused() -> UnreadableError:
    return UnreadableError("this game knows its own cards, so a move takes no names after =")


def check_names(move: str, named: Sequence[int], needed: int, shows: str, examples: Sequence[int]) -> None:
    """Refuse too few or too many names, or one given twice. `shows` says what the move shows."""
    if len(named) < needed:
        spare = [card for card in examples if card not in named]
        # Numbers of different ranks read best: 2c3d4h is plainly three cards, and acasad is not.
        readable = [card for card in spare if NAMES[card][0].isdigit()][::5]
        example = with_names(move, list(dict.fromkeys([*named, *readable, *spare]))[:needed]).lower()
        how = "name it after =" if needed == 1 else "name them in order after =, with no spaces"
        error = NamesNeededError(f"it {shows}: {how}, like {example}")
        error.shows, error.count = shows, needed - len(named)
        raise error
    if len(named) > needed:
        wanted = counted(needed, "name") if needed else "no name"
        raise IllegalMoveError(f"this move takes {wanted}, not {len(named)}")
    for at, card in enumerate(named):
        if card in named[:at]:
            raise IllegalMoveError(f"{label(card)} is named twice")
