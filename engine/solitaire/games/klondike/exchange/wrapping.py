"""Taking a deal or a line of moves out of what surrounds it in a post, a file or a solver's output."""

import re
from collections.abc import Callable
from itertools import pairwise

from solitaire.core.cards import WORD
from solitaire.core.comments import without_comments
from solitaire.core.errors import UnreadableError
from solitaire.core.text import quote

from . import digits

SEVERAL_DEALS = "this holds several deals: give one at a time"

DEAL_LABEL = re.compile(r"^\s*(?:deal|deck)\s*:", re.IGNORECASE)
MOVES_LABEL = re.compile(r"\s*moves\s*:", re.IGNORECASE)
# The line with which Klondike-Solver or KSolve ends a search. Its moves follow.
VERDICT = re.compile(
    r"\s*(?:minimal solution in|solved in|(?:impossible|unknown|unsolvable|too big)\.)", re.IGNORECASE
)
# The heading of MinimalKlondike's picture of the board.
PICTURE = re.compile(r"\s*A\s+B\s+C\s+D\s+E\s*$")

_INVISIBLE = re.compile(r"[\ufeff\u200b\u200e\u200f\u2060]|\x1b\[[0-9;]*m")
_FORUM_TAG = re.compile(r"</?(?:pre|code)>|\[/?code\]", re.IGNORECASE)
_FENCE = re.compile(r"\s*(?:```|~~~)[^`]*$")
_QUOTATION = re.compile(r"^\s*(?:>\s?)+")
_QUOTES = "`\"'“”‘’"
# Solvitaire writes a face-down card as ##, so a line of such cards is no comment.
_HIDDEN_CARDS = re.compile(r"\s*##(?:\s+\S{2,4})*\s*")
# A # begins no comment inside a word or a JSON string, as a face-down card, or in "pysol: #24".
_NO_COMMENT = r'"[^"]*+"|(?<=\S)#+|##+|:\s*+#\s*[0-9]'
_COMMAND = re.compile(
    r"""\s*+(?:\(\S+\)\ )?(?:
        (?:\S*|\[.*\]|\S+\ \S+\ )[$%❯](?:\s|$) | [\w.-]++@\S+\#(?:\s|$)   # after a shell's prompt
        | (?:PS\ )?[A-Z]:\\.*>                                            # after a Windows prompt
        | (?:time\ )?(?:\.[/\\]\S|\S*(?:ksolve|klondike-?solver|\.exe)\s)  # on its own
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_STATISTICS = re.compile(
    r"\s*+(?:minimum moves|\(deal result|(?:took|done|real|user|sys|elapsed|time)\b[^0-9]{0,12}[0-9]"
    r"|[0-9.]++(?:user|inputs)|.*% cpu)",
    re.IGNORECASE,
)
_RULE = re.compile(r"\s*+(?:[-=_*+─—] ?){3,}+\s*$")
# Asked to, the solvers tell each move in words and draw the board after it, between two rules.
_TOLD_MOVE = re.compile(
    r"\s*+(?:[0-9]+:\s*)?(?:draw|move|recycle|flip|put) .*(?:stock|tableau|waste)", re.IGNORECASE
)
_DRAW_COUNT = re.compile(r"(?:\s[-/]dc|\bdraw(?:\s?count)?)[\s:=]*+([123])\b(?! cards)", re.IGNORECASE)


def plain_lines(text: str) -> list[str]:
    """Each line without Markdown. Here and below, lines are emptied, not removed, to keep their numbers."""
    text = _FORUM_TAG.sub("", _INVISIBLE.sub("", text)).replace("\N{NO-BREAK SPACE}", " ")
    lines = [_QUOTATION.sub("", line) for line in text.splitlines()]
    fences = _places(_FENCE, lines)
    if len(fences) < 2:
        return ["" if place in fences else line for place, line in enumerate(lines)]
    # With a code block, whatever is outside it is talk.
    kept = [""] * len(lines)
    for opening, closing in zip(fences[::2], [*fences[1::2], len(lines)], strict=False):
        kept[opening + 1 : closing] = lines[opening + 1 : closing]
    return kept


def content_lines(text: str) -> list[str]:
    """`plain_lines` without comments, commands, statistics, rules and a solver's playback."""
    lines = [_without_comment(line) for line in plain_lines(text)]
    for above, below in pairwise(_places(_RULE, lines)):
        if _TOLD_MOVE.match(_next_text(lines, above)):
            lines[above + 1 : below] = [""] * (below - above - 1)
    lines = ["" if _RULE.match(line) or _STATISTICS.match(line) else line for line in lines]
    for place in _places(_COMMAND, lines):
        following = _next_text(lines, place)
        is_board_printed = following and not VERDICT.match(following)
        lines[place] = "" if is_board_printed else next(iter(digits.in_sentence(lines[place])), "")
    return lines


def bare_deal(text: str) -> str:
    lines = content_lines(text)
    if len(_places(VERDICT, lines)) > 1:
        raise UnreadableError(SEVERAL_DEALS)
    ends = [place for mark in (VERDICT, MOVES_LABEL, PICTURE) for place in _places(mark, lines)]
    deal_lines = lines[: min(ends, default=len(lines))]
    return _unquoted("\n".join(_after(DEAL_LABEL, line) for line in deal_lines))


def bare_moves(text: str, is_move: Callable[[str], bool]) -> str:
    lines = content_lines(text)
    labels, verdicts = _places(MOVES_LABEL, lines), _places(VERDICT, lines)
    if len(labels) > 1 or len(verdicts) > 1:
        raise UnreadableError("this holds the moves of several deals: give one line at a time")
    if labels:
        lines = [_after(MOVES_LABEL, line) for line in lines[labels[0] :]]
    elif verdicts:
        verdict, *lines = lines[verdicts[0] :]
        if all(_is_talk(line, is_move) for line in lines):
            raise UnreadableError(
                f"no moves follow the solver's {quote(verdict.strip())}. It prints them for a win, given -mvs"
            )
    # Between moves, talk could be a slip that loses some of them, so there it is left to be refused.
    moves = [place for place, line in enumerate(lines) if not _is_talk(line, is_move)]
    return _unquoted("\n".join(lines[moves[0] : moves[-1] + 1] if moves else lines))


def mentioned_draw(text: str) -> int | None:
    """The draw count that a command or a remark beside a deal gives, if there is just one."""
    counts = set(_DRAW_COUNT.findall(text))
    return int(counts.pop()) if len(counts) == 1 else None


def _is_talk(line: str, is_move: Callable[[str], bool]) -> bool:
    """A mistyped move is no talk: that takes a real word, or else nothing but punctuation."""
    if not re.search(r"[\w@]", line):
        return True
    words = WORD.findall(line.strip(_QUOTES))
    has_real_word = any(re.search("[A-Za-z][a-z]{3}", word) for word in words)
    return has_real_word and not is_move(words[0]) and 2 * sum(map(is_move, words)) < len(words)


def _without_comment(line: str) -> str:
    if line.lstrip().startswith(("#", "//")) and not _HIDDEN_CARDS.fullmatch(line):
        return ""
    return without_comments(line, keep=_NO_COMMENT) if "#" in line else line


def _places(mark: re.Pattern[str], lines: list[str]) -> list[int]:
    return [place for place, line in enumerate(lines) if mark.match(line)]


def _next_text(lines: list[str], place: int) -> str:
    return next((lines[at] for at in range(place + 1, len(lines)) if lines[at].strip()), "")


def _after(label: re.Pattern[str], line: str) -> str:
    found = label.match(line)
    return line[found.end() :] if found else line


def _unquoted(text: str) -> str:
    body = text.strip()
    inner = body.strip(_QUOTES)
    is_quoted = body != inner and body[0] in _QUOTES and body[-1] in _QUOTES
    return inner if is_quoted and not any(mark in inner for mark in _QUOTES) else text
