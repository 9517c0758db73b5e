"""Moves that name the cards which they show, such as `47=9C`, for games whose cards no program has dealt."""

import re
from collections.abc import Sequence
from typing import Self

from .cards import CARD_PATTERN, NAMES, NUMBERS, WORD, label, with_suit_letters
from .errors import IllegalMoveError, NamesNeededError, UnreadableError
from .text import counted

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
