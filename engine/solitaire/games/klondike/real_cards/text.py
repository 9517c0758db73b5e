"""A position as text that a person can type from a screenshot. docs/real-cards.md describes the form.

Replays store this text, so what `read_position` makes of it must never change. Stricter checks belong in
`proofread`, which sees a position only when it is first given.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from solitaire.core.cards import (
    DECK,
    NAMES,
    SUIT_CARDS,
    SUIT_NAMES,
    SUIT_OF,
    UNKNOWN_CARD,
    WORD,
    card_words,
    find_card,
    label,
    rank_of,
)
from solitaire.core.errors import PositionError, SolitaireError, UnreadableError
from solitaire.core.protocol import RuleValues
from solitaire.core.text import counted, listed, quote, suggestion, without_comments

from ..rules import OPTIONS
from .arrangement import Arrangement, Slot

_LONGEST_TEXT = 20_000
_PILES = tuple(str(pile) for pile in range(1, 8))
_LABELS = ("rules", "pass", "foundations", "waste", "turned", "stock", *_PILES)
_OTHER_LABELS = {"foundation": "foundations", "home": "foundations", **{f"pile{n}": n for n in _PILES}}
_LINE_END = re.compile(r"[\r\n;/]")
# Within a line, ## is a face-down card, as on other boards. As a comment, it would drop cards unnoticed.
_FACE_DOWN_MARK = r"(?<=\S)[^\S\r\n]*+##+"
_FENCE = re.compile("```[a-z]*")
_UNKNOWN = r"(?:xx|\?\??|###?)"
# XX, XX*3, 3*XX, 3XX, or a bare 3.
_UNKNOWN_RUN = re.compile(rf"{_UNKNOWN}(?:[*x×]([0-9]{{1,2}}))?|([0-9]{{1,2}})(?:[*x×]?{_UNKNOWN})?")
_NO_CARDS = ("-", "--", "none", "empty")
_REST = "rest"


class TypedPosition(NamedTuple):
    """`rules` are those that the text states or implies. `turned_for` is the stock that its labels fit."""

    arrangement: Arrangement
    rules: RuleValues
    turned_for: str = "cycle"
    is_pass_given: bool = False


class _Entry(NamedTuple):
    card: Slot
    is_bracketed: bool = False


# Writing


def position_text(arrangement: Arrangement, *, is_cycle: bool) -> str:
    tops = [SUIT_CARDS[suit][height - 1] for suit, height in enumerate(arrangement.foundations) if height]
    rows = {}
    if arrangement.pass_number > 1:
        rows["pass"] = [str(arrangement.pass_number)]
    if tops:
        rows["foundations"] = _written_cards(tops)
    if arrangement.turned and is_cycle:
        rows["turned"] = _written_cards(arrangement.turned[::-1])
    elif arrangement.turned:
        rows["waste"] = _written_cards(arrangement.turned)
    rows["stock"] = _written_cards(arrangement.stock, bracketed=arrangement.unseen_stock)
    for pile, down, up in zip(_PILES, arrangement.down, arrangement.up, strict=True):
        rows[pile] = _written_cards(down, bracketed=DECK) + _written_cards(up)
    return "\n".join(f"{name}: {' '.join(words) or '-'}" for name, words in rows.items())


def _written_cards(slots: Sequence[Slot], bracketed: Collection[int] = ()) -> list[str]:
    words = []
    for card, run in groupby(slots):
        if card is None:
            count = len(list(run))
            words.append(UNKNOWN_CARD if count == 1 else f"{UNKNOWN_CARD}*{count}")
        else:
            words.append(f"({NAMES[card]})" if card in bracketed else NAMES[card])
    return words


# Reading


def is_position_text(text: str) -> bool:
    """Whether a text is meant as a position: seven cards, or labelled lines with a pile's number."""
    if len(text) > _LONGEST_TEXT:
        return False
    lines = _lines(text)
    labels = [_label_of(line) for line in lines if ":" in line]
    if not labels:
        return len(card_words(" ".join(lines))) == len(_PILES)
    return any(name in _PILES for name in labels) and "8" not in labels


def read_position(text: str) -> TypedPosition:
    """The arrangement is not checked yet, since that needs the rules."""
    lines = _lines(text)
    if not any(":" in line for line in lines):
        return TypedPosition(Arrangement.fresh(_seven_cards(" ".join(lines))), {})
    parts = _labelled_parts(text)
    rules = _rules(parts.get("rules", ""))
    if "waste" in parts or "pass" in parts:
        rules.setdefault("stock", "waste")
    if "turned" in parts:
        rules.setdefault("stock", "cycle")
    piles = [_pile(name, parts.get(name, "")) for name in _PILES]
    foundations = _foundations(parts.get("foundations", ""))
    # A waste is typed like a pile, with its top card last. Turned cards are typed in the order of play.
    turned = _entries("waste", parts.get("waste", "")) + _entries("turned", parts.get("turned", ""))[::-1]
    if parts.get("stock", "").strip().lower() == _REST:
        placed = sum(foundations) + len(turned) + sum(len(down) + len(up) for down, up in piles)
        stock = [_Entry(None)] * max(0, len(DECK) - placed)
    else:
        stock = _entries("stock", parts.get("stock", ""))
    arrangement = Arrangement(
        down=[down for down, _ in piles],
        up=[up for _, up in piles],
        foundations=foundations,
        stock=[entry.card for entry in stock],
        turned=[entry.card for entry in turned],
        pass_number=_pass_number(parts.get("pass", "1")),
        unseen_stock=frozenset(card for card, is_bracketed in stock if card is not None and is_bracketed),
    )
    return TypedPosition(arrangement, rules, "waste" if "waste" in parts else "cycle", "pass" in parts)


def _lines(text: str) -> list[str]:
    if len(text) > _LONGEST_TEXT:
        raise UnreadableError(f"this is too long to be a position: {len(text):,} characters")
    bare = _FENCE.sub("", without_comments(text.lstrip("\ufeff"), keep=_FACE_DOWN_MARK))
    return [line.strip() for line in _LINE_END.split(bare) if line.strip()]


def _label_of(line: str) -> str:
    name = "".join(line.partition(":")[0].lower().split())
    return _OTHER_LABELS.get(name, name)


def _labelled_parts(text: str) -> dict[str, str]:
    parts: dict[str, str] = {}
    for line in _lines(text):
        name = _label_of(line)
        if ":" not in line:
            raise _unreadable(
                f"{quote(line)} has no label: a line looks like '3: XX XX 9H' or 'stock: XX*24'"
            )
        if name not in _LABELS:
            raise _unreadable(f"unknown label {quote(name)}: {suggestion(name, _LABELS)}", name)
        if name in parts:
            raise _unreadable(f"{_place_of(name)} is given twice", name)
        parts[name] = line.partition(":")[2]
    if "waste" in parts and "turned" in parts:
        raise _unreadable("give waste (for a waste stock) or turned (for a cycle), not both", "turned")
    return parts


def _seven_cards(text: str) -> list[int]:
    words = card_words(text)
    if len(words) != len(_PILES):
        raise _unreadable(f"a new deal has seven face-up cards, not {len(words)}")
    return [_card(name, word) for name, word in zip(_PILES, words, strict=True)]


def _entry_words(text: str) -> list[str]:
    return card_words("*".join(part.strip() for part in text.split("*")))


def _entries(name: str, text: str) -> list[_Entry]:
    entries: list[_Entry] = []
    for word in _entry_words(text):
        inner = word.strip("()<>")
        if run := _UNKNOWN_RUN.fullmatch(inner.lower()):
            entries += [_Entry(None)] * int(run[1] or run[2] or 1)
        elif word.lower() not in _NO_CARDS:
            entries.append(_Entry(_card(name, inner), is_bracketed=inner != word))
    return entries


def _pile(name: str, text: str) -> tuple[list[Slot], list[int]]:
    """Its face-down and its face-up cards."""
    down: list[Slot] = []
    up: list[int] = []
    for card, is_bracketed in _entries(name, text):
        if card is not None and not is_bracketed:
            up.append(card)
        elif up:
            advice = "type a pile from the bottom, and put a known face-down card in brackets, like (5S)"
            raise _slip_in(name, f"a face-down or unknown card lies on {label(up[-1])}: {advice}")
        else:
            down.append(card)
    return down, up


def _foundations(text: str) -> list[int]:
    heights = [0, 0, 0, 0]
    for word in WORD.findall(text):
        if word.lower() not in _NO_CARDS:
            card = _card("foundations", word)
            if heights[SUIT_OF[card]]:
                raise _unreadable(
                    f"the {SUIT_NAMES[SUIT_OF[card]]} foundation is given twice: name its top card",
                    "foundations",
                )
            heights[SUIT_OF[card]] = rank_of(card) + 1
    return heights


def _pass_number(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text.strip()):
        raise _unreadable(f"pass is a number from 1, not {quote(text.strip())}", "pass")
    return int(text)


def _rules(text: str) -> RuleValues:
    options = {option.name: option for option in OPTIONS}
    rules = {}
    # A table of points has commas of its own.
    for word in re.findall(r"\w+=\{[^}]*\}|" + WORD.pattern, text):
        name, _, value = word.lower().partition("=")
        if name not in options or not value:
            raise _unreadable(f"rules look like 'stock=waste draw=1', not {quote(word)}", "rules")
        try:
            rules[name] = options[name].read(value)
        except SolitaireError as error:
            raise _unreadable(error.message, "rules") from None
    return rules


def _card(name: str, word: str) -> int:
    card = find_card(word)
    if card is None:
        raise _slip_in(name, f"{quote(word)} is not a card: write one like AS, 7d or 10H")
    return card


def _place_of(name: str) -> str:
    return f"pile {name}" if name in _PILES else f"'{name}'"


def _slip_in(name: str, problem: str) -> PositionError:
    return _unreadable(f"in {_place_of(name)}, {problem}", name)


def _unreadable(problem: str, name: str | None = None) -> PositionError:
    """`name` is the label of the line at fault."""
    return PositionError.about(name, f"the position can't be read: {problem}")


# Proofreading: refuse the slips that would change the cards unnoticed, and point out doubtful readings

_ROWS_OF_CARDS = (*_PILES, "waste", "turned", "stock")
_PLACES = (*_ROWS_OF_CARDS, "foundations")
_BRACKETS = re.compile(r"\(([^()<>]*)\)|<([^()<>]*)>")
# Each of these is one card, though it could be taken for a card a character.
_DOUBLED_MARKS = ("??", "##", "###")
_WRITE_XX = "write XX for a face-down card"


def proofread(text: str) -> tuple[str, list[str]]:
    """The position as `read_position` needs it, and notes on how it was read. Raises `UnreadableError`."""
    parts = _labelled_parts(text)
    _check_rules(parts.get("rules", ""))
    is_uncounted = parts.get("stock", "").strip().lower() == _REST
    notes: list[str] = []
    for name in filter(_ROWS_OF_CARDS.__contains__, parts):
        parts[name] = _each_card_bracketed(name, parts[name])
        words = _entry_words(parts[name])
        _check_words(name, words)
        if is_uncounted:
            notes += _doubtful_counts(name, words)
        if name in ("waste", "turned") and "(" in parts[name]:
            notes.append(f"in '{name}', brackets hide nothing: a card that has been turned counts as seen.")
    left_out = [pile for pile in _PILES if pile not in parts]
    if is_uncounted and left_out:
        piles = f"pile {left_out[0]} is" if len(left_out) == 1 else f"piles {listed(left_out, 'and')} are"
        notes.append(f"{piles} not given, and so read as empty. To say that, write '{left_out[0]}: -'.")
    return "\n".join(f"{name}: {part}" for name, part in parts.items()), notes


def check_comments(lines: Iterable[str]) -> None:
    """Refuse a `#` that was more likely meant as a face-down card, or that swallows further rows."""
    for line in lines:
        kept = without_comments(line, keep=_FACE_DOWN_MARK)
        row = _LINE_END.split(kept)[-1]
        if kept == line or ":" not in kept:
            continue
        comment, *later = _LINE_END.split(line[len(kept) :])
        if ":" in row and _label_of(row) in _PLACES and _holds_cards(comment, row):
            problem = f"# begins a comment, which would drop {quote(comment.strip())}"
            raise _slip_in(_label_of(row), f"{problem}: {_WRITE_XX}")
        if dropped := [part for part in later if ":" in part and _label_of(part) in _PLACES]:
            raise _unreadable(
                f"a # comment runs to the end of its line, so it would drop {quote(dropped[0].strip())}"
            )


def _holds_cards(comment: str, row: str) -> bool:
    """Whether a comment is all cards, or begins with some where its row would else be left empty."""
    words = _entry_words(comment)
    if all(map(_is_entry, words)):
        return True
    is_row_empty = not row.partition(":")[2].strip()
    return is_row_empty and all(map(_is_entry, words[:2]))


def _is_entry(word: str) -> bool:
    bare = word.strip("#()<>*")
    return not bare or find_card(bare) is not None or _is_unknown(bare)


def _is_unknown(word: str) -> bool:
    return _UNKNOWN_RUN.fullmatch(word.strip("()").lower()) is not None


def _is_count(word: str) -> bool:
    return word.strip("()").isdigit()


def _check_rules(text: str) -> None:
    names = [word.lower().partition("=")[0] for word in WORD.findall(text)]
    for name in names:
        if names.count(name) > 1:
            raise _slip_in("rules", f"{quote(name)} is given twice")


def _each_card_bracketed(name: str, text: str) -> str:
    if re.search("[()<>]", _BRACKETS.sub("", text)):
        raise _slip_in(name, "a bracket has no partner: write (5S), or (5S 9D) for two")

    def spread(group: re.Match[str]) -> str:
        return "".join(f" ({word}) " for word in _entry_words(group[1] or group[2] or ""))

    return _BRACKETS.sub(spread, text)


def _check_words(name: str, words: list[str]) -> None:
    for pair in pairwise(words):
        if any(map(_is_count, pair)) and all(map(_is_unknown, pair)):
            count = next(filter(_is_count, pair)).strip("()")
            advice = f"for {counted(int(count), 'unknown card')}, write XX*{count} alone"
            raise _slip_in(name, f"{quote(' '.join(pair))} can be counted in two ways: {advice}")
    for word in words:
        if word.lower() in _NO_CARDS and len(words) > 1:
            raise _slip_in(name, f"{quote(word)} means no card at all: {_WRITE_XX}")


def _doubtful_counts(name: str, words: list[str]) -> Iterator[str]:
    """With `stock: rest`, no total shows up a miscount."""
    unknown = list(filter(_is_unknown, words))
    has_room_for_two = name not in _PILES[:2]
    if len(unknown) == 1 and unknown[0] in _DOUBLED_MARKS and has_room_for_two:
        yield f"in {_place_of(name)}, '{unknown[0]}' was read as one unknown card. For more, write XX*2."
    for word in filter(_is_count, words[1:]):
        cards = counted(int(word.strip("()")), "unknown card")
        yield f"in {_place_of(name)}, '{word}' has no suit, so it was read as {cards}."
