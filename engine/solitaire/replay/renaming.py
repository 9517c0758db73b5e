"""Following a corrected card into a `position` as its author wrote it."""

import re

from solitaire.core.cards import CARD_PATTERN, NAMES, read_card
from solitaire.core.comments import COMMENT
from solitaire.core.deal import Deal

_CARD = f"(?i:{CARD_PATTERN})"
# Cards may run together, but the "as" of "waste" is none. ## is a face-down card, and begins no comment.
_WORD_OF_CARDS = rf"##+|{COMMENT.pattern}|(?<![A-Za-z])((?:{_CARD}[\ufe0e\ufe0f]?)+)(?![A-Za-z])"


def renamed_cards(old: Deal, new: Deal) -> dict[str, str] | None:
    """Each card's new name, if the two deals differ in nothing else. Empty for equal deals."""
    if old == new:
        return {}
    if old.position is None or new.position is None or old._replace(position=new.position) != new:
        return None
    if re.split(_CARD, old.position) != re.split(_CARD, new.position):
        return None
    pairs = zip(re.findall(_CARD, old.position), re.findall(_CARD, new.position), strict=True)
    return {before: after for before, after in pairs if before != after}


def with_cards_renamed(text: str, names: dict[str, str]) -> str:
    def renamed(card: re.Match[str]) -> str:
        return names.get(NAMES[read_card(card[0])], card[0])

    return re.sub(_WORD_OF_CARDS, lambda word: re.sub(_CARD, renamed, word[1]) if word[1] else word[0], text)
