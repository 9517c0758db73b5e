"""A closer look at a position that is given for the first time.

`reading` must go on reading saved positions as it always has, slips included. This refuses the slips that
would change the cards unnoticed, and tells how it read what may be one.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from solitaire.core.cards import WORD, find_card
from solitaire.core.comments import without_comments
from solitaire.core.text import counted, listed, quote

from .reading import (
    FACE_DOWN_MARK,
    LINE_END,
    NO_CARDS,
    PILES,
    REST,
    UNKNOWN_RUN,
    entry_words,
    label_of,
    labelled_parts,
    place_of,
    unreadable,
)

_ROWS_OF_CARDS = (*PILES, "waste", "turned", "stock")
_PLACES = (*_ROWS_OF_CARDS, "foundations")
_BRACKETS = re.compile(r"\(([^()<>]*)\)|<([^()<>]*)>")
# Each of these is one card, though it could be taken for a card a character.
_DOUBLED_MARKS = ("??", "##", "###")


def check_comments(lines: Iterable[str]) -> None:
    """Refuse a `#` that was more likely meant as a face-down card, or that swallows further rows."""
    for line in lines:
        kept = without_comments(line, keep=FACE_DOWN_MARK)
        row = LINE_END.split(kept)[-1]
        if kept == line or ":" not in kept:
            continue
        comment, *later = LINE_END.split(line[len(kept) :])
        if ":" in row and label_of(row) in _PLACES and _holds_cards(comment, row):
            raise unreadable(
                f"in {place_of(label_of(row))}, # begins a comment, which would drop "
                f"{quote(comment.strip())}: write XX for a face-down card",
                label_of(row),
            )
        if dropped := [part for part in later if ":" in part and label_of(part) in _PLACES]:
            raise unreadable(
                f"a # comment runs to the end of its line, so it would drop {quote(dropped[0].strip())}"
            )


def proofread(text: str) -> tuple[str, list[str]]:
    """The position as `read_position` needs it, and notes on how it was read. Raises `UnreadableError`."""
    parts = labelled_parts(text)
    _check_rules(parts.get("rules", ""))
    is_uncounted = parts.get("stock", "").strip().lower() == REST
    notes: list[str] = []
    for name in filter(_ROWS_OF_CARDS.__contains__, parts):
        parts[name] = _each_card_bracketed(name, parts[name])
        words = entry_words(parts[name])
        _check_words(name, words)
        if is_uncounted:
            notes += _doubtful_counts(name, words)
        if name in ("waste", "turned") and "(" in parts[name]:
            notes.append(f"in '{name}', brackets hide nothing: a card that has been turned counts as seen.")
    left_out = [pile for pile in PILES if pile not in parts]
    if is_uncounted and left_out:
        piles = f"pile {left_out[0]} is" if len(left_out) == 1 else f"piles {listed(left_out, 'and')} are"
        notes.append(f"{piles} not given, and so read as empty. To say that, write '{left_out[0]}: -'.")
    return "\n".join(f"{name}: {part}" for name, part in parts.items()), notes


def _holds_cards(comment: str, row: str) -> bool:
    """Whether a comment is all cards, or begins with some where its row would else be left empty."""
    words = entry_words(comment)
    if all(map(_is_entry, words)):
        return True
    is_row_empty = not row.partition(":")[2].strip()
    return is_row_empty and all(map(_is_entry, words[:2]))


def _is_entry(word: str) -> bool:
    bare = word.strip("#()<>*")
    return not bare or find_card(bare) is not None or _is_unknown(bare)


def _is_unknown(word: str) -> bool:
    return UNKNOWN_RUN.fullmatch(word.strip("()").lower()) is not None


def _is_count(word: str) -> bool:
    return word.strip("()").isdigit()


def _check_rules(text: str) -> None:
    names = [word.lower().partition("=")[0] for word in WORD.findall(text)]
    for name in names:
        if names.count(name) > 1:
            raise unreadable(f"in 'rules', {quote(name)} is given twice", "rules")


def _each_card_bracketed(name: str, text: str) -> str:
    if re.search("[()<>]", _BRACKETS.sub("", text)):
        raise unreadable(
            f"in {place_of(name)}, a bracket has no partner: write (5S), or (5S 9D) for two", name
        )

    def spread(group: re.Match[str]) -> str:
        return "".join(f" ({word}) " for word in entry_words(group[1] or group[2] or ""))

    return _BRACKETS.sub(spread, text)


def _check_words(name: str, words: list[str]) -> None:
    for pair in pairwise(words):
        if any(map(_is_count, pair)) and all(map(_is_unknown, pair)):
            count = next(filter(_is_count, pair)).strip("()")
            raise unreadable(
                f"in {place_of(name)}, {quote(' '.join(pair))} can be counted in two ways: "
                f"for {counted(int(count), 'unknown card')}, write XX*{count} alone",
                name,
            )
    for word in words:
        if word.lower() in NO_CARDS and len(words) > 1:
            raise unreadable(
                f"in {place_of(name)}, {quote(word)} means no card at all: write XX for a face-down card",
                name,
            )


def _doubtful_counts(name: str, words: list[str]) -> Iterator[str]:
    """With `stock: rest`, no total shows up a miscount."""
    unknown = list(filter(_is_unknown, words))
    has_room_for_two = name not in PILES[:2]
    if len(unknown) == 1 and unknown[0] in _DOUBLED_MARKS and has_room_for_two:
        yield f"in {place_of(name)}, '{unknown[0]}' was read as one unknown card. For more, write XX*2."
    for word in filter(_is_count, words[1:]):
        cards = counted(int(word.strip("()")), "unknown card")
        yield f"in {place_of(name)}, '{word}' has no suit, so it was read as {cards}."
