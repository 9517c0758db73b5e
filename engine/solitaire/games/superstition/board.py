"""Superstition as text: the help, the cross, and moves in words. Nothing here names an unseen card."""

from typing import Literal

from solitaire.core.cards import NAMES, SUIT_CARDS, names, rank_of, without_names
from solitaire.core.protocol import RuleValues, Status, View
from solitaire.core.style import Marks, Style, marked
from solitaire.core.text import counted, listed

from .rules import DIRECTIONS, DISCARDS, FATAL_TURNS, PLACEMENTS, PLACES, ROUNDS, Superstition, points_for

QUICK_HELP = """\
  1 to 4  place the Fate: same rank 3 points, higher 1, lower turns the ace
  k, x13  after a round: keep the pairs, or discard pairs 1 and 3
  The game ends after three rounds, or when an ace has turned twice."""

RULES_PAGE = """\
Superstition, by Albi13 (https://albi13.itch.io/superstition): score as much
as you can in three rounds, with the 24 cards from 2 to 7.

Four aces stand in a cross: 1 north, 2 east, 3 south, 4 west. In each round:
  1. The Hand is filled to ten cards from the Deck and shuffled, face down.
  2. Its first four cards are laid out as Components, one beside each ace.
  3. The next four are Fates. You see one at a time and put it on a free
     Component, for good.
  4. Each pair scores by rank: equal 3, Fate higher 1, Fate lower 0. A lower
     Fate also turns that ace.
  5. Lower pairs leave the game. You may discard others as well; what you keep
     goes back into the Hand.

The game ends after round 3, or after a round in which an ace turns a second
time. Your score stands either way. There is no undo.

  1 to 4   put the Fate on that Component
  k        keep every pair that may be kept
  x13      discard pairs 1 and 3 too"""


# The cross, drawn from the player's view alone

POINTS_IN_WORDS = {3: "match, 3 points", 1: "higher, 1 point", 0: "lower, ace turns"}
# The label of a pair in a picture or on the felt, and its tone.
PAIR_RESULTS: dict[int, tuple[str, Literal["good", "bad"]]] = {
    3: ("match +3", "good"),
    1: ("higher +1", "good"),
    0: ("lower", "bad"),
}
_ACE_STATES = ("upright", "turned", "turned twice")
_ACE_WIDTH = 11
_TEXT_WIDTH = 18


def draw(
    view: View, rules: RuleValues, style: Style, *, marks: Marks | None = None, height: int | None = None
) -> list[str]:
    """To keep to `height`, it drops its blank lines, and then lists the four places instead of the cross."""
    marks = marks or {}
    heading = f"Round {view['round']} of {ROUNDS}  Hand {view['hand']}  Deck {view['deck']}"
    cross = _cross(view, style, marks)
    notes = [
        f"{title}: {' '.join(map(style.card, cards)) or 'none'}" for title, cards in card_lists(view).items()
    ]
    notes += next_step(view, style, marks)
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
    return f" {at + 1} {DIRECTIONS[at]:<5}  {ace}  {pair}  {POINTS_IN_WORDS.get(place['points'], '')}"


def card_lists(view: View) -> dict[str, list[str]]:
    """The cards that are told beside the cross, under their titles."""
    lists = {"Kept": view["kept"]}
    if view["kept"]:
        lists["Kept and still in the Hand"] = view["kept_in_hand"]
    if "hidden" in view:
        lists |= {"Hand, next first": view["hidden"]["hand"], "Deck, next first": view["hidden"]["deck"]}
    return lists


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
    points = "turned twice" if place["turns"] == FATAL_TURNS else POINTS_IN_WORDS.get(place["points"], "")
    # Padded by hand around the cards, whose colour codes have a length but no width.
    padding = " " * (_TEXT_WIDTH - len(" Component 7H "))
    return [
        f" {title}".ljust(_TEXT_WIDTH),
        f" Component{_card(place['component'], style, marks)}{padding}",
        f" Fate     {_card(place['fate'], style, marks)}{padding}",
        f" {points}".ljust(_TEXT_WIDTH),
    ]


def next_step(view: View, style: Style, marks: Marks) -> list[str]:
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


# Moves in words

_COMPARISONS = {3: "matches", 1: "beats", 0: "falls short of"}


def describe_move(position: Superstition, move: str, style: Style, *, brief: bool = False) -> str:
    """A legal move, from the position before it: "6♥ beats 4♣".

    It names no unseen card, and begins in lower case so that it fits inside a sentence.
    """
    move = without_names(move)
    if move in DISCARDS:
        return _describe_discard(position, DISCARDS[move], style)
    fate, component = position.hand[0], position.components[PLACEMENTS.index(move)]
    comparison = _COMPARISONS[points_for(rank_of(fate), rank_of(component))]
    words = f"{style.card(NAMES[fate])} {comparison} {style.card(NAMES[component])}"
    if brief or len(position.fates) < len(PLACES) - 1:
        return words
    after = position.copy()
    after.apply(move)
    words += f", and round {position.round} scores {counted(after.score - position.score, 'point')}"
    return "; ".join([words, *_describe_turning_aces(after, style)])


def _describe_turning_aces(scored: Superstition, style: Style) -> list[str]:
    clauses = []
    for turns, ending in ((1, ""), (FATAL_TURNS, " a second time")):
        places = [place for place in PLACES if not scored.points[place] and scored.turns[place] == turns]
        if places:
            aces = listed((style.card(NAMES[SUIT_CARDS[place][0]]) for place in places), "and")
            clauses.append(f"{aces} {'turns' if len(places) == 1 else 'turn'}{ending}")
    return clauses


def _describe_discard(position: Superstition, named: tuple[int, ...], style: Style) -> str:
    def pairs(places: list[int]) -> str:
        cards = ((position.components[place], position.fates[place]) for place in places)
        return listed(("+".join(style.card(NAMES[card]) for card in pair) for pair in cards), "and")

    kept = [place for place in PLACES if position.points[place] and place not in named]
    given_up = [place for place in PLACES if position.points[place] and place in named]
    lower = [place for place in PLACES if not position.points[place]]
    if len(lower) == len(PLACES):
        return "every pair is lower and must go"
    if len(kept) == len(PLACES):
        return "keep every pair"
    if len(given_up) == len(PLACES):
        return "discard every pair"
    choices = (("keep", kept), ("discard", given_up))
    chosen = ", ".join(f"{verb} {pairs(places)}" for verb, places in choices if places)
    return f"{chosen}; the lower {pairs(lower)} must go" if lower else chosen


def seen_lines(position: Superstition, style: Style) -> list[str]:
    rows = {
        "Discarded": position.discarded,
        "Not seen yet": set(position.unseen()).difference(position.kept),
    }
    # From 2 to 7, the order of the names is that of rank and then suit.
    return [
        f"{title}: {' '.join(map(style.card, sorted(names(cards)))) or 'none'}"
        for title, cards in rows.items()
    ]
