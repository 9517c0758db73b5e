"""Klondike as text: its help, the board, a move in words, and the cards that the player has seen."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from solitaire.core.cards import NAMES, RANKS, SUIT_SYMBOLS, SUITS, without_names
from solitaire.core.protocol import RuleValues, View
from solitaire.core.style import Marks, Style, marked
from solitaire.core.text import counted

from .rules import FOUNDATION, MOVES, TURN, TURNED, Klondike, describe

QUICK_HELP = """\
  d   turn the stock       w3  the turned card to pile 3     35  pile 3 to 5
  7h  play that card       wf, 3f  to the foundation         fh5 hearts to 5
  7h8s  7H onto 8S         7h5  7H to pile 5                 7hf 7H home
  auto  send up every card that is safe there.  Several moves fit on a line."""
WINDOWS_TIP = "  The game you may know from Windows is: new --stock waste"

RULES_PAGE = """\
Klondike: build the four foundations up by suit, from ace to king.
Piles build down in alternating colours. A face-up card takes the cards on it
along, only a king fills an empty pile, and an uncovered card turns up itself.
You have lost when no sequence of moves turns up a card, plays a turned card
or brings the foundations to a new high.

  --stock cycle   (default) play the turned cards in order, first card first;
                  the next turn puts the rest under the stock
  --stock waste   as in Windows: only the top card of the waste can be played
  --draw 1|2|3    cards per turn (default 3)
  --passes N      at most N trips through a waste stock (default unlimited)
  --scoring       standard: +10 to a foundation, +5 turned card to a pile,
                  +5 card turned up, -15 off a foundation; a new pass costs
                  100 at draw 1, else 20 from the fifth pass on
                  vegas: start at -52, 5 for each card on the foundations
                  windows: as standard, but never below 0; FILE: its own table

  d    turn the stock (ddd: three times)   35   pile 3 to pile 5
  w3   turned card to pile 3               3f   pile 3 to its foundation
  wf   turned card to its foundation       fh5  hearts foundation to pile 5
  7h   that card to its foundation, or else to the leftmost pile that takes it
  7h8s that card onto 8S; 7h5 to pile 5; 7hf to its foundation
  f5   the one foundation card that fits   auto every safe foundation move"""


# The board, drawn from the player's view alone

# Above this height, a pile's face-down cards share one row, which keeps any board within 24 lines.
_MAX_ROWS = 14
_BLANK = " " * 5
_NO_PILES = " ".join([_BLANK] * 7)
_LEFT_OUT = "[ : ]"
# A message speaks of the cards that have these marks, so they are never left out.
_MARKS_OF_NAMED_CARDS = ("hinted", "warned", "stuck")


def draw(
    view: View, rules: RuleValues, style: Style, *, marks: Marks | None = None, height: int | None = None
) -> list[str]:
    """To keep to `height`, it drops its blank line, then stacks face-down cards, and then shortens runs.

    If the view has `revealed`, in the form of `hidden`, the face-down cards that are marked show their names.
    """
    heading = [f"Rules: {describe(rules)}", "", *_top_rows(view, rules, style, marks or {})]
    tallest = max(pile["down"] + len(pile["up"]) for pile in view["piles"])
    if height is None:
        columns = _columns(view, style, marks or {}, is_stacked=tallest > _MAX_ROWS)
        return heading + _rows(columns) + _hidden_stock(view, style, per_row=18)
    if len(heading) + tallest > height:
        heading.remove("")
    room = height - len(heading)
    rows = _rows(_columns(view, style, marks or {}, is_stacked=tallest > room, room=room))
    side_by_side = zip_longest(rows, _hidden_stock(view, style, per_row=8), fillvalue="")
    return heading + [f"{row or _NO_PILES}   {note}" for row, note in side_by_side]


def changes(earlier: View, view: View) -> Marks:
    """The cards that have moved or turned up between two views."""
    marks: Marks = {}
    for old, new in zip(earlier["piles"], view["piles"], strict=True):
        marks |= {name: "moved" for name in new["up"] if name not in old["up"]}
        if new["down"] < old["down"] and new["up"]:
            marks[new["up"][0]] = "shown"
    for suit, height in view["foundations"].items():
        if height > earlier["foundations"][suit]:
            marks[RANKS[height - 1] + suit] = "moved"
    if view["turned"] and view["turned"][0] not in earlier["turned"]:
        marks[view["turned"][0]] = "shown"
    return marks


def _top_rows(view: View, rules: RuleValues, style: Style, marks: Marks) -> list[str]:
    stock_note = f"stock {view['stock']}"
    if rules["stock"] == "waste":
        stock_note = f"waste {view['waste']}, {stock_note}, pass {view['pass']} of {rules['passes']}"
    foundations = " ".join(_foundation(suit, view["foundations"][suit], style, marks) for suit in SUITS)
    stock = "[###]" if view["stock"] else "[   ]"
    return [
        f"{foundations}    {_turned(view, rules, style, marks)}  {stock}",
        f"{'foundations':<29}{stock_note:>{6 * int(str(rules['draw'])) + 6}}",
        " ".join(f"{pile:^5}" for pile in range(1, 8)),
    ]


def _turned(view: View, rules: RuleValues, style: Style, marks: Marks) -> str:
    """In the order of their turning, so the playable card is a cycle's first and a waste's last."""
    cards = [_card(name, style, marks) for name in view["turned"]]
    cards += [_BLANK] * (int(str(rules["draw"])) - len(cards))
    cards[0] = ("w>" if view["turned"] else "  ") + cards[0]
    return " ".join(reversed(cards) if rules["stock"] == "waste" else cards)


def _card(name: str, style: Style, marks: Marks) -> str:
    face = style.card(name, 3)
    return marked(face, marks[name], style) if name in marks else f"[{face}]"


def _foundation(suit: str, height: int, style: Style, marks: Marks) -> str:
    if height:
        return _card(RANKS[height - 1] + suit, style, marks)
    return f"[ {SUIT_SYMBOLS[SUITS.index(suit)] if style.unicode else suit.lower()} ]"


def _columns(
    view: View, style: Style, marks: Marks, *, is_stacked: bool, room: int | None = None
) -> list[list[str]]:
    columns = []
    for index, pile in enumerate(view["piles"]):
        if "hidden" in view:
            down = _face_down(view["hidden"]["piles"][index], style, is_stacked=False)
        else:
            names = [None] * pile["down"]
            down = _face_down(names, style, is_stacked=is_stacked)
            if "revealed" in view:
                names = [name if name in marks else None for name in view["revealed"]["piles"][index]]
                longer = _face_down(names, style, is_stacked=is_stacked)
                if len(longer) + len(pile["up"]) <= (_MAX_ROWS if room is None else room):
                    down = longer
        run = [_card(name, style, marks) for name in pile["up"]]
        if room is not None:
            named = [at for at, name in enumerate(pile["up"]) if marks.get(name) in _MARKS_OF_NAMED_CARDS]
            run = _shortened(run, room - len(down), named)
        columns.append(down + run or ["[   ]"])
    return columns


def _face_down(names: Sequence[str | None], style: Style, *, is_stacked: bool) -> list[str]:
    """A card whose name is None shows its back."""
    rows = []
    for name, cards in groupby(names):
        count = len(list(cards))
        if name:
            rows += [f"({style.card(name, 3)})"] * count
        else:
            rows += [f"[#{count}#]"] if is_stacked and count > 1 else ["[###]"] * count
    return rows


def _shortened(run: list[str], room: int, named: list[int]) -> list[str]:
    """The first card, the `named` and the last ones, which tell the ranks and colours of those between."""
    rows = run
    for last_left_out in range(1, len(run) - 1):
        if len(rows) <= room:
            break
        left_out = set(range(1, last_left_out + 1)).difference(named)
        rows = []
        for is_left_out, group in groupby(range(len(run)), key=left_out.__contains__):
            cards = [run[at] for at in group]
            rows += [_LEFT_OUT] if is_left_out and len(cards) > 1 else cards
    return rows


def _rows(columns: list[list[str]]) -> list[str]:
    return [" ".join(row) for row in zip_longest(*columns, fillvalue=_BLANK)]


def _hidden_stock(view: View, style: Style, per_row: int) -> list[str]:
    lines = []
    for name, title in (("stock", "Stock, next first"), ("waste", "Covered waste, top first")):
        if cards := view.get("hidden", {}).get(name):
            shown = [style.card(card) for card in cards]
            lines.append(f"{title}:")
            lines += ["  " + " ".join(shown[at : at + per_row]) for at in range(0, len(shown), per_row)]
    return lines


# A move in words, and what the player remembers


def describe_move(position: Klondike, move: str, style: Style, *, brief: bool = False) -> str:
    """A legal move, from the position before it: "9♠ onto 10♦ turns up a card in pile 4".

    It names no unseen card, and begins in lower case so that it fits inside a sentence.
    """
    move = without_names(move)
    if move == TURN:
        return _describe_turn(position)
    source, target = MOVES[move]
    card = position.moved_card(move)
    words = [style.card(NAMES[card])]
    if source >= FOUNDATION:
        words.append("from its foundation")
    words.append(_describe_target(position, target, style))
    if brief:
        return " ".join(words)
    if target == FOUNDATION and position.total == 51:
        words.append("wins the game")
    elif source < TURNED and card == position.up[source][0]:
        effect = "turns up a card in" if position.down[source] else "empties"
        words.append(f"{effect} pile {source + 1}")
    return " ".join(words)


def _describe_turn(position: Klondike) -> str:
    if position.rules.cycle or position.stock.face_down:
        return "turn the stock"
    if gain := position.after([TURN]).score - position.score:
        return f"turn the waste over, which {'earns' if gain > 0 else 'costs'} {counted(abs(gain), 'point')}"
    return "turn the waste over"


def _describe_target(position: Klondike, target: int, style: Style) -> str:
    if target == FOUNDATION:
        return "home"
    if pile := position.up[target]:
        return f"onto {style.card(NAMES[pile[-1]])}"
    return f"to empty pile {target + 1}"


def seen_lines(position: Klondike, style: Style) -> list[str]:
    stock, unseen = position.stock, set(position.unseen())
    if not (stock.face_down or stock.turned):
        return ["No card is left in the stock."]
    if unseen.issuperset(stock.face_down + stock.turned):
        return ["No card of the stock has been seen yet."]
    turns = {card: f"({count or 'now'})" for card, count in stock.reachable()}

    def listing(cards: Sequence[int]) -> str:
        words = []
        for is_unseen, run in groupby(cards, key=unseen.__contains__):
            if is_unseen:
                words.append(f"[{len(list(run))} unseen]")
            else:
                words += [style.card(NAMES[card]) + turns.get(card, "") for card in run]
        return " ".join(words)

    rows = {"Turned": stock.turned[::-1]} if position.rules.cycle else {"Waste, top last": stock.turned}
    rows["Stock, next first"] = stock.face_down[::-1]
    lines = [f"{title}: {listing(cards)}" for title, cards in rows.items() if cards]
    return [*lines, "Turning alone offers the cards with a number, after that many turns."]
