"""A position from text that a person can type from a screenshot. docs/real-cards.md describes the form."""

import re
from typing import NamedTuple

from solitaire.core.cards import DECK, SUIT_NAMES, SUIT_OF, WORD, find_card, label, rank_of
from solitaire.core.comments import without_comments
from solitaire.core.errors import PositionError, SolitaireError, UnreadableError
from solitaire.core.moves.card_names import card_words
from solitaire.core.protocol import RuleValues
from solitaire.core.text import quote, suggestion

from ..rules import OPTIONS
from .arrangement import Arrangement, Slot

_LONGEST_TEXT = 20_000
PILES = tuple(str(pile) for pile in range(1, 8))
_LABELS = ("rules", "pass", "foundations", "waste", "turned", "stock", *PILES)
_OTHER_LABELS = {"foundation": "foundations", "home": "foundations", **{f"pile{n}": n for n in PILES}}
LINE_END = re.compile(r"[\r\n;/]")
# Within a line, ## is a face-down card, as on other boards. As a comment, it would drop cards unnoticed.
FACE_DOWN_MARK = r"(?<=\S)[^\S\r\n]*+##+"
_FENCE = re.compile("```[a-z]*")
_UNKNOWN = r"(?:xx|\?\??|###?)"
# XX, XX*3, 3*XX, 3XX, or a bare 3.
UNKNOWN_RUN = re.compile(rf"{_UNKNOWN}(?:[*x×]([0-9]{{1,2}}))?|([0-9]{{1,2}})(?:[*x×]?{_UNKNOWN})?")
NO_CARDS = ("-", "--", "none", "empty")
REST = "rest"


class TypedPosition(NamedTuple):
    """`rules` are those that the text states or implies. `turned_for` is the stock that its labels fit."""

    arrangement: Arrangement
    rules: RuleValues
    turned_for: str | None = None
    is_pass_given: bool = False


class _Entry(NamedTuple):
    card: Slot
    is_bracketed: bool = False


def is_position_text(text: str) -> bool:
    """Whether a text is meant as a position: seven cards, or labelled lines with a pile's number."""
    if len(text) > _LONGEST_TEXT:
        return False
    lines = _lines(text)
    labels = [label_of(line) for line in lines if ":" in line]
    if not labels:
        return len(card_words(" ".join(lines))) == len(PILES)
    return any(name in PILES for name in labels) and "8" not in labels


def read_position(text: str) -> TypedPosition:
    """The arrangement is not checked yet, since that needs the rules."""
    lines = _lines(text)
    if not any(":" in line for line in lines):
        return TypedPosition(Arrangement.fresh(_seven_cards(" ".join(lines))), {})
    parts = labelled_parts(text)
    rules = _rules(parts.get("rules", ""))
    if "waste" in parts or "pass" in parts:
        rules.setdefault("stock", "waste")
    if "turned" in parts:
        rules.setdefault("stock", "cycle")
    piles = [_pile(name, parts.get(name, "")) for name in PILES]
    foundations = _foundations(parts.get("foundations", ""))
    # A waste is typed like a pile, with its top card last. Turned cards are typed in the order of play.
    turned = _entries("waste", parts.get("waste", "")) + _entries("turned", parts.get("turned", ""))[::-1]
    if parts.get("stock", "").strip().lower() == REST:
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
    bare = _FENCE.sub("", without_comments(text.lstrip("\ufeff"), keep=FACE_DOWN_MARK))
    return [line.strip() for line in LINE_END.split(bare) if line.strip()]


def label_of(line: str) -> str:
    name = "".join(line.partition(":")[0].lower().split())
    return _OTHER_LABELS.get(name, name)


def labelled_parts(text: str) -> dict[str, str]:
    parts: dict[str, str] = {}
    for line in _lines(text):
        name = label_of(line)
        if ":" not in line:
            raise unreadable(f"{quote(line)} has no label: a line looks like '3: XX XX 9H' or 'stock: XX*24'")
        if name not in _LABELS:
            raise unreadable(f"unknown label {quote(name)}: {suggestion(name, _LABELS)}", name)
        if name in parts:
            raise unreadable(f"{place_of(name)} is given twice", name)
        parts[name] = line.partition(":")[2]
    if "waste" in parts and "turned" in parts:
        raise unreadable("give waste (for a waste stock) or turned (for a cycle), not both", "turned")
    return parts


def _seven_cards(text: str) -> list[int]:
    words = card_words(text)
    if len(words) != len(PILES):
        raise unreadable(f"a new deal has seven face-up cards, not {len(words)}")
    return [_card(name, word) for name, word in zip(PILES, words, strict=True)]


def entry_words(text: str) -> list[str]:
    return card_words("*".join(part.strip() for part in text.split("*")))


def _entries(name: str, text: str) -> list[_Entry]:
    entries: list[_Entry] = []
    for word in entry_words(text):
        inner = word.strip("()<>")
        if run := UNKNOWN_RUN.fullmatch(inner.lower()):
            entries += [_Entry(None)] * int(run[1] or run[2] or 1)
        elif word.lower() not in NO_CARDS:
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
            raise unreadable(
                f"in pile {name}, a face-down or unknown card lies on {label(up[-1])}: type a pile from the "
                "bottom, and put a known face-down card in brackets, like (5S)",
                name,
            )
        else:
            down.append(card)
    return down, up


def _foundations(text: str) -> list[int]:
    heights = [0, 0, 0, 0]
    for word in WORD.findall(text):
        if word.lower() not in NO_CARDS:
            card = _card("foundations", word)
            if heights[SUIT_OF[card]]:
                raise unreadable(
                    f"the {SUIT_NAMES[SUIT_OF[card]]} foundation is given twice: name its top card",
                    "foundations",
                )
            heights[SUIT_OF[card]] = rank_of(card) + 1
    return heights


def _pass_number(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text.strip()):
        raise unreadable(f"pass is a number from 1, not {quote(text.strip())}", "pass")
    return int(text)


def _rules(text: str) -> RuleValues:
    options = {option.name: option for option in OPTIONS}
    rules = {}
    for word in WORD.findall(text):
        name, _, value = word.lower().partition("=")
        if name not in options or not value:
            raise unreadable(f"rules look like 'stock=waste draw=1', not {quote(word)}", "rules")
        try:
            rules[name] = options[name].read(value)
        except SolitaireError as error:
            raise unreadable(error.message, "rules") from None
    return rules


def _card(name: str, word: str) -> int:
    card = find_card(word)
    if card is None:
        raise unreadable(
            f"in {place_of(name)}, {quote(word)} is not a card: write one like AS, 7d or 10H", name
        )
    return card


def place_of(name: str) -> str:
    return f"pile {name}" if name in PILES else f"'{name}'"


def unreadable(problem: str, name: str | None = None) -> PositionError:
    """`name` is the label of the line at fault."""
    return PositionError.about(name, f"the position can't be read: {problem}")
