"""Finding where each deal begins in a text that may hold many, in any mixture of forms."""

import re
from dataclasses import dataclass, field

from solitaire.core.extras.exchange import DealText
from solitaire.core.moves.card_names import card_words

from . import digits
from .game_numbers import game_numbers_in, is_game_number
from .piles_and_stock import find_either_way, is_unknown
from .pysol import has_talon
from .wrapping import DEAL_LABEL, MOVES_LABEL, PICTURE, VERDICT, content_lines

# Fewer cards than this were not meant as a whole deck.
FEW_CARDS = 20
_FIRST_LINE = re.compile(r"\s*(?:\{|(?:deal|deck|foundations)\s*:)", re.IGNORECASE)
_ROW_OF_WASTE = re.compile(r"\s*(?:0|waste)\s*:", re.IGNORECASE)
# The empty rows that end a solver's board, and what closes JSON.
_LAST_LINES = re.compile(r'\s*(?:(?:9|1[012]|clubs|diamonds|spades|hearts)\s*:\s*$|["\[\]}])', re.IGNORECASE)
_SOLVER_MOVES = re.compile(r"(?:\s*+(?:DR[0-9]*|NEW|[FW1-7CDHS][1-7CDHS](?:-[0-9]+)?))++\s*", re.IGNORECASE)


@dataclass
class _Piece:
    first_line: int
    is_talk: bool
    lines: list[str] = field(default_factory=list)
    card_count: int = 0

    def takes(self, line: str) -> bool:
        if self.is_talk or _FIRST_LINE.match(line):
            return False
        if has_talon(line):
            return not has_talon("".join(self.lines)) and self.card_count < 52
        if card_count(line) >= 52:
            return self.card_count == 0
        return self.card_count < 52 or _LAST_LINES.match(line) is not None


def split_deals(text: str) -> list[DealText]:
    """What is neither a deal nor part of a solver's output is a piece too, so that it is refused."""
    pieces: list[_Piece] = []
    current, is_in_picture, is_after_verdict = None, False, False
    for number, line in enumerate(content_lines(text), start=1):
        if PICTURE.match(line) or MOVES_LABEL.match(line) or VERDICT.match(line):
            current, is_in_picture, is_after_verdict = None, bool(PICTURE.match(line)), True
            continue
        is_in_picture = is_in_picture and not DEAL_LABEL.match(line)
        if not line.strip() or is_in_picture or (is_after_verdict and _is_solver_line(line)):
            continue
        if is_game_number(line):
            current = None
            pieces.append(_Piece(number, is_talk=False, lines=[line]))
            continue
        if current is None or not current.takes(line):
            current, is_after_verdict = _Piece(number, _is_talk(line)), False
            pieces.append(current)
        current.lines.append(line)
        current.card_count += card_count(line)
    return [DealText(piece.first_line, "\n".join(piece.lines).strip()) for piece in pieces]


def deals_in_sentence(line: str) -> list[str]:
    """The game numbers, addresses and strings of digits among a line's other words and marks."""
    if card_count(line) >= FEW_CARDS:
        return []
    return [*game_numbers_in(line), *digits.in_sentence(line)]


def card_count(text: str) -> int:
    """How many cards a text holds, in whichever form."""
    bare = DEAL_LABEL.sub("", text)
    if digits.is_digits(bare):
        return len(re.findall("[0-9]", bare)) // 3
    return sum(is_unknown(word) or find_either_way(word) is not None for word in _words(bare))


def is_mostly_cards(text: str) -> bool:
    return 3 * card_count(text) >= len(_words(text))


def _is_talk(line: str) -> bool:
    may_begin_cards = _FIRST_LINE.match(line) or _ROW_OF_WASTE.match(line) or is_mostly_cards(line)
    return not may_begin_cards or bool(deals_in_sentence(line))


def _words(text: str) -> list[str]:
    return card_words(re.sub(r"[-<>:=\[\]{}\"'“”`]", " ", text))


def _is_solver_line(line: str) -> bool:
    return not digits.is_digits(line) and _SOLVER_MOVES.fullmatch(line) is not None
