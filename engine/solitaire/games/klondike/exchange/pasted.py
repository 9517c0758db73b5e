"""Finding deals and moves in pasted text: a post, a file of many deals, or a solver's whole output.

"Talk" is any line that holds neither. Lines are emptied, never removed, so that errors keep their numbers.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from solitaire.core.cards import WORD, card_words
from solitaire.core.errors import UnreadableError
from solitaire.core.exchange import DealText
from solitaire.core.text import quote, without_comments

from .forms import SEVERAL_DEALS, digits_in, find_either_way, has_talon, is_digits, is_unknown
from .game_numbers import game_numbers_in, is_game_number

_DEAL_LABEL = re.compile(r"^\s*(?:deal|deck)\s*:", re.IGNORECASE)
_MOVES_LABEL = re.compile(r"\s*moves\s*:", re.IGNORECASE)
# The line with which Klondike-Solver or KSolve ends a search. Its moves follow.
_VERDICT = re.compile(
    r"\s*(?:minimal solution in|solved in|(?:impossible|unknown|unsolvable|too big)\.)", re.IGNORECASE
)
# The heading of MinimalKlondike's picture of the board.
_PICTURE = re.compile(r"\s*A\s+B\s+C\s+D\s+E\s*$")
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


# Clearing away what surrounds the cards


def plain_lines(text: str) -> list[str]:
    """Each line without Markdown or forum tags."""
    text = _FORUM_TAG.sub("", _INVISIBLE.sub("", text)).replace("\N{NO-BREAK SPACE}", " ")
    lines = [_QUOTATION.sub("", line) for line in text.splitlines()]
    fences = _lines_matching(_FENCE, lines)
    if len(fences) < 2:
        return ["" if place in fences else line for place, line in enumerate(lines)]
    # With a code block, whatever is outside it is talk.
    kept = [""] * len(lines)
    for opening, closing in zip(fences[::2], [*fences[1::2], len(lines)], strict=False):
        kept[opening + 1 : closing] = lines[opening + 1 : closing]
    return kept


def _content_lines(text: str) -> list[str]:
    """`plain_lines` without comments, commands, statistics, rules and a solver's playback."""
    lines = [_without_comment(line) for line in plain_lines(text)]
    for above, below in pairwise(_lines_matching(_RULE, lines)):
        if _TOLD_MOVE.match(_next_text(lines, above)):
            lines[above + 1 : below] = [""] * (below - above - 1)
    lines = ["" if _RULE.match(line) or _STATISTICS.match(line) else line for line in lines]
    for place in _lines_matching(_COMMAND, lines):
        following = _next_text(lines, place)
        is_board_printed = following and not _VERDICT.match(following)
        lines[place] = "" if is_board_printed else next(iter(digits_in(lines[place])), "")
    return lines


def _without_comment(line: str) -> str:
    if line.lstrip().startswith(("#", "//")) and not _HIDDEN_CARDS.fullmatch(line):
        return ""
    return without_comments(line, keep=_NO_COMMENT) if "#" in line else line


def _lines_matching(mark: re.Pattern[str], lines: list[str]) -> list[int]:
    return [place for place, line in enumerate(lines) if mark.match(line)]


def _next_text(lines: list[str], place: int) -> str:
    return next((lines[at] for at in range(place + 1, len(lines)) if lines[at].strip()), "")


# One deal, or one line of moves


def bare_deal(text: str) -> str:
    lines = _content_lines(text)
    if len(_lines_matching(_VERDICT, lines)) > 1:
        raise UnreadableError(SEVERAL_DEALS)
    ends = [place for mark in (_VERDICT, _MOVES_LABEL, _PICTURE) for place in _lines_matching(mark, lines)]
    deal_lines = lines[: min(ends, default=len(lines))]
    return _unquoted("\n".join(_after(_DEAL_LABEL, line) for line in deal_lines))


def bare_moves(text: str, is_move: Callable[[str], bool]) -> str:
    lines = _content_lines(text)
    labels, verdicts = _lines_matching(_MOVES_LABEL, lines), _lines_matching(_VERDICT, lines)
    if len(labels) > 1 or len(verdicts) > 1:
        raise UnreadableError("this holds the moves of several deals: give one line at a time")
    if labels:
        lines = [_after(_MOVES_LABEL, line) for line in lines[labels[0] :]]
    elif verdicts:
        verdict, *lines = lines[verdicts[0] :]
        if all(_is_talk_beside_moves(line, is_move) for line in lines):
            raise UnreadableError(
                f"no moves follow the solver's {quote(verdict.strip())}. It prints them for a win, given -mvs"
            )
    # Between moves, talk could be a slip that loses some of them, so there it is left to be refused.
    moves = [place for place, line in enumerate(lines) if not _is_talk_beside_moves(line, is_move)]
    return _unquoted("\n".join(lines[moves[0] : moves[-1] + 1] if moves else lines))


def mentioned_draw(text: str) -> int | None:
    """The draw count that a command or a remark beside a deal gives, if there is just one."""
    counts = set(_DRAW_COUNT.findall(text))
    return int(counts.pop()) if len(counts) == 1 else None


def _is_talk_beside_moves(line: str, is_move: Callable[[str], bool]) -> bool:
    """Talk is only punctuation, or has a real word and few moves. So a mistyped move is not skipped."""
    if not re.search(r"[\w@]", line):
        return True
    words = WORD.findall(line.strip(_QUOTES))
    has_real_word = any(re.search("[A-Za-z][a-z]{3}", word) for word in words)
    return has_real_word and not is_move(words[0]) and 2 * sum(map(is_move, words)) < len(words)


def _after(label: re.Pattern[str], line: str) -> str:
    found = label.match(line)
    return line[found.end() :] if found else line


def _unquoted(text: str) -> str:
    body = text.strip()
    inner = body.strip(_QUOTES)
    is_quoted = body != inner and body[0] in _QUOTES and body[-1] in _QUOTES
    return inner if is_quoted and not any(mark in inner for mark in _QUOTES) else text


# Splitting a text that holds many deals, in any mixture of forms

# Fewer cards than this were not meant as a whole deck.
FEW_CARDS = 20
_FIRST_LINE = re.compile(r"\s*(?:\{|(?:deal|deck|foundations)\s*:)", re.IGNORECASE)
_ROW_OF_WASTE = re.compile(r"\s*(?:0|waste)\s*:", re.IGNORECASE)
# The empty rows that end a solver's board, and what closes JSON.
_LAST_LINES = re.compile(r'\s*(?:(?:9|1[012]|clubs|diamonds|spades|hearts)\s*:\s*$|["\[\]}])', re.IGNORECASE)
_SOLVER_MOVES = re.compile(r"(?:\s*+(?:DR[0-9]*|NEW|[FW1-7CDHS][1-7CDHS](?:-[0-9]+)?))++\s*", re.IGNORECASE)


@dataclass
class _Piece:
    """The lines of one deal, or one line of talk."""

    first_line: int
    is_talk: bool
    lines: list[str] = field(default_factory=list)
    card_count: int = 0

    def takes(self, line: str) -> bool:
        """Whether the line goes on with this deal."""
        if self.is_talk or _FIRST_LINE.match(line):
            return False
        if has_talon(line):
            return not has_talon("".join(self.lines)) and self.card_count < 52
        if card_count(line) >= 52:
            return self.card_count == 0
        return self.card_count < 52 or _LAST_LINES.match(line) is not None


def split_deals(text: str) -> list[DealText]:
    """Talk is returned as a piece too, so that the caller can refuse it. A solver's moves are dropped."""
    pieces: list[_Piece] = []
    current, is_in_picture, is_after_verdict = None, False, False
    for number, line in enumerate(_content_lines(text), start=1):
        if _PICTURE.match(line) or _MOVES_LABEL.match(line) or _VERDICT.match(line):
            current, is_in_picture, is_after_verdict = None, bool(_PICTURE.match(line)), True
            continue
        is_in_picture = is_in_picture and not _DEAL_LABEL.match(line)
        if not line.strip() or is_in_picture or (is_after_verdict and _is_solver_line(line)):
            continue
        if is_game_number(line):
            current = None
            pieces.append(_Piece(number, is_talk=False, lines=[line]))
            continue
        if current is None or not current.takes(line):
            current, is_after_verdict = _Piece(number, _is_talk_beside_deals(line)), False
            pieces.append(current)
        current.lines.append(line)
        current.card_count += card_count(line)
    return [DealText(piece.first_line, "\n".join(piece.lines).strip()) for piece in pieces]


def deals_in_sentence(line: str) -> list[str]:
    """The game numbers, addresses and strings of digits among a line's other words and marks."""
    if card_count(line) >= FEW_CARDS:
        return []
    return [*game_numbers_in(line), *digits_in(line)]


def card_count(text: str) -> int:
    """How many cards a text holds, in whichever form."""
    bare = _DEAL_LABEL.sub("", text)
    if is_digits(bare):
        return len(re.findall("[0-9]", bare)) // 3
    return sum(is_unknown(word) or find_either_way(word) is not None for word in _words(bare))


def is_mostly_cards(text: str) -> bool:
    return 3 * card_count(text) >= len(_words(text))


def _is_talk_beside_deals(line: str) -> bool:
    may_begin_cards = _FIRST_LINE.match(line) or _ROW_OF_WASTE.match(line) or is_mostly_cards(line)
    return not may_begin_cards or bool(deals_in_sentence(line))


def _words(text: str) -> list[str]:
    return card_words(re.sub(r"[-<>:=\[\]{}\"'“”`]", " ", text))


def _is_solver_line(line: str) -> bool:
    return not is_digits(line) and _SOLVER_MOVES.fullmatch(line) is not None
