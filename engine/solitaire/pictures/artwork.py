"""The cards' artwork, as SVG definitions. Ranks are strokes, not text, so they need no font."""

from collections.abc import Iterable

from solitaire.core.cards import RANKS, UNKNOWN_CARD
from solitaire.core.scene import CARD_HEIGHT, CARD_WIDTH

# Several pictures may share one page, as in a notebook, so an id means the same drawing in all of them.
_PREFIX = "sol-"
_BACK = "back"
_RED, _BLACK = "#c8202f", "#1c2230"
_PAPER, _GOLD, _SKIN, _BLUE = "#fffdf7", "#e9b440", "#fbe0c3", "#27477e"

# Each suit fills a box of 100 by 100 around the origin.
_SUITS = {
    "C": "M-5 14A23 23 0 1 1-18-12A23 23 0 1 1 18-12A23 23 0 1 1 5 14Q6 38 18 50H-18Q-6 38-5 14Z",
    "D": "M0-52Q18-23 41 0Q18 23 0 52Q-18 23-41 0Q-18-23 0-52Z",
    "H": "M0 48C-14 27-48 8-48-20C-48-50-9-56 0-25C9-56 48-50 48-20C48 8 14 27 0 48Z",
    "S": "M0-51C-14-29-46-13-46 11C-46 35-15 39-4 20Q-6 40-17 50H17Q6 40 4 20C15 39 46 35 46 11"
    "C46-13 14-29 0-51Z",
}
# Each rank is 22 high and about 16 wide, centred on x = 0. The ten is wider.
_RANKS = {
    "A": "M-9 22L0 0L9 22M-6 15.5H6",
    "2": "M-7 5.5C-6-2 7-2 7 6C7 11-1 15-7 22H7.5",
    "3": "M-6.5 0H6.5L-1 8.5C10 8 10 22 0 22Q-5 22-7.5 18.5",
    "4": "M4 22V0L-8.5 16H8.5",
    "5": "M6.5 0H-5L-6.2 10C0 5.5 7.5 9 7.5 15C7.5 23-3 24.5-7.2 19",
    "6": "M4 0Q-7.5 4-7.3 15A7.3 7.2 0 1 0-7.3 14.9",
    "7": "M-7.5 0H7.5L-2.5 22",
    "8": "M0 10A5.8 5.1 0 1 1 .1 10ZM0 10A7.3 6.1 0 1 0 .1 10Z",
    "9": "M-4 22Q7.5 18 7.3 7A7.3 7.2 0 1 0 7.3 7.1",
    "T": "M-13 3L-9.5 0V22M-2.5 7C-2.5-2.5 9-2.5 9 7V15C9 24.5-2.5 24.5-2.5 15Z",
    "J": "M-2 0H5.5V15C5.5 24-6 24-7 17",
    "Q": "M-9 10C-9-3.5 9-3.5 9 10V12C9 25.5-9 25.5-9 12ZM2 15L9.5 24",
    "K": "M-7 0V22M7.5 0L-7 14M-1.5 9L8 22",
}

_LEFT, _MIDDLE, _RIGHT = 27, 50, 73
_TOP, _CENTRE, _BOTTOM = 53, 86, 119


def _pairs(*rows: int) -> list[tuple[int, int]]:
    return [(x, y) for y in rows for x in (_LEFT, _RIGHT)]


def _singles(*rows: int) -> list[tuple[int, int]]:
    return [(_MIDDLE, y) for y in rows]


_PIPS = {
    "2": _singles(_TOP + 7, _BOTTOM - 7),
    "3": _singles(_TOP, _CENTRE, _BOTTOM),
    "4": _pairs(_TOP + 5, _BOTTOM - 5),
    "5": _pairs(_TOP + 2, _BOTTOM - 2) + _singles(_CENTRE),
    "6": _pairs(_TOP, _CENTRE, _BOTTOM),
    "7": _pairs(_TOP, _CENTRE, _BOTTOM) + _singles(69),
    "8": _pairs(_TOP, _CENTRE, _BOTTOM) + _singles(69, 103),
    "9": _pairs(_TOP - 1, 75, 97, _BOTTOM + 1) + _singles(_CENTRE),
    "T": _pairs(_TOP - 1, 75, 97, _BOTTOM + 1) + _singles(63, 109),
}
_PIP_SIZES = {"2": 31, "3": 25, "4": 27, "5": 25, "6": 24, "7": 21, "8": 21, "9": 18, "T": 18}


def _shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def _line(path: str, color: str, width: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _dots(color: str, size: float, *centres: tuple[float, float]) -> str:
    return _line("".join(f"M{x} {y}h0" for x, y in centres), color, size)


_PANEL = '<rect x="8" y="39" width="84" height="93" rx="5" fill="currentColor" opacity=".09"/>'
_ROBE = _shape("M14 132C14 112 30 105 50 105S86 112 86 132Z", "currentColor")
_HEAD = _shape("M36 70H64V86C64 95 57 101 50 101S36 95 36 86Z", _SKIN)
_EYES = _dots(_BLACK, 3.2, (44, 81), (56, 81))
_COURTS = {
    "J": (
        _ROBE,
        _line("M29 112V131M71 112V131", _GOLD, 2.5),
        _shape("M31 70H69V92Q69 97 63 97H37Q31 97 31 92Z", "#a8642d"),
        _shape("M44 96H56V108H44Z", _SKIN),
        _shape("M38 103L50 108L62 103L60 114L50 109L40 114Z", _PAPER),
        _HEAD,
        _shape("M58 62C58 49 70 42 84 44C82 55 72 63 58 62Z", _GOLD),
        _shape("M32 72C20 62 34 54 50 54S76 62 68 72Z", "currentColor"),
        _line("M33 72H67", _GOLD, 4),
        _EYES,
        _line("M46 91Q50 94.5 54 91", _BLACK, 1.5),
    ),
    "Q": (
        _shape(
            "M50 61C30 61 30 78 28 92C26 104 19 106 24 114H76C81 106 74 104 72 92C70 78 70 61 50 61Z",
            "#7a4526",
        ),
        _ROBE,
        _shape("M45 96H55V104L63 107Q50 123 37 107L45 104Z", _SKIN),
        _line("M36 107Q50 124 64 107", _GOLD, 2.5),
        _HEAD,
        _shape("M34 84Q47 79 50 70Q53 79 66 84V67H34Z", "#7a4526"),
        _shape("M36 67L31 52L42 58L50 47L58 58L69 52L64 67Q50 63 36 67Z", _GOLD),
        _dots("currentColor", 4.5, (31, 51), (50, 46), (69, 51)),
        _dots(_BLACK, 3.2, (44, 84), (56, 84)),
        _shape("M45.5 92.5Q50 90.5 54.5 92.5Q50 97.5 45.5 92.5Z", _RED),
    ),
    "K": (
        _ROBE,
        _shape("M24 113Q30 105 42 104L50 124L58 104Q70 105 76 113L62 132H38Z", _GOLD),
        _shape("M32 70H68C74 88 70 108 50 119C30 108 26 88 32 70Z", "#c9ccd4"),
        _shape("M37 70H63V85Q58 92 50 88Q42 92 37 85Z", _SKIN),
        _shape("M50 87Q42 86 37 96Q46 98 50 92Q54 98 63 96Q58 86 50 87Z", _PAPER),
        _shape("M32 72L28 49L40 58L50 44L60 58L72 49L68 72Z", _GOLD),
        _dots("currentColor", 4.5, (40, 66), (50, 65), (60, 66)),
        _dots(_BLACK, 3.2, (44, 80), (56, 80)),
    ),
}

_BLANK = (
    f'<rect x=".5" y=".5" width="{CARD_WIDTH - 1}" height="{CARD_HEIGHT - 1}" rx="8" '
    f'fill="{_PAPER}" stroke="#1c2230" stroke-opacity=".3"/>'
)
_LATTICE = (
    f'<pattern id="{_PREFIX}lattice" x="2" y="4" width="12" height="12" patternUnits="userSpaceOnUse">'
    f'<path d="M6 0L12 6L6 12L0 6Z" fill="none" stroke="#6f93cf" stroke-width=".8"/></pattern>'
)
_BACK_DRAWING = (
    _BLANK,
    f'<rect x="4.5" y="4.5" width="91" height="131" rx="5" fill="{_BLUE}"/>',
    f'<rect x="9" y="9" width="82" height="122" rx="2" fill="url(#{_PREFIX}lattice)" stroke="#6f93cf"/>',
    f'<circle cx="50" cy="70" r="21" fill="{_BLUE}" stroke="{_GOLD}" stroke-width="1.5"/>',
    _shape("M50 54Q52 68 66 70Q52 72 50 86Q48 72 34 70Q48 68 50 54Z", _GOLD),
)
_QUESTION_MARK = _line("M13 13C14 5 26 6 26 13C26 18 19.5 17.5 19.5 22.5M19.5 29.5h0", "#636a75", 4)
_ROUND_ARROW = _line("M69 59A22 22 0 1 0 72 72M70 45V60H55", "currentColor", 6)


def card_reference(name: str | None) -> str:
    """What a `<use>` element points at to draw this card's face, or the back for None."""
    return f"#{_PREFIX}{name or _BACK}"


def definitions(names: Iterable[str]) -> str:
    """The `<defs>` for the back, the emblems and these faces. It gives away no other card."""
    faces = sorted(set(names))
    drawings = {f"suit-{suit}": _shape(path, "currentColor") for suit, path in _SUITS.items()}
    drawings |= {f"rank-{rank}": _line(path, "currentColor", 4) for rank, path in _RANKS.items()}
    drawings |= {f"court-{rank}": _PANEL + "".join(parts) for rank, parts in _COURTS.items()}
    drawings |= {"blank": _BLANK, _BACK: "".join(_BACK_DRAWING)}
    drawings |= {name: _face(name) for name in faces}
    groups = (f'<g id="{_PREFIX}{key}">{drawing}</g>' for key, drawing in drawings.items())
    return "\n".join(("<defs>", _LATTICE, *groups, "</defs>"))


def emblem(name: str) -> str:
    """A slot's emblem, in the current colour, centred on a card at the origin."""
    if name in _SUITS:
        return _suit(name, CARD_WIDTH // 2, CARD_HEIGHT // 2, 46)
    if name in tuple(RANKS):
        return _use(f"rank-{name}", "translate(50 51) scale(1.7)")
    return _ROUND_ARROW if name == "again" else ""


def _face(name: str) -> str:
    if name == UNKNOWN_CARD:
        return _use("blank") + _QUESTION_MARK
    rank, suit = name[0], name[1]
    parts = [_use("blank"), _use(f"rank-{rank}", "translate(19 8)"), _suit(suit, 44, 19, 21)]
    if rank == "A":
        parts += [
            '<circle cx="50" cy="84" r="38" fill="currentColor" opacity=".08"/>',
            _suit(suit, _MIDDLE, 84, 50),
        ]
    elif rank in _COURTS:
        parts.append(_use(f"court-{rank}"))
    else:
        parts += [_suit(suit, x, y, _PIP_SIZES[rank]) for x, y in _PIPS[rank]]
    return f'<g color="{_RED if suit in "DH" else _BLACK}">{"".join(parts)}</g>'


def _suit(suit: str, x: int, y: int, size: int) -> str:
    return _use(f"suit-{suit}", f"translate({x} {y}) scale({size / 100})")


def _use(key: str, transform: str = "") -> str:
    placing = f' transform="{transform}"' if transform else ""
    return f'<use href="#{_PREFIX}{key}"{placing}/>'
