"""Following a corrected card into a `position` as its author wrote it."""

import re

from solitaire.core.cards import CARD_PATTERN, NAMES, read_card
from solitaire.core.comments import COMMENT
from solitaire.core.deal import Deal

_CARD = re.compile(CARD_PATTERN, re.IGNORECASE)
# Cards may run together, but the "as" of "waste" is none. ## is a face-down card, and begins no comment.
_WORD_OF_CARDS = re.compile(
    rf"##+|{COMMENT.pattern}|(?<![a-z])((?:{CARD_PATTERN}[\ufe0e\ufe0f]?)+)(?![a-z])", re.IGNORECASE
)


def renamed_cards(old: Deal, new: Deal) -> dict[str, str] | None:
    """Each card's new name, if the two deals differ in nothing else. Empty for equal deals."""
    if old == new:
        return {}
    if old.position is None or new.position is None or old._replace(position=new.position) != new:
        return None
    if _CARD.split(old.position) != _CARD.split(new.position):
        return None
    pairs = zip(_CARD.findall(old.position), _CARD.findall(new.position), strict=True)
    return {before: after for before, after in pairs if before != after}


def with_cards_renamed(text: str, names: dict[str, str]) -> str:
    def renamed(card: re.Match[str]) -> str:
        return names.get(NAMES[read_card(card[0])], card[0])

    return _WORD_OF_CARDS.sub(lambda word: _CARD.sub(renamed, word[1]) if word[1] else word[0], text)
