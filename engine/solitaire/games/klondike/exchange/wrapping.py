"""Taking a deal or a line of moves out of what surrounds it in a post, a file or a solver's output."""

import re

from solitaire.core.comments import without_comments
from solitaire.core.errors import UnreadableError

SEVERAL_DEALS = "this holds several deals: give one at a time"

_INVISIBLE = re.compile(r"[\ufeff\u200b\u200e\u200f\u2060]|\x1b\[[0-9;]*m")
_FENCE = re.compile(r"\s*(?:```|~~~)[^`]*")
_QUOTATION = re.compile(r"^\s*(?:>\s?)+")
# Solvitaire writes a face-down card as ##, so a line of such cards is no comment.
_HIDDEN_CARDS = re.compile(r"\s*##(?:\s+\S{2,4})*\s*")
# A # begins no comment inside a word or a JSON string, as a face-down card, or in "pysol: #24".
_NO_COMMENT = r'"[^"]*+"|(?<=\S)#+|##+|:\s*+#\s*[0-9]'
_QUOTES = "`\"'“”‘’"
_DEAL_LABEL = re.compile(r"\s*(?:deal|deck)\s*:", re.IGNORECASE)
_MOVES_LABEL = re.compile(r"\s*moves\s*:", re.IGNORECASE)
# The line with which Klondike-Solver or KSolve ends a search. Its moves follow.
_VERDICT = re.compile(r"\s*(?:minimal solution in|solved in|impossible\.|unknown\.)", re.IGNORECASE)
# What solvers print below a deal: an estimate, or the heading of MinimalKlondike's picture of the board.
_BELOW_DEAL = re.compile(r"\s*(?:minimum moves|A\s+B\s+C\s+D\s+E\s*$)", re.IGNORECASE)


def content_lines(text: str) -> list[str]:
    """Each line without Markdown and comments. Lines are emptied, not removed, to keep their numbers."""
    lines = [_QUOTATION.sub("", line) for line in _INVISIBLE.sub("", text).splitlines()]
    return [_without_comment(line) for line in _fenced(lines)]


def bare_deal(text: str) -> str:
    lines = content_lines(text)
    if len(_places(_VERDICT, lines)) > 1 or len(_places(_DEAL_LABEL, lines)) > 1:
        raise UnreadableError(SEVERAL_DEALS)
    ends = [place for mark in (_VERDICT, _MOVES_LABEL, _BELOW_DEAL) for place in _places(mark, lines)]
    deal_lines = lines[: min(ends, default=len(lines))]
    return _unquoted("\n".join(_after(_DEAL_LABEL, line) for line in deal_lines))


def bare_moves(text: str) -> str:
    lines = content_lines(text)
    labels, verdicts = _places(_MOVES_LABEL, lines), _places(_VERDICT, lines)
    if len(labels) > 1 or len(verdicts) > 1:
        raise UnreadableError("this holds the moves of several deals: give one line at a time")
    if labels:
        lines = [_after(_MOVES_LABEL, line) for line in lines[labels[0] :]]
        # MinimalKlondike ends with its statistics.
        lines = [line for line in lines if not line.lstrip().startswith(("(Deal Result", "Done "))]
    elif verdicts:
        lines = lines[verdicts[0] + 1 :]
    return _unquoted("\n".join(lines))


def _fenced(lines: list[str]) -> list[str]:
    """With a Markdown code block, whatever is outside it is talk."""
    fences = _places(_FENCE, lines, whole=True)
    if len(fences) < 2:
        return ["" if place in fences else line for place, line in enumerate(lines)]
    kept = [""] * len(lines)
    for opening, closing in zip(fences[::2], [*fences[1::2], len(lines)], strict=False):
        kept[opening + 1 : closing] = lines[opening + 1 : closing]
    return kept


def _without_comment(line: str) -> str:
    if line.lstrip().startswith(("#", "//")) and not _HIDDEN_CARDS.fullmatch(line):
        return ""
    return without_comments(line, keep=_NO_COMMENT)


def _places(mark: re.Pattern[str], lines: list[str], *, whole: bool = False) -> list[int]:
    matches = mark.fullmatch if whole else mark.match
    return [place for place, line in enumerate(lines) if matches(line)]


def _after(label: re.Pattern[str], line: str) -> str:
    found = label.match(line)
    return line[found.end() :] if found else line


def _unquoted(text: str) -> str:
    body = text.strip()
    inner = body.strip(_QUOTES)
    is_quoted = body != inner and body[0] in _QUOTES and body[-1] in _QUOTES
    return inner if is_quoted and not any(mark in inner for mark in _QUOTES) else text
