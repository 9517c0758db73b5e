"""A frame in a window: cards on felt with a panel of text beside or under them, or else the text board."""

import re
import textwrap
from functools import partial
from typing import NamedTuple

import wcwidth
from prompt_toolkit.formatted_text import ANSI, to_formatted_text

from solitaire.core import guide
from solitaire.core.felt import CARD_SIZES, Size
from solitaire.core.style import Style
from solitaire.core.text import shorten

from ..display import Display
from .console import Frame
from .painting import Canvas, Styled, ink, painted

_NARROWEST_PANEL, _USUAL_PANEL, _WIDEST_PANEL = 29, 35, 52
# Text goes under the felt in a narrow window, and in a tall one if that allows larger cards.
_FEWEST_ROWS_BELOW, _AMPLE_ROWS_BELOW, _MOST_ROWS_BELOW = 3, 9, 12
_LAST_MOVES = 8
# The words that open a paragraph such as "Hint: ...", which a panel with rows to spare makes a heading.
_HEADING = re.compile(r"([A-Z][\w ,-]{2,25}(?:\([^)]{1,15}\))?):(?: |$)")
# A table's row such as "Best  96 %  ...", which reads better under a heading in a narrow panel.
_NAME_AND_FIGURE = re.compile(r"^([A-Z][a-z]+(?: [a-z]+)?)  +([-~<>]?[\d.]+(?: %)?)  +", re.MULTILINE)
# A card's name, unless it is quoted or part of a seed or a file's name.
_CARD = re.compile(r"(?<![\w'/\\.-])(?:10|[2-9AJQK])[CDHS](?![\w'/\\-]|\.\w)")
_HIGHLIGHTS = {
    "text-red": re.compile(r"\b(?:10|[2-9AJQK])[♦♥]"),
    "heading": re.compile(f"^{_HEADING.pattern}"),
    # What can be typed: in a sentence, at the start of a move's description, and in a list.
    "key": re.compile(
        r"(?<=\(type )[^)]+|(?<=[Tt]ype )(?:new --\w+ \w+|(?!a )\w+(?: off| all)?)|(?<=[Pp]ress )(?:\w+|\?)"
        r"|^[a-z0-9][\w ,=]*:(?= )|^[> ] \S+(?: \S+)?(?=  )"
    ),
}
# The start of a row of a list or a table, up to the two spaces before its last column.
_FIRST_COLUMNS = re.compile(r".{0,20}\S  +(?=\S)")
_SPACES_NOT_BROKEN_AT = re.compile(
    r" (?=%)|(?<=:) (?=[-~<>]?\d)|(?<=\bpile) (?=\d)|(?<=\bnew) (?=--)|(?<=~) "
)
# On a taller terminal the text board's question stays this near to the top, unless more rows are needed.
_USUAL_ROWS = 22
# A page of so few lines is treated as a message, for which the board makes room.
_SHORT_PAGE = 5
_TIMELINE_ROWS = 4

Line = list[Styled]


class Drawn(NamedTuple):
    """All that stands above the question."""

    canvas: Canvas
    # How far the text can be scrolled, and how far one key scrolls it.
    overflow: int = 0
    page_rows: int = 1
    # The width of the text.
    columns: int = 80
    # Whether a page is in the board's place, and whether the window is too small for the board.
    is_covered: bool = False
    is_cut: bool = False
    # What to say after the line that is being typed.
    cue: str = ""


class _Plan(NamedTuple):
    card: Size
    # What the game needs for such cards.
    room: Size
    # The columns of the side panel, or 0 if the text goes under the felt.
    panel: int


def on_felt(frame: Frame, size: Size, scrolled: int, typed: str) -> Drawn:
    """`typed` is the line so far."""
    if frame.page and not frame.is_page_about_board:
        margin = int(size.width > 80)
        page = _lines(wcwidth.strip_sequences(frame.page), size.width - 2 * margin)
        return _panel(page, size, margin, scrolled)._replace(is_covered=True)
    plan, *others = _plans(frame, Size(size.width, size.height - 1))
    drawn = _draw_to_plan(frame, size, plan, scrolled, typed)
    if drawn.overflow and plan.panel and others and others[0].panel:
        # Smaller cards are better than a text that has to be scrolled.
        wider = others[0]._replace(panel=size.width - others[0].room.width)
        return _draw_to_plan(frame, size, wider, scrolled, typed)
    return drawn


def _plans(frame: Frame, body: Size) -> list[_Plan]:
    """The ways to share the window between felt and text, those with the largest cards first."""
    assert frame.game.kind.felt
    room_for, smallest = frame.game.kind.felt.room_for, CARD_SIZES[-1]
    has_side = body.width - room_for(smallest).width >= _NARROWEST_PANEL
    plans = []
    for card in CARD_SIZES:
        room = room_for(card)
        beside, below = body.width - room.width, body.height - room.height
        if beside >= _NARROWEST_PANEL and (below >= 0 or card == smallest):
            plans.append(_Plan(card, room, min(beside, _WIDEST_PANEL, max(body.width // 3, _USUAL_PANEL))))
        elif beside >= 0 and below >= (_AMPLE_ROWS_BELOW if has_side else 0):
            plans.append(_Plan(card, room, 0))
    return plans or [_Plan(smallest, room_for(smallest), 0)]


def _draw_to_plan(frame: Frame, size: Size, plan: _Plan, scrolled: int, typed: str) -> Drawn:
    assert frame.game.kind.felt
    rows = size.height - 1
    lay_out = partial(
        frame.game.kind.felt, frame.game, frame.marks(), typed, plan.card, show_hidden=frame.show_hidden
    )
    margin = 2 if plan.panel >= _USUAL_PANEL else 1
    columns, notes = (plan.panel or size.width) - 2 * margin, lay_out(rows).notes
    if plan.panel:
        text = _text(frame, notes, columns, rows, may_be_airy=True)
        felt_size, panel_size = Size(size.width - plan.panel, rows), Size(plan.panel, rows)
    else:
        spare = rows - plan.room.height
        text = _text(
            frame, notes, columns, max(spare, _AMPLE_ROWS_BELOW), may_be_airy=spare >= _MOST_ROWS_BELOW
        )
        wanted = max(min(len(text) + bool(frame.timeline), _MOST_ROWS_BELOW), spare, _FEWEST_ROWS_BELOW)
        below = min(wanted, rows)
        # The board comes first: the text gives up rows until nothing on the felt is cut off.
        while below > 1 and lay_out(rows - below).bottom() > rows - below:
            below -= 1
        felt_size, panel_size = Size(size.width, rows - below), Size(size.width, below)
    felt = lay_out(felt_size.height)
    extras = _extras(frame, columns, panel_size.height - len(text))
    blank: list[Line] = [[]] * (panel_size.height - len(text) - len(extras))
    panel = _panel(text + blank + extras, panel_size, margin, scrolled)
    canvas = Canvas(size, ink("text", "bar"))
    canvas.write_line(1, 0, _title(frame, felt.facts, size.width - 2))
    canvas.paste(painted(felt, felt_size, max(0, (felt_size.width - plan.room.width) // 2)), 0, 1)
    canvas.paste(panel.canvas, size.width - panel_size.width, size.height - panel_size.height)
    is_cut = felt.bottom() > felt_size.height or plan.room.width - 1 > felt_size.width
    return panel._replace(canvas=canvas, is_cut=is_cut, cue=felt.cue)


def _panel(text: list[Line], size: Size, margin: int, scrolled: int) -> Drawn:
    canvas = Canvas(size, ink("text", "panel"))
    overflow = max(0, len(text) - size.height)
    shown = text[min(scrolled, overflow) :][: size.height]
    if scrolled < overflow and size.height > 1:
        shown[-1] = [("▼ more: PgDn", ink("key", "panel"))]
    for y, line in enumerate(shown):
        canvas.write_line(margin, y, line)
    return Drawn(canvas, overflow, page_rows=max(1, size.height - 1), columns=size.width - 2 * margin)


def _title(frame: Frame, facts: list[str], columns: int) -> Line:
    """What matters least is left out of a narrow bar."""
    game, origin = frame.game, ""
    name, figures = frame.title, [*facts[:1], frame.clock(), *facts[1:]]
    if not name:
        name, origin = game.kind.title, game.deal.describe_origin(columns)
        status = "" if game.status == "playing" else game.status
        figures = [f"score {game.score}", f"moves {game.move_count}", *figures[:1], status, *figures[1:]]
    figures = [figure for figure in figures if figure]
    while len(figures) > 1 and wcwidth.width("  ".join([name, *figures])) > columns:
        # The first fact, such as the pass, matters more than the count of moves.
        figures.pop(1 if len(figures) == 3 and facts and not frame.title else -1)
    right = "  ".join(figures)
    left = columns - len(right) - 2
    name = shorten(name, max(left, 8))
    left -= wcwidth.width(name) + 2
    origin = shorten(origin, left) if left >= min(len(origin), 12) else ""
    line = [(f"{name}  ", ink("heading", "bar", is_strong=True)), (origin, ink("text-faint", "bar"))]
    line.append((" " * (columns - wcwidth.width(f"{name}  {origin}{right}")), ink("text", "bar")))
    for part in re.split(r"(-?[\d:]+)", right):
        is_number = part[-1:].isdigit()
        line.append((part, ink("text" if is_number else "text-faint", "bar", is_strong=is_number)))
    return line


def _text(frame: Frame, notes: list[str], columns: int, rows: int, *, may_be_airy: bool) -> list[Line]:
    """The roomiest form that fits: with headings, with blank lines only, or with hanging paragraphs."""
    refusal = frame.refusal and f"× {_capitalised(frame.refusal)}"
    needed = [
        (refusal, "text-red"),
        (_NAME_AND_FIGURE.sub(r"\1 (\2): ", frame.message), "text"),
        (frame.page, "text"),
        ("\n".join(notes), "text"),
    ]
    for parts in ([*needed, (frame.aside, "text-faint")], needed):
        paragraphs = [(line, colour) for text, colour in parts for line in _with_suits(text).splitlines()]
        airy = _airy(paragraphs, columns) if may_be_airy else []
        blocks = [_lines(text, columns, colour) for text, colour in paragraphs if text]
        spaced = [line for block in blocks for line in [[], *block]][1:] if may_be_airy else []
        tight = [line for text, colour in paragraphs for line in _lines(text, columns, colour, indent=" ")]
        for lines in (airy, spaced, tight):
            if 0 < len(lines) <= rows:
                return lines
    # What has to be scrolled anyway may as well be easy to read.
    return airy[1:] or tight


def _airy(paragraphs: list[tuple[str, str]], columns: int) -> list[Line]:
    lines: list[Line] = []
    was_row = False
    for text, colour in paragraphs:
        is_row = text.startswith((" ", ">"))
        if text and not (is_row and was_row):
            lines.append([])
        was_row = is_row
        if heading := _HEADING.match(text):
            lines.append([(heading[1], ink("heading", "panel", is_strong=True))])
            text = _capitalised(text[heading.end() :])
        lines += _lines(text, columns, colour, has_heading=False)
    return lines


def _with_suits(text: str) -> str:
    return _CARD.sub(
        lambda card: Style(unicode=True).card(card[0].replace("10", "T")), wcwidth.strip_sequences(text)
    )


def _capitalised(text: str) -> str:
    """A move, such as `wf` or `x13`, stays as it is typed. Unlike a word, it has no vowel."""
    return text[:1].upper() + text[1:] if re.match("[a-z]*[aeiouy]", text) else text


def _extras(frame: Frame, columns: int, rows: int) -> list[Line]:
    """What fills the rows that the text leaves: a replay's timeline, and above it the last moves."""
    timeline = frame.timeline(columns, rows) if frame.timeline else []
    lines = [[(line, ink("key", "panel"))] for line in timeline]
    count = min(rows - len(lines) - 3, _LAST_MOVES)
    moves = guide.last_moves(frame.game, count) if count > 1 else []
    if not moves:
        return lines
    listing = [[("Last moves", ink("text-faint", "panel", is_strong=True))]]
    indent = max(len(typed) for typed, _ in moves) + 2
    for typed, words in moves:
        one_line = textwrap.shorten(_with_suits(words), columns - indent, placeholder=" …")
        [brief] = _lines(one_line, columns, "text-faint")
        listing.append([(typed.ljust(indent), ink("key", "panel")), *brief])
    return [*listing, [], *lines]


def _lines(
    text: str, columns: int, colour: str = "text", *, has_heading: bool = True, indent: str = ""
) -> list[Line]:
    lines: list[Line] = []
    for paragraph in text.splitlines():
        colours = [colour] * len(paragraph)
        for highlight, pattern in _HIGHLIGHTS.items():
            for found in pattern.finditer(paragraph) if has_heading or highlight != "heading" else ():
                colours[found.start() : found.end()] = [highlight] * len(found[0])
        # Wrapping changes only the spaces, so the other characters take their colours in turn.
        in_turn = (shade for shade, letter in zip(colours, paragraph, strict=True) if not letter.isspace())
        for line in wrapped(paragraph, columns, indent) or [""]:
            lines.append(
                [(letter, ink(colour if letter.isspace() else next(in_turn), "panel")) for letter in line]
            )
    return lines


# The text board


def as_text(frame: Frame, size: Size, scrolled: int, display: Display) -> Drawn:
    columns, room = size
    message, page, refusal, aside = (
        wrapped(text, columns, "  ") for text in (frame.message, frame.page, frame.refusal, frame.aside)
    )
    if display.color:
        refusal = [f"\x1b[1m{line}\x1b[0m" for line in refusal]
    if len(page) <= _SHORT_PAGE:
        message, page = message + page, []
    timeline = frame.timeline(columns, _TIMELINE_ROWS) if frame.timeline else []
    board = _board(frame, display, columns, room - len(message) - len(refusal) - len(timeline))
    spare = room - len(board) - len(message) - len(refusal)
    if page and len(page) > spare:
        overflow = max(0, len(page) - room)
        shown = page[min(scrolled, overflow) :][:room]
        blank = [""] * (min(room, _USUAL_ROWS) - len(shown))
        return Drawn(_canvas(shown + blank, columns), overflow, room, columns, is_covered=True)
    spare -= len(page)
    aside = aside if len(aside) <= spare else []
    timeline = frame.timeline(columns, spare) if frame.timeline else []
    below = [*aside, *message, *page, *refusal, *timeline][-room:]
    shown = board[: room - len(below)]
    used = len(shown) + len(below)
    gap = max(min(room, _USUAL_ROWS) - used, min(room - used, 1))
    is_cut = len(shown) < len(board) or any(wcwidth.width(line) > columns for line in board[2:])
    return Drawn(_canvas([*shown, *[""] * gap, *below], columns), columns=columns, is_cut=is_cut)


def _board(frame: Frame, display: Display, columns: int, height: int) -> list[str]:
    style = Style(display.color, display.unicode)
    text = guide.marked_board(frame.game, frame.marks(), style, height=height, show_hidden=frame.show_hidden)
    board = text.splitlines()
    board[0] = frame.title or board[0]
    if clock := frame.clock():
        board[0] = f"{shorten(board[0], columns - len(clock) - 2)}  {clock}"
    return board


def _canvas(lines: list[str], columns: int) -> Canvas:
    canvas = Canvas(Size(columns, len(lines)))
    for y, line in enumerate(lines):
        canvas.write_line(0, y, ((text, style) for style, text, *_ in to_formatted_text(ANSI(line))))
    return canvas


def wrapped(text: str, columns: int, indent: str = "") -> list[str]:
    """A table's row hangs under its last column if there is room. A figure stays beside its sign or name."""
    lines = []
    for line in text.splitlines():
        if wcwidth.width(line) <= columns:
            lines.append(line)
            continue
        lead = found[0] if (found := _FIRST_COLUMNS.match(line)) else ""
        rest = _SPACES_NOT_BROKEN_AT.sub("\N{NO-BREAK SPACE}", line[len(lead) :])
        hanging = " " * len(lead) or indent or " " * (len(line) - len(line.lstrip()))
        if len(lead) > columns * 0.4:
            lines.append(lead.rstrip())
            lead = hanging = "    "
        parts = wcwidth.wrap(
            rest, max(columns, 10), initial_indent=lead, subsequent_indent=hanging, break_on_hyphens=False
        )
        lines += [part.replace("\N{NO-BREAK SPACE}", " ") for part in parts]
    return lines
