"""The `moves` of a replay: reading them, and finding where each one and each comment stands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solitaire.core.cards import WORD
from solitaire.core.comments import COMMENT, without_comments
from solitaire.core.deal import Deal
from solitaire.core.errors import SolitaireError, UnreadableError
from solitaire.core.protocol import MAX_MOVES, TOO_MANY_MOVES
from solitaire.core.text import shorten

from .syntax.documents import Document
from .syntax.fields import Fields, whole_number
from .syntax.nodes import Scalar

# Properties and the opening quote, or a block's whole header line.
_OPENING = re.compile(r"""(?:[!&]\S*\s+)*(?:["']|[|>][^\r\n]*)?""")
_WRITTEN_WORD = re.compile(r"""#[^\r\n]*|\\[nrt]|([^\s,;#"'\\]+)""")
_STRAY_COMMENT = (
    "a # comment needs a | block (moves: |): in folded or quoted text it would swallow later moves"
)


class Comment(NamedTuple):
    moves_before: int
    text: str
    has_own_line: bool


def read_moves(fields: Fields, deal: Deal) -> tuple[list[str], SolitaireError | None]:
    """The moves as far as they can be read, and the fault that ends them, if any."""
    moves: list[str] = []
    try:
        for part in fields.scalars("moves"):
            _read_part(part, deal, fields.document, moves)
    except SolitaireError as error:
        return moves[:MAX_MOVES], error
    return moves, None


def _read_part(part: Scalar, deal: Deal, document: Document, moves: list[str]) -> None:
    words = _words(part, document)
    if len(moves) + len(words) <= MAX_MOVES and deal.kind.plain_moves.issuperset(words):
        moves += words
        return
    for index, word in enumerate(words):
        try:
            moves += deal.read_move(word)
            if len(moves) > MAX_MOVES:
                raise UnreadableError(TOO_MANY_MOVES)
        except SolitaireError as error:
            error._in_move(min(len(moves), MAX_MOVES) + 1, shorten(word, 20))
            raise document.locate(error, _start_of_word(part, index, document)) from None


def start_of_move(number: int, fields: Fields, deal: Deal) -> int:
    """Where the word that holds canonical move `number` begins."""
    for part in fields.scalars("moves"):
        for index, word in enumerate(_words(part, fields.document)):
            number -= 1 if word in deal.kind.plain_moves else len(deal.read_move(word))
            if number <= 0:
                return _start_of_word(part, index, fields.document)
    return 0


def comments(parts: list[Scalar], deal: Deal, text: str, start: int, end: int) -> Iterator[Comment]:
    """Every comment between `start` and `end`, which enclose the parts."""
    count = 0
    for part in parts:
        yield from _comments_between(text, start, part.start, count)
        start = part.end
        if part.style in ("|", ">"):
            header = _OPENING.match(text, part.start)
            yield from _comments_between(text, part.start, header.end() if header else part.start, count)
        for line in part.text.split("\n"):
            moves = without_comments(line)
            count += sum(len(deal.read_move(word)) for word in WORD.findall(moves))
            if moves != line:
                yield Comment(count, line[len(moves) :].rstrip(), not moves.strip())
    yield from _comments_between(text, start, end, count)


def _comments_between(text: str, start: int, end: int, count: int) -> Iterator[Comment]:
    for found in COMMENT.finditer(text, start, end):
        before = text[start : found.start()].rstrip(" \t")
        start = found.end()
        yield Comment(count, found[0].rstrip(), before.endswith(("\n", "\r")))


def _words(part: Scalar, document: Document) -> list[str]:
    text = part.text
    # A program that holds the move 47 as a number may write it as 47.0.
    if "." in text and not part.style and (number := whole_number(text)):
        return [str(number)]
    if "#" in text:
        if part.style != "|":
            raise document.unreadable(
                _STRAY_COMMENT, max(part.start, document.text.find("#", part.start, part.end))
            )
        text = without_comments(text)
    # One word more than a replay may hold is enough to refuse it.
    return text.replace(",", " ").replace(";", " ").split(None, MAX_MOVES + 1)[: MAX_MOVES + 1]


def _start_of_word(part: Scalar, index: int, document: Document) -> int:
    opening = _OPENING.match(document.text, part.start)
    for found in _WRITTEN_WORD.finditer(document.text, opening.end() if opening else part.start, part.end):
        index -= bool(found[1])
        if index < 0:
            return found.start()
    return part.start
