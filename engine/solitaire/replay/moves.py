"""The `moves` of a replay: reading them, and finding where each one and each comment stands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from yaml import ScalarNode

from solitaire.core.deal import Deal
from solitaire.core.errors import SolitaireError, UnreadableError
from solitaire.core.protocol import MAX_MOVES, TOO_MANY_MOVES
from solitaire.core.text import COMMENT, shorten, without_comments

from .documents import Document, Fields, end, is_json, start, whole_number

# What comes before a value's own text: a tag or an anchor, then a quote or a block's first line.
_OPENING = r"""(?:[!&]\S*\s+)*(?:["']|[|>][^\r\n]*)?"""
# A word, in group 1, or else a comment or an escape to pass over.
_WRITTEN_WORD = r"""#[^\r\n]*|\\[nrt]|([^\s,;#"'\\]+)"""
_STRAY_COMMENT = (
    "a # comment needs a | block (moves: |): in folded or quoted text it would swallow later moves"
)
_COMMENT_IN_JSON = "moves in JSON can't hold a # comment: remove it, or use a notes key"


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


def _read_part(part: ScalarNode, deal: Deal, document: Document, moves: list[str]) -> None:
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
            error.in_move(min(len(moves), MAX_MOVES) + 1, shorten(word, 20))
            raise document.locate(error, _start_of_word(part, index, document)) from None


def start_of_move(number: int, fields: Fields, deal: Deal) -> int:
    """Where the word that holds canonical move `number` begins."""
    for part in fields.scalars("moves"):
        for index, word in enumerate(_words(part, fields.document)):
            number -= 1 if word in deal.kind.plain_moves else len(deal.read_move(word))
            if number <= 0:
                return _start_of_word(part, index, fields.document)
    return 0


def comments(fields: Fields, deal: Deal, first: int, last: int) -> Iterator[Comment]:
    """Every comment from index `first` to `last`, which enclose the value of `moves`."""
    text, count, done = fields.document.text, 0, first
    for part in fields.scalars("moves"):
        is_block = part.style in ("|", ">")
        yield from _yaml_comments(text, done, _start_of_text(part, text) if is_block else start(part), count)
        done = end(part)
        for line in part.value.split("\n"):
            moves = without_comments(line)
            count += sum(len(deal.read_move(word)) for word in _split(moves, part))
            if moves != line:
                yield Comment(count, line[len(moves) :].rstrip(), not moves.strip())
    yield from _yaml_comments(text, done, last, count)


def _yaml_comments(text: str, first: int, last: int, moves_before: int) -> Iterator[Comment]:
    done = first
    for found in COMMENT.finditer(text, first, last):
        before = text[done : found.start()].rstrip(" \t")
        done = found.end()
        yield Comment(moves_before, found[0].rstrip(), before.endswith(("\n", "\r")))


def _words(part: ScalarNode, document: Document) -> list[str]:
    text = part.value
    if "#" in text:
        if part.style != "|":
            sign = document.text.find("#", start(part), end(part))
            advice = _COMMENT_IN_JSON if is_json(document.text) else _STRAY_COMMENT
            raise document.unreadable(advice, max(start(part), sign))
        text = without_comments(text)
    return _split(text, part)


def _split(text: str, part: ScalarNode) -> list[str]:
    # A program that holds the move 47 as a number may write it as 47.0.
    if "." in text and not part.style and (number := whole_number(text)):
        return [str(number)]
    # One word more than a replay may hold is enough to refuse it.
    words = text.replace(",", " ").replace(";", " ").split(None, MAX_MOVES + 1)
    del words[MAX_MOVES + 1 :]
    return words


def _start_of_word(part: ScalarNode, index: int, document: Document) -> int:
    text = document.text
    for found in re.compile(_WRITTEN_WORD).finditer(text, _start_of_text(part, text), end(part)):
        if found[1]:
            if index == 0:
                return found.start()
            index -= 1
    return start(part)


def _start_of_text(part: ScalarNode, text: str) -> int:
    opening = re.compile(_OPENING).match(text, start(part))
    return opening.end() if opening else start(part)
