"""The Superstition cross as text, drawn from the player's view alone."""

from solitaire.core.extras.guide import Marks, marked
from solitaire.core.protocol import RuleValues, Status, Style, View
from solitaire.core.text import listed

from .position import FATAL_TURNS, ROUNDS

DIRECTIONS = ("north", "east", "south", "west")
_POINTS_IN_WORDS = {3: "match, 3 points", 1: "higher, 1 point", 0: "lower, ace turns"}
_ACE_STATES = ("upright", "turned", "turned twice")
_ACE_WIDTH = 11
_TEXT_WIDTH = 18


def draw(
    view: View, _rules: RuleValues, style: Style, *, marks: Marks | None = None, height: int | None = None
) -> list[str]:
    """To keep to `height`, it drops its blank lines, and then lists the four places instead of the cross."""
    marks = marks or {}
    heading = f"Round {view['round']} of {ROUNDS}  Hand {view['hand']}  Deck {view['deck']}"
    cross = _cross(view, style, marks)
    notes = _card_lists(view, style) + _next_step(view, style, marks)
    for lines in ([heading, "", *cross, "", *notes], [heading, *cross, *notes]):
        if height is None or len(lines) <= height:
            return lines
    return [heading, *(_place_on_one_line(view, at, style, marks) for at in range(4)), *notes]


def changes(earlier: View, view: View) -> Marks:
    """The Fates that were placed between two views, and the one that has turned up."""
    marks: Marks = {}
    for old, new in zip(earlier["places"], view["places"], strict=True):
        if new["fate"] and new["fate"] != old["fate"]:
            marks[new["fate"]] = "moved"
    if view["fate"] and view["fate"] != earlier["fate"]:
        marks[view["fate"]] = "shown"
    return marks


def describe_ending(status: Status, view: View) -> str:
    if status == "complete":
        return "The last round is over."
    fatal = [DIRECTIONS[at] for at, place in enumerate(view["places"]) if place["turns"] == FATAL_TURNS]
    return f"The {listed(fatal, 'and')} {'ace has' if len(fatal) == 1 else 'aces have'} turned twice."


def _cross(view: View, style: Style, marks: Marks) -> list[str]:
    north, east, south, west = (
        (_ace(place, style), _pair(view, at, style, marks)) for at, place in enumerate(view["places"])
    )
    indent = " " * (_TEXT_WIDTH + _ACE_WIDTH)
    lines = [indent + ace + text for ace, text in zip(*north, strict=True)]
    lines += [
        west_text + west_ace + " " * _ACE_WIDTH + east_ace + east_text
        for west_ace, west_text, east_ace, east_text in zip(*west, *east, strict=True)
    ]
    return lines + [indent + ace + text for ace, text in zip(*south, strict=True)]


def _place_on_one_line(view: View, at: int, style: Style, marks: Marks) -> str:
    place = view["places"][at]
    ace = f"{style.card(place['ace'])} {_ACE_STATES[place['turns']]:<12}"
    pair = f"Component{_card(place['component'], style, marks)} Fate {_card(place['fate'], style, marks)}"
    return f" {at + 1} {DIRECTIONS[at]:<5}  {ace}  {pair}  {_POINTS_IN_WORDS.get(place['points'], '')}"


def _card_lists(view: View, style: Style) -> list[str]:
    card_lists = [("Kept", view["kept"])]
    if view["kept"]:
        card_lists.append(("Kept and still in the Hand", view["kept_in_hand"]))
    if "hidden" in view:
        card_lists += [
            ("Hand, next first", view["hidden"]["hand"]),
            ("Deck, next first", view["hidden"]["deck"]),
        ]
    return [f"{title}: {' '.join(map(style.card, cards)) or 'none'}" for title, cards in card_lists]


def _card(name: str | None, style: Style, marks: Marks) -> str:
    """Four columns, of which the outer two are for a mark."""
    if name and name in marks:
        return marked(style.card(name), marks[name], style)
    return f" {style.card(name) if name else '--'} "


def _ace(place: View, style: Style) -> list[str]:
    """Upright, on its side after one turn, and crossed out after two."""
    ace = style.card(place["ace"])
    if place["turns"] == 0:
        return ["   +----+  ", f"   | {ace} |  ", "   |    |  ", "   +----+  "]
    if place["turns"] == 1:
        return [" +-------+ ", f" |  {ace} > | ", " +-------+ ", "  turned   "]
    return ["   xxxxxx  ", "   x    x  ", f"   x {ace} x  ", "   xxxxxx  "]


def _pair(view: View, at: int, style: Style, marks: Marks) -> list[str]:
    place = view["places"][at]
    title = f"{at + 1} {DIRECTIONS[at]}"
    points = "turned twice" if place["turns"] == FATAL_TURNS else _POINTS_IN_WORDS.get(place["points"], "")
    # Padded by hand around the cards, whose colour codes have a length but no width.
    padding = " " * (_TEXT_WIDTH - len(" Component 7H "))
    return [
        f" {title}".ljust(_TEXT_WIDTH),
        f" Component{_card(place['component'], style, marks)}{padding}",
        f" Fate     {_card(place['fate'], style, marks)}{padding}",
        f" {points}".ljust(_TEXT_WIDTH),
    ]


def _next_step(view: View, style: Style, marks: Marks) -> list[str]:
    numbered = list(enumerate(view["places"], start=1))
    if view["phase"] == "place":
        free = listed(number for number, place in numbered if not place["fate"])
        fate = style.card(view["fate"])
        if view["fate"] in marks:
            fate = marked(fate, marks[view["fate"]], style)
        return [f"Fate to place: {fate}  (on {free})"]
    if view["phase"] == "over":
        return []
    keepable = [number for number, place in numbered if place["points"]]
    if not keepable:
        return ["Every pair was lower and goes: type k to go on."]
    pairs = f"{'pair' if len(keepable) == 1 else 'pairs'} {listed(keepable, 'and')}"
    return [f"Type k to keep {pairs}, or x and those to discard, like x{keepable[0]}."]
