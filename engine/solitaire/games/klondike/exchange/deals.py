"""Recognising a deal's form from its content, and writing a deal in any form."""

import re
from collections.abc import Callable, Sequence

from solitaire.core.cards import WORD, full_deck
from solitaire.core.errors import SolitaireError, UnreadableError
from solitaire.core.extras.exchange import ImportedDeal
from solitaire.core.moves.card_names import card_words
from solitaire.core.rule_options import RuleValues

from ..real_cards.reading import is_position_text, read_position
from ..real_cards.writing import position_text
from ..rules import Rules, settle
from . import diagram, digits, pysol, solvitaire
from .numbers import is_game_number, is_range, read_game_number
from .piles_and_stock import (
    PilesAndStock,
    arrangement_of,
    deck_of,
    find_either_way,
    is_fresh_deal,
    is_unknown,
    known_card,
)
from .wrapping import SEVERAL_DEALS, bare_deal

_UNKNOWN_FORM = (
    "this is not a form of deal that can be read. Those are: pysol:N, greenfelt:N, 52 card names, "
    "156 digits, a PySolFC board with a Talon: line, Klondike-Solver's or KSolve's board, "
    "Solvitaire's JSON, the seven face-up cards, and a position with lines like '3: XX XX 9H'"
)
_REPLAY_KEY = re.compile(r"^game: *(?:klondike|superstition)\b", re.IGNORECASE | re.MULTILINE)
# Fewer cards than this were not meant as a whole deck.
_FEW_CARDS = 20
_PILE_LENGTHS = [1, 2, 3, 4, 5, 6, 7]
# How the programs that we exchange deals with play.
USUAL_RULES: RuleValues = {"stock": "waste"}
_MAX_LENGTH = 100_000
_SHORTEST_DECK = 2 * 52
WRITERS: dict[str, Callable[[Sequence[str]], str]] = {
    "cards": " ".join,
    "pysol": pysol.write,
    "solvitaire": solvitaire.write,
    "digits": digits.write,
}


def read_deal(text: str) -> ImportedDeal:
    if len(text) > _MAX_LENGTH:
        raise UnreadableError(f"this is too long to be a deal: {len(text):,} characters")
    bare = bare_deal(text)
    body = bare.strip()
    if not body:
        raise UnreadableError(_UNKNOWN_FORM if text.strip() else "the deal is empty")
    if is_game_number(body):
        if is_range(body) or sum(map(is_game_number, body.splitlines())) > 1:
            raise UnreadableError(SEVERAL_DEALS)
        number = read_game_number(body)
        return ImportedDeal(number.deck(), str(number))
    if body.startswith("{"):
        return _laid_out(solvitaire.read(bare), "Solvitaire JSON")
    if re.fullmatch(r"[0-9\s,;]+", body):
        return ImportedDeal(digits.read(body), "Klondike-Solver digits")
    if diagram.is_board(body):
        return _laid_out(diagram.read(body), "Klondike-Solver board")
    if _REPLAY_KEY.search(body):
        raise UnreadableError("this is a replay, not a deal: start a game like it, or from one of its moves")
    if _is_typed_position(body):
        return _typed(body, "typed position")
    if not _is_mostly_cards(" ".join(card_words(body))):
        raise UnreadableError(_UNKNOWN_FORM)
    if pysol.is_board(body):
        return _laid_out(pysol.read(body), "PySolFC board")
    if is_position_text(body):
        return _typed(body, "face-up cards")
    return ImportedDeal(_listed_cards(body), "card names", is_from_program=False)


def _laid_out(layout: PilesAndStock, source: str) -> ImportedDeal:
    if is_fresh_deal(layout):
        return ImportedDeal(deck_of(layout), source)
    arrangement = arrangement_of(layout)
    arrangement.check(Rules.from_values(settle(dict(USUAL_RULES))))
    return ImportedDeal((), source, position=position_text(arrangement, is_cycle=False))


def _typed(text: str, source: str) -> ImportedDeal:
    """Whether the cards can lie so is checked later, since that depends on the rules."""
    return ImportedDeal((), source, is_from_program=False, position=text, rules=read_position(text).rules)


def _is_typed_position(text: str) -> bool:
    if ":" not in text or pysol.has_talon(text):
        return False
    # Late in a game, every pile may be empty and left out.
    return is_position_text(text) or re.match("(?i)rules|foundations?|stock|waste|turned", text) is not None


def _is_mostly_cards(text: str) -> bool:
    words = re.findall(r"[^\s,;:<>=-]+", text)
    return 3 * sum(is_unknown(word) or find_either_way(word) is not None for word in words) >= len(words)


def _listed_cards(text: str) -> tuple[int, ...]:
    if ":" in text:
        raise UnreadableError(_UNKNOWN_FORM)
    # As cards, these are all fine, but reading a board's rows as the dealing order would give another deal.
    row_lengths = [len(WORD.findall(line)) for line in text.splitlines() if line.strip()]
    if _PILE_LENGTHS in (row_lengths[:7], row_lengths[-7:]):
        raise UnreadableError(
            "these rows look like seven piles: put Talon: before the stock's cards to say so"
        )
    cards = [known_card(word) for word in card_words(text)]
    if len(cards) < _FEW_CARDS:
        raise UnreadableError(
            f"a deal is all 52 cards, or the seven that are face up at a real table, not {len(cards)}"
        )
    if len(cards) > 52 and len(cards) % 52 == 0:
        raise UnreadableError(SEVERAL_DEALS)
    return full_deck(cards)


def looks_like_deal(seed: str) -> bool:
    """Whether a seed is also a deal, or a range of deals, and so was probably meant as one."""
    if is_game_number(seed):
        return True
    if len(seed) < _SHORTEST_DECK and not re.search("[ ,:]", seed):
        return False
    try:
        read_deal(seed)
    except SolitaireError:
        return False
    return True
