"""How the screen looks: a grid of coloured cells, and the faces, backs and marks of the cards in it."""

from collections.abc import Iterable
from functools import cache, lru_cache

import wcwidth

from solitaire.core.cards import NUMBERS, SUIT_SYMBOLS, SUITS
from solitaire.core.felt import Card, Click, Felt, Size

# Each colour where a terminal has millions, where it has 256, and where it has 16. Every cell is given both
# of its colours, so the screen reads the same on a light terminal and on a dark one.
_COLOURS = {
    "felt": ("#0f5f3c", "#005f00", "ansigreen"),
    "slot": ("#0b5032", "#005f00", "ansigreen"),
    "slot-line": ("#4b9672", "#5faf5f", "ansiblack"),
    "label": ("#cfe8d8", "#d7ffd7", "ansiblack"),
    "label-faint": ("#6fb08f", "#5faf5f", "ansiblack"),
    "label-good": ("#ffdf7e", "#ffd75f", "ansiblack"),
    "label-bad": ("#ffb4a6", "#ffafaf", "ansiblack"),
    "paper": ("#fffdf7", "#ffffff", "ansiwhite"),
    "paper-covered": ("#ece8dc", "#e4e4e4", "ansiwhite"),
    "paper-peeked": ("#b9c8ea", "#afd7ff", "ansigray"),
    "paper-hinted": ("#ffe98f", "#ffff87", "ansibrightyellow"),
    "paper-stuck": ("#ffd6d0", "#ffd7d7", "ansiwhite"),
    "paper-picked": ("#bfeeff", "#afffff", "ansibrightcyan"),
    "line": ("#b8b2a2", "#b2b2b2", "ansibrightblack"),
    "line-new": ("#1f74d0", "#0087d7", "ansiblue"),
    "line-hinted": ("#a86400", "#af5f00", "ansiblack"),
    "line-stuck": ("#b3122b", "#af0000", "ansired"),
    "paper-marker": ("#eadcae", "#d7d7af", "ansigray"),
    "gold": ("#c29327", "#d7af00", "ansiyellow"),
    "black": ("#17171f", "#080808", "ansiblack"),
    "red": ("#cc1230", "#d70000", "ansired"),
    "back": ("#24479a", "#005faf", "ansiblue"),
    "back-line": ("#9db8f0", "#afd7ff", "ansiwhite"),
    "back-pattern": ("#5378cc", "#5f87d7", "ansicyan"),
    "bar": ("#11161a", "#121212", "ansiblack"),
    "panel": ("#1c2329", "#262626", "ansiblack"),
    "text": ("#e3e7ea", "#e4e4e4", "ansiwhite"),
    "text-faint": ("#93a0aa", "#9e9e9e", "ansigray"),
    "text-red": ("#ff8f8f", "#ff8787", "ansibrightred"),
    "heading": ("#ffd369", "#ffd75f", "ansibrightyellow"),
    "key": ("#8fd8ff", "#87d7ff", "ansibrightcyan"),
}
_THIN, _HEAVY, _DOUBLE = "╭─╮│╰╯", "┏━┓┃┗┛", "╔═╗║╚╝"
# A marked card has a sign in its corner and another frame, as well as other colours.
# For each mark: the sign, the frame, the colour of both, and the paper.
_MARKS = {
    "moved": ("•", _HEAVY, "line-new", None),
    "shown": ("*", _HEAVY, "line-new", None),
    "hinted": ("!", _DOUBLE, "line-hinted", "paper-hinted"),
    "warned": ("?", _DOUBLE, "line-stuck", "paper-stuck"),
    "stuck": ("×", _DOUBLE, "line-stuck", "paper-stuck"),
    "picked": ("▲", _DOUBLE, "line-new", "paper-picked"),
    "target": ("▼", _DOUBLE, "line-new", None),
}
_PAPERS = {"face": "paper", "covered": "paper-covered", "peeked": "paper-peeked", "marker": "paper-marker"}
_LABEL_COLOURS = {"plain": "label", "faint": "label-faint", "good": "label-good", "bad": "label-bad"}
# The five rows of a large card's pips. A row has one in the middle, two at the sides, or all three.
_PIPS = {
    "2": "10001",
    "3": "10101",
    "4": "20002",
    "5": "20102",
    "6": "20202",
    "7": "21202",
    "8": "21212",
    "9": "22122",
    "T": "23032",
}
_PIP_COLUMNS = {"0": (), "1": (0,), "2": (-1, 1), "3": (-1, 0, 1)}
# The pictures on large aces and court cards. Two rows of dots make one row of the terminal.
_PICTURE_NAMES = "CDHSJQK"
_PICTURES = """\
....... ....... ....... ....... ....... ....... .......
..###.. ...#... .##.##. ...#... ....... ....... ...#...
..###.. ..###.. ####### ..###.. ####### ...#... ..###..
##.#.## .#####. ####### .#####. ###.### #..#..# ...#...
####### ####### ####### ####### #.....# #.###.# ##.#.##
##.#.## .#####. .#####. ####### ###.### ####### #######
...#... ..###.. ..###.. ##.#.## ###.### .#####. #######
...#... ...#... ...#... ...#... .#####. ....... .......
..###.. ....... ....... ..###.. ..###.. .#####. .#####.
....... ....... ....... ....... ....... ....... .......""".splitlines()


# Some text, and its style as prompt_toolkit writes one.
Styled = tuple[str, str]


class Canvas:
    """What falls outside it is dropped. `clicks` has what a click on each cell means."""

    def __init__(self, size: Size, style: str = "") -> None:
        self.size = size
        self.rows: list[list[Styled]] = [[(" ", style)] * size.width for _ in range(size.height)]
        self.clicks: dict[tuple[int, int], Click | None] = {}

    def write(self, x: int, y: int, text: str, style: str) -> int:
        """Returns the column after the text."""
        if not 0 <= y < self.size.height:
            return x
        row = self.rows[y]
        for character in text:
            width = 1 if " " <= character <= "~" else wcwidth.wcwidth(character)
            if width > 0 and 0 <= x <= len(row) - width:
                # A wide character's second cell is empty.
                row[x : x + width] = [(character, style), ("", style)][:width]
            elif width == 0 and 0 < x <= len(row):
                row[x - 1] = (row[x - 1][0] + character, style)
            x += max(width, 0)
        return x

    def write_line(self, x: int, y: int, parts: Iterable[Styled]) -> None:
        for text, style in parts:
            x = self.write(x, y, text, style)

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        for row, cells in zip(self.rows[y:], other.rows, strict=False):
            row[x : x + len(cells)] = cells[: max(len(row) - x, 0)]
        self.clicks |= {(x + column, y + line): click for (column, line), click in other.clicks.items()}

    def set_click(self, x: int, y: int, size: Size, click: Click | None) -> None:
        for row in range(y, y + size.height):
            self.clicks |= {(column, row): click for column in range(x, x + size.width)}


def styles(colours: int) -> dict[str, str]:
    """What each class of `ink` looks like on a terminal with so many colours."""
    column = 2 if colours <= 16 else 1 if colours <= 256 else 0
    found = {
        f"{layer}-{name}": f"{layer}:{shades[column]}"
        for name, shades in _COLOURS.items()
        for layer in ("fg", "bg")
    }
    # With 16 colours, many terminals show bold black as grey.
    found["strong"] = "nobold" if colours <= 16 else "bold"
    found["footer"] = f"{found['fg-text-faint']} {found['bg-bar']}"
    found["footer-key"] = found["fg-text"]
    found["cue"] = "italic" if colours <= 16 else "#808080"
    return found


@cache
def ink(colour: str, ground: str, *, is_strong: bool = False) -> str:
    return f"class:fg-{colour},bg-{ground}{',strong' if is_strong else ''}"


def painted(felt: Felt, size: Size, left: int) -> Canvas:
    """`left` is the margin before the game's first column."""
    canvas = Canvas(size, ink("label", "felt"))
    for x, y, width, text, tone, click in felt.labels:
        colours = ("black", "paper-hinted") if tone == "button" else (_LABEL_COLOURS[tone], "felt")
        canvas.write(left + x + (width - len(text)) // 2, y, text, ink(*colours, is_strong=tone != "faint"))
        canvas.set_click(left + x, y, Size(width, 1), click)
    for card in felt.cards:
        if card.y < size.height:
            canvas.paste(_card(card._replace(x=0, y=0, click=None)), left + card.x, card.y)
            canvas.set_click(left + card.x, card.y, card.size, card.click)
    return canvas


@lru_cache(maxsize=500)
def _card(card: Card) -> Canvas:
    if card.look == "back":
        paper, line = "back", "back-line"
    elif card.look == "slot":
        paper, line = "slot", "slot-line"
    else:
        paper, line = _PAPERS[card.look], "gold" if card.look == "marker" else "line"
    sign, frame = "", _THIN
    if card.mark:
        sign, frame, line, marked_paper = _MARKS[card.mark]
        if card.look not in _PAPERS:
            line = "label-good"
        elif marked_paper:
            paper = marked_paper
    canvas = Canvas(card.size, ink(line, paper))
    _draw_frame(canvas, frame, ink(line, paper))
    if card.look in _PAPERS:
        _draw_face(canvas, card, paper)
    else:
        _draw_back_or_slot(canvas, card, paper, line)
    if sign:
        canvas.write(card.size.width - 1, 0, sign, ink(line, paper, is_strong=True))
    return canvas


def _draw_frame(canvas: Canvas, frame: str, style: str) -> None:
    top_left, across, top_right, side, bottom_left, bottom_right = tuple(frame)
    inside, height = canvas.size.width - 2, canvas.size.height
    for y in range(1, height - 1):
        canvas.write(0, y, side + " " * inside + side, style)
    canvas.write(0, height - 1, bottom_left + across * inside + bottom_right, style)
    canvas.write(0, 0, top_left + across * inside + top_right, style)


def _draw_back_or_slot(canvas: Canvas, card: Card, paper: str, line: str) -> None:
    width, height = card.size
    text = card.text
    if card.look == "back":
        for y in range(1, height - 1):
            canvas.write(1, y, "╳" * (width - 2), ink("back-pattern", paper))
        if text and height > 2:
            text = f" {text} " if width > 7 else text.center(width - 2)
    colour = "paper" if card.look == "back" else line
    canvas.write((width - len(text)) // 2, (height - 1) // 2, text, ink(colour, paper, is_strong=True))


def _draw_face(canvas: Canvas, card: Card, paper: str) -> None:
    width, height = card.size
    if card.text not in NUMBERS:
        # At a real table, nobody has named this card.
        canvas.write(1, 0, "??", ink("black", paper))
        return
    rank, suit = card.text[0], card.text[1]
    symbol = SUIT_SYMBOLS[SUITS.index(suit)]
    colour = "red" if suit in "DH" else "black"
    style = ink(colour, paper, is_strong=True)
    index = rank.replace("T", "10") + symbol
    # A covered card that stands beside another may show only three columns.
    is_narrow = width < 7
    is_tight = is_narrow and card.look == "covered" and height > 1 and len(index) == 3
    if card.look == "peeked":
        canvas.write(0, 0, f"({index})", style)
    else:
        canvas.write(0 if is_tight else 1, 0, index, style)
    if height > 3 and card.look != "covered":
        canvas.write(width - 1 - len(index), height - 1, index, style)
    middle_x, middle_y = (width - 1) // 2, (height - 1) // 2
    if height < 3 or (is_narrow and card.look == "covered"):
        return
    if height < 7:
        canvas.write(middle_x, middle_y, symbol, style)
    elif rank == "A":
        _draw_picture(canvas, suit, "gold" if card.look == "marker" else colour, paper)
    elif rank in _PICTURE_NAMES:
        _draw_picture(canvas, rank, "gold", paper)
        canvas.write(width - 2, 1, symbol, style)
        canvas.write(1, height - 2, symbol, style)
    else:
        for row, count in enumerate(_PIPS[rank]):
            y = middle_y + (row - 2) * ((height - 3) // 4)
            for column in _PIP_COLUMNS[count]:
                canvas.write(middle_x + column * (width // 4), y, symbol, style)


def _draw_picture(canvas: Canvas, name: str, colour: str, paper: str) -> None:
    dots = [row.split()[_PICTURE_NAMES.index(name)] for row in _PICTURES]
    left, top = (canvas.size.width - len(dots[0])) // 2, (canvas.size.height - len(dots) // 2) // 2
    for y, (upper, lower) in enumerate(zip(dots[::2], dots[1::2], strict=True), start=top):
        for x, (high, low) in enumerate(zip(upper, lower, strict=True), start=left):
            if high == low == "#":
                # Many fonts' full block leaves gaps between the rows.
                canvas.write(x, y, " ", ink(paper, colour))
            elif high != low:
                canvas.write(x, y, "▀" if high == "#" else "▄", ink(colour, paper))
