"""The Superstition cross as text, drawn from the player's view alone."""

from solitaire.core.protocol import RuleValues, Status, Style, View
from solitaire.core.text import listed

from .position import FATAL_TURNS, ROUNDS

DIRECTIONS = ("north", "east", "south", "west")
_OUTCOMES = {3: "match, 3 points", 1: "higher, 1 point", 0: "lower, ace turns"}
_ACE_WIDTH = 11
_TEXT_WIDTH = 18


def draw(view: View, _rules: RuleValues, style: Style) -> list[str]:
    north, east, south, west = (
        (_ace(place, style), _pair(view, at, style)) for at, place in enumerate(view["places"])
    )
    indent = " " * (_TEXT_WIDTH + _ACE_WIDTH)
    lines = [f"Round {view['round']} of {ROUNDS}  Hand {view['hand']}  Deck {view['deck']}", ""]
    lines += [indent + ace + text for ace, text in zip(*north, strict=True)]
    lines += [
        west_text + west_ace + " " * _ACE_WIDTH + east_ace + east_text
        for west_ace, west_text, east_ace, east_text in zip(*west, *east, strict=True)
    ]
    lines += [indent + ace + text for ace, text in zip(*south, strict=True)]
    lines.append("")
    card_lists = [("Kept", view["kept"])]
    if view["kept"]:
        card_lists.append(("Kept and still in the Hand", view["kept_in_hand"]))
    if "hidden" in view:
        card_lists += [
            ("Hand, next first", view["hidden"]["hand"]),
            ("Deck, next first", view["hidden"]["deck"]),
        ]
    lines += [f"{title}: {' '.join(map(style.card, cards)) or 'none'}" for title, cards in card_lists]
    return lines + _next_step(view, style)


def describe_ending(status: Status, view: View) -> str:
    if status == "complete":
        return "The last round is over."
    fatal = [DIRECTIONS[at] for at, place in enumerate(view["places"]) if place["turns"] == FATAL_TURNS]
    return f"The {listed(fatal, 'and')} {'ace has' if len(fatal) == 1 else 'aces have'} turned twice."


def _ace(place: View, style: Style) -> list[str]:
    """Upright, on its side after one turn, and crossed out after two."""
    ace = style.card(place["ace"])
    if place["turns"] == 0:
        return ["   +----+  ", f"   | {ace} |  ", "   |    |  ", "   +----+  "]
    if place["turns"] == 1:
        return [" +-------+ ", f" |  {ace} > | ", " +-------+ ", "  turned   "]
    return ["   xxxxxx  ", "   x    x  ", f"   x {ace} x  ", "   xxxxxx  "]


def _pair(view: View, at: int, style: Style) -> list[str]:
    place = view["places"][at]
    title = f"{at + 1} {DIRECTIONS[at]}"
    fate = style.card(place["fate"]) if place["fate"] else "--"
    outcome = "turned twice" if place["turns"] == FATAL_TURNS else _OUTCOMES.get(place["points"], "")
    # Padded by hand around the cards, whose colour codes have a length but no width.
    padding = " " * (_TEXT_WIDTH - len(" Component 7H"))
    return [
        f" {title}".ljust(_TEXT_WIDTH),
        f" Component {style.card(place['component'])}{padding}",
        f" Fate      {fate}{padding}",
        f" {outcome}".ljust(_TEXT_WIDTH),
    ]


def _next_step(view: View, style: Style) -> list[str]:
    numbered = list(enumerate(view["places"], start=1))
    if view["phase"] == "place":
        free = listed(number for number, place in numbered if not place["fate"])
        return [f"Fate to place: {style.card(view['fate'])}  (on {free})"]
    if view["phase"] == "over":
        return []
    keepable = [number for number, place in numbered if place["points"]]
    if not keepable:
        return ["Every pair was lower and goes: type k to go on."]
    pairs = f"{'pair' if len(keepable) == 1 else 'pairs'} {listed(keepable, 'and')}"
    return [f"Type k to keep {pairs}, or x and those to discard, like x{keepable[0]}."]
