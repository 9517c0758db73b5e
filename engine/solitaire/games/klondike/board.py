"""The Klondike board as text, drawn from the player's view alone."""

from itertools import zip_longest

from solitaire.core.cards import RANKS, SUIT_SYMBOLS, SUITS
from solitaire.core.protocol import RuleValues, Status, Style, View

from .rules import describe

# Above this height, a pile's face-down cards share one row, which keeps any board within 24 lines.
_MAX_ROWS = 14
_BLANK = " " * 5


def draw(view: View, rules: RuleValues, style: Style) -> list[str]:
    stock_note = f"stock {view['stock']}"
    if rules["stock"] == "waste":
        stock_note = f"waste {view['waste']}, {stock_note}, pass {view['pass']} of {rules['passes']}"
    foundations = " ".join(_foundation(suit, view["foundations"][suit], style) for suit in SUITS)
    turned = [_card(name, style) for name in view["turned"]]
    turned += [_BLANK] * (int(rules["draw"]) - len(turned))
    stock = "[###]" if view["stock"] else "[   ]"
    lines = [
        f"Rules: {describe(rules)}",
        "",
        f"{foundations}    {'w>' if view['turned'] else '  '}{' '.join(turned)}  {stock}",
        f"{'foundations':<29}{stock_note:>{6 * len(turned) + 6}}",
        " ".join(f"{pile:^5}" for pile in range(1, 8)),
        *_tableau(view, style),
    ]
    for name, title in (("stock", "Stock, next first"), ("waste", "Covered waste, top first")):
        if cards := view.get("hidden", {}).get(name):
            shown = [style.card(card) for card in cards]
            lines += [f"{title}:", *("  " + " ".join(shown[at : at + 18]) for at in range(0, len(shown), 18))]
    return lines


def describe_ending(status: Status) -> str:
    if status == "won":
        return "You won: all 52 cards are home."
    return "Dead end: no sequence of moves makes progress any more."


def _card(name: str, style: Style) -> str:
    return f"[{style.card(name, 3)}]"


def _foundation(suit: str, height: int, style: Style) -> str:
    if height:
        return _card(RANKS[height - 1] + suit, style)
    return f"[ {SUIT_SYMBOLS[SUITS.index(suit)] if style.unicode else suit.lower()} ]"


def _tableau(view: View, style: Style) -> list[str]:
    piles = view["piles"]
    is_tall = max(pile["down"] + len(pile["up"]) for pile in piles) > _MAX_ROWS
    columns = []
    for index, pile in enumerate(piles):
        if "hidden" in view:
            down = [f"({style.card(name, 3)})" for name in view["hidden"]["piles"][index]]
        elif is_tall and pile["down"] > 1:
            down = [f"[#{pile['down']}#]"]
        else:
            down = ["[###]"] * pile["down"]
        columns.append(down + [_card(name, style) for name in pile["up"]] or ["[   ]"])
    return [" ".join(row) for row in zip_longest(*columns, fillvalue=_BLANK)]
