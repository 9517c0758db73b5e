"""The forms in which other programs write a deal. Each has a reader, and three have a writer."""

import json
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from solitaire.core.cards import (
    RANKS,
    SUIT_CARDS,
    SUIT_NAMES,
    SUIT_OF,
    SUITS,
    WORD,
    find_card,
    full_deck,
    rank_of,
    read_card,
    with_suit_letters,
)
from solitaire.core.errors import UnreadableError
from solitaire.core.text import counted, quote

from ..real_cards.arrangement import Arrangement, Slot
from ..rules import DEALT_TO, TABLEAU_CARDS

SEVERAL_DEALS = "this holds several deals: give one at a time"


# Piles and a stock, which is what most forms hold

_DEALT_FACE_DOWN = [[place != places[-1] for place in places] for places in DEALT_TO]


class Placed(NamedTuple):
    name: str
    is_face_down: bool


class PilesAndStock(NamedTuple):
    """Cards as they were written. Piles and waste are bottom card first; the stock is next card first."""

    piles: list[list[Placed]]
    stock: list[str]
    waste: Sequence[str] = ()
    foundations: Sequence[str] = ()


def find_either_way(name: str) -> int | None:
    """The card of a name such as `10H`, or with the suit first, as KSolve writes it: `h10`."""
    letters = with_suit_letters(name)
    card = find_card(letters)
    return find_card(letters[1:] + letters[:1]) if card is None else card


def is_unknown(name: str) -> bool:
    return bool(name) and not name.strip("#?*xX-")


def known_card(name: str) -> int:
    if is_unknown(name):
        raise UnreadableError(
            f"a card is given as {quote(name)}: name all 52, or only the seven that are face up"
        )
    card = find_either_way(name)
    return read_card(name) if card is None else card


def is_fresh_deal(written: PilesAndStock) -> bool:
    """Whether nothing has been played, and every card is named."""
    piles = _marked_piles(written)
    names = [*written.stock, *(placed.name for pile in piles for placed in pile)]
    is_as_dealt = [[placed.is_face_down for placed in pile] for pile in piles] == _DEALT_FACE_DOWN
    return is_as_dealt and not (written.waste or written.foundations or any(map(is_unknown, names)))


def deck_of(written: PilesAndStock) -> tuple[int, ...]:
    """The deck of a fresh deal."""
    deck = [0] * TABLEAU_CARDS
    for pile, places in zip(written.piles, DEALT_TO, strict=True):
        for place, placed in zip(places, pile, strict=True):
            deck[place] = known_card(placed.name)
    return full_deck(deck + [known_card(name) for name in written.stock])


def arrangement_of(written: PilesAndStock) -> Arrangement:
    """Any cards, not yet checked. The player is taken to have seen none of the stock."""
    down: list[list[Slot]] = []
    up: list[list[int]] = []
    for number, pile in enumerate(_marked_piles(written), start=1):
        covered = list(takewhile(_is_covered, pile))
        shown = pile[len(covered) :]
        if any(map(_is_covered, shown)):
            raise UnreadableError(f"in pile {number}, a face-down or unknown card lies on a face-up one")
        down.append([_slot(placed.name) for placed in covered])
        up.append([known_card(placed.name) for placed in shown])
    stock = [_slot(name) for name in written.stock]
    return Arrangement(
        down,
        up,
        _heights([known_card(name) for name in written.foundations]),
        stock,
        turned=[_slot(name) for name in written.waste],
        unseen_stock=frozenset(card for card in stock if card is not None),
    )


def _marked_piles(written: PilesAndStock) -> list[list[Placed]]:
    piles = written.piles
    if len(piles) != len(DEALT_TO):
        raise UnreadableError(f"the deal has {counted(len(piles), 'pile')}, not 7")
    has_dealt_sizes = list(map(len, piles)) == list(map(len, DEALT_TO))
    if not has_dealt_sizes or any(placed.is_face_down for pile in piles for placed in pile):
        return piles
    # Some tools print a deal with every card open.
    return [[Placed(placed.name, at < len(pile) - 1) for at, placed in enumerate(pile)] for pile in piles]


def _is_covered(placed: Placed) -> bool:
    return placed.is_face_down or is_unknown(placed.name)


def _slot(name: str) -> Slot:
    return None if is_unknown(name) else known_card(name)


def _heights(home: list[int]) -> list[int]:
    """Programs list either all the cards of a foundation or only its top one."""
    heights = []
    for suit, suit_name in enumerate(SUIT_NAMES):
        ranks = sorted(rank_of(card) for card in home if SUIT_OF[card] == suit)
        if len(ranks) > 1 and ranks != list(range(len(ranks))):
            raise UnreadableError(f"the {suit_name} foundation does not run up from its ace, each card once")
        heights.append(ranks[-1] + 1 if ranks else 0)
    return heights


def _piles_of(deck: Sequence[str]) -> list[list[Placed]]:
    return [[Placed(deck[place], place != places[-1]) for place in places] for places in DEALT_TO]


# The board that PySolFC's tools print


def has_talon(text: str) -> bool:
    return re.search(r"(?:talon|nalot|nolat)\s*:", text, re.IGNORECASE) is not None


def is_pysol_board(text: str) -> bool:
    return "<" in text or has_talon(text)


def read_pysol_board(text: str) -> PilesAndStock:
    talons, piles = [], []
    waste: list[str] = []
    foundations: list[str] = []
    is_top_first = False
    for line in filter(str.strip, text.splitlines()):
        title, _, cards = line.rpartition(":")
        title = title.strip().lower()
        if title in ("talon", "nalot", "nolat"):
            # KSolve spells the word backwards, in two ways, for a board whose piles are written backwards.
            is_top_first = title != "talon"
            # Klondike-Solver puts the waste, top card first, before an arrow, and the stock between two.
            turned, _, stock = cards.replace("<==", " ").rpartition("==>")
            waste += WORD.findall(turned)[::-1]
            talons.append([word.strip("<>") for word in WORD.findall(stock)])
        elif title.startswith("foundation"):
            foundations += re.sub(r"(?i)[CDHS]-0|-", "", cards).split()
        elif title.startswith("waste"):
            waste += WORD.findall(cards.replace("-", " "))
        elif title:
            raise UnreadableError(f"a PySolFC board has a Talon: line and seven piles, not {quote(line)}")
        else:
            piles.append([Placed(word.strip("<>"), word.startswith("<")) for word in WORD.findall(cards)])
    if len(talons) != 1:
        raise UnreadableError(
            SEVERAL_DEALS if talons else "a PySolFC board needs a Talon: line for its stock"
        )
    return PilesAndStock(
        [pile[::-1] for pile in piles] if is_top_first else piles, talons[0], waste, foundations
    )


def write_pysol_board(deck: Sequence[str]) -> str:
    piles = (" ".join(f"<{name}>" if is_down else name for name, is_down in pile) for pile in _piles_of(deck))
    return "\n".join(["Talon: " + " ".join(deck[TABLEAU_CARDS:]), *piles])


# The board that Klondike-Solver and KSolve print: a row for each place, top card first, - for face down

# Klondike-Solver numbers its rows, and KSolve names them.
_ROW_NAMES = (
    "waste",
    *(f"tableau {pile}" for pile in range(1, 8)),
    *("stock", "clubs", "diamonds", "spades", "hearts"),
)
_ROW_NUMBERS = {label: row for row, name in enumerate(_ROW_NAMES) for label in (name, str(row))}
_WASTE_ROW, _STOCK_ROW = 0, 8
_ROW_CARD = re.compile(r"(-?)([^\s,-]+)")


def is_solver_board(text: str) -> bool:
    """A typed position has numbered rows too, but names its stock, and writes its piles the other way."""
    labels = {_row_label(line) for line in text.splitlines() if ":" in line}
    return "tableau 1" in labels or (not labels.isdisjoint("08") and "stock" not in labels)


def read_solver_board(text: str) -> PilesAndStock:
    rows: dict[int, list[Placed]] = {}
    for line in filter(str.strip, text.splitlines()):
        row = _ROW_NUMBERS.get(_row_label(line))
        if row is None:
            raise UnreadableError(f"a Klondike-Solver board has rows 0: to 12:, not {quote(line.strip())}")
        if row in rows:
            raise UnreadableError(SEVERAL_DEALS if len(rows) >= _STOCK_ROW else f"row {row} is given twice")
        rows[row] = [Placed(name, bool(dash)) for dash, name in _ROW_CARD.findall(line.partition(":")[2])]
    if _STOCK_ROW not in rows:
        raise UnreadableError(f"a Klondike-Solver board needs row {_STOCK_ROW}: for its stock")
    names = {row: [placed.name for placed in cards] for row, cards in rows.items()}
    return PilesAndStock(
        piles=[rows.get(row, [])[::-1] for row in range(_WASTE_ROW + 1, _STOCK_ROW)],
        stock=names[_STOCK_ROW],
        waste=names.get(_WASTE_ROW, [])[::-1],
        foundations=[name for row in names if row > _STOCK_ROW for name in names[row]],
    )


def _row_label(line: str) -> str:
    return " ".join(line.partition(":")[0].lower().split())


# The JSON of Solvitaire and lonelybot

_PILES_KEY = "tableau piles"
# A deal has about 15. How many levels `json` can take differs between versions of Python.
_MOST_BRACKETS = 200
_NUMBERED_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def read_solvitaire(text: str) -> PilesAndStock:
    deal = _parsed_json(text)
    for key in (_PILES_KEY, "stock"):
        if not isinstance(deal.get(key), list):
            raise UnreadableError(f'a Solvitaire deal needs a list under "{key}"')
    piles = [
        [Placed(name, name[-1:].islower()) for name in _json_cards(pile, "a pile")]
        for pile in deal[_PILES_KEY]
    ]
    # Solvitaire has one list of "foundations", and lonelybot a "foundation" with a list for each suit.
    home = deal.get("foundations") or deal.get("foundation") or []
    if isinstance(home, list) and all(isinstance(suit, list) for suit in home):
        home = [card for suit in home for card in suit]
    return PilesAndStock(
        piles,
        stock=_json_cards(deal["stock"], "the stock")[::-1],
        waste=_json_cards(deal.get("waste") or [], "the waste"),
        foundations=_json_cards(home, "a foundation"),
    )


def write_solvitaire(deck: Sequence[str]) -> str:
    piles = [[_solvitaire_name(*placed) for placed in pile] for pile in _piles_of(deck)]
    stock = [_solvitaire_name(name, is_face_down=False) for name in reversed(deck[TABLEAU_CARDS:])]
    return json.dumps({_PILES_KEY: piles, "stock": stock})


def _parsed_json(text: str) -> Any:
    # Word processors and chat programs curl quotes and harden spaces.
    text = text.replace("\xa0", " ")
    if '"' not in text:
        text = re.sub("[“”]", '"', text)
    if text.count("{") + text.count("[") > _MOST_BRACKETS:
        raise UnreadableError("the JSON is too large or nested too deep to be a deal")
    try:
        return json.loads(text, parse_int=str, object_pairs_hook=_each_key_once)
    except json.JSONDecodeError as fault:
        raise UnreadableError(f"not valid JSON: {fault.msg}", line=fault.lineno, column=fault.colno) from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise UnreadableError(f"the key {quote(key)} is given twice")
        entries[key] = value
    return entries


def _json_cards(cards: Any, what: str) -> list[str]:
    if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        raise UnreadableError(f'{what} is a list of card names, like ["7h", "10S"]')
    return [_with_rank_letter(card.strip()) for card in cards]


def _with_rank_letter(name: str) -> str:
    """Solvitaire also takes `1S` for the ace of spades, and `13S` for the king."""
    return re.sub("^[0-9]+(?=[A-Za-z]$)", lambda rank: _NUMBERED_RANKS.get(rank[0], rank[0]), name)


def _solvitaire_name(name: str, is_face_down: bool) -> str:
    return name[0].replace("T", "10") + (name[1].lower() if is_face_down else name[1])


# The 156 digits of Klondike-Solver and MinimalKlondike: two for each card's rank, and one for its suit

# A run of about the right length counts too, so that its reader can say what is wrong.
_DIGITS_IN_SENTENCE = re.compile(r"(?<![0-9])(?:[0-9]{100,}|(?:[0-9]{3}[ ,]{1,2}){51,}+[0-9]*)")
_GIVEN_AS_OPTION = re.compile(r"""\s--?[A-Za-z]+[\s="']+[0-9]{156}""")


def is_digits(text: str) -> bool:
    return re.fullmatch(r"[0-9\s,;]+", text) is not None


def read_digits(text: str) -> tuple[int, ...]:
    digits = "".join(WORD.findall(text))
    if len(digits) != 156:
        raise UnreadableError(
            f"a deal in digits has 156 of them, not {len(digits):,} "
            "(for a game number: pysol:N or greenfelt:N)"
        )
    cards = []
    for at in range(0, 156, 3):
        rank, suit = divmod(int(digits[at : at + 3]), 10)
        if not (1 <= rank <= 13 and 1 <= suit <= 4):
            fault = f"card {at // 3 + 1} is {digits[at : at + 3]}"
            raise UnreadableError(f"{fault}, but a card is a rank from 01 to 13 and a suit from 1 to 4")
        cards.append(SUIT_CARDS[suit - 1][rank - 1])
    return full_deck(cards)


def write_digits(deck: Sequence[str]) -> str:
    return "".join(f"{RANKS.index(name[0]) + 1:02}{SUITS.index(name[1]) + 1}" for name in deck)


def digits_in(sentence: str) -> list[str]:
    """The deals in digits among other words. In a KSolve command, they are read as KSolve reads them."""
    found: list[str] = _DIGITS_IN_SENTENCE.findall(sentence)
    if not ("ksolve" in sentence.lower() and _GIVEN_AS_OPTION.search(sentence)):
        return found
    return [re.sub("[0-9]{3}", _as_ksolve_reads, digits) for digits in found]


def _as_ksolve_reads(card: re.Match[str]) -> str:
    """Against its manual, KSolve takes suit 3 for spades and 4 for hearts."""
    rank, suit = card[0][:2], card[0][2]
    return rank + {"3": "4", "4": "3"}.get(suit, suit)
