"""A Klondike board as a scene, laid out like the text board."""

from solitaire.core import scene
from solitaire.core.cards import RANKS, SUITS
from solitaire.core.protocol import RuleValues, View
from solitaire.core.scene import CARD_HEIGHT, CARD_WIDTH, INDEX_HEIGHT, INDEX_WIDTH, Card, Label, Scene, Slot

_MARGIN = 28
_COLUMNS = tuple(_MARGIN + 116 * column for column in range(7))
_RIGHT = _COLUMNS[-1] + CARD_WIDTH
_TURNED_X, _STOCK_X = _COLUMNS[4], _COLUMNS[6]
_COUNTS_Y = _MARGIN + CARD_HEIGHT + 27
# A narrow page enlarges the labels, so this one grows away from the stock's.
_WASTE_COUNT_RIGHT = _STOCK_X - 40
_PILES_Y = 240
# With the hidden cards shown, the stock and the covered waste lie in two rows above the piles.
_HIDDEN_ROWS_Y = 244
_OPEN_PILES_Y = _HIDDEN_ROWS_Y + INDEX_HEIGHT + CARD_HEIGHT + 42
_FACE_DOWN_STEP = 15
# A longer pile is squeezed, but never so far that its cards can't be read.
_LONGEST_LOOSE_PILE = 340
_TIGHTEST_STEP = 32


def lay_out(view: View, rules: RuleValues, *, is_open: bool) -> Scene:
    hidden = view.get("hidden") or _nameless(view)
    top = _OPEN_PILES_Y if is_open else _PILES_Y
    cards = _foundations(view)
    slots = [Slot(x, _MARGIN, suit) for x, suit in zip(_COLUMNS, SUITS, strict=False)]
    slots.append(Slot(_STOCK_X, _MARGIN, "again" if _can_turn_again(view, rules) else ""))
    labels = _counts(view, rules)
    for index, x in enumerate(_COLUMNS):
        cards += _pile(index, hidden["piles"][index], view["piles"][index]["up"], top, is_open=is_open)
        slots.append(Slot(x, top, "K"))
        labels.append(Label(x + CARD_WIDTH // 2, top - 10, str(index + 1), tone="faint"))
    cards += _turned(view["turned"], len(hidden["waste"]))
    if is_open:
        cards += _hidden_rows(hidden)
        labels += _hidden_row_titles(hidden)
    else:
        cards += scene.stack(hidden["stock"], "stock", _STOCK_X, _MARGIN)
        cards += _covered_waste(hidden["waste"])
    bottom = max(top, *(card.y for card in cards)) + CARD_HEIGHT
    return Scene(_RIGHT + _MARGIN, bottom + _MARGIN, cards, slots, labels)


def _nameless(view: View) -> View:
    return {
        "piles": [[None] * pile["down"] for pile in view["piles"]],
        "stock": [None] * view["stock"],
        "waste": [None] * (view["waste"] - len(view["turned"])),
    }


def _can_turn_again(view: View, rules: RuleValues) -> bool:
    is_all_turned: bool = view["stock"] == 0 and view["waste"] > 0
    return is_all_turned and view["pass"] != rules["passes"]


def _counts(view: View, rules: RuleValues) -> list[Label]:
    labels = [Label(_STOCK_X + CARD_WIDTH // 2, _COUNTS_Y, f"stock {view['stock']}")]
    if rules["stock"] == "waste":
        limit = "" if rules["passes"] == "unlimited" else f" of {rules['passes']}"
        text = f"waste {view['waste']} · pass {view['pass']}{limit}"
        labels.append(Label(_WASTE_COUNT_RIGHT, _COUNTS_Y, text, "end"))
    return labels


def _foundations(view: View) -> list[Card]:
    return [
        Card(rank + suit, f"foundation {suit}", layer, x, _MARGIN)
        for x, suit in zip(_COLUMNS, SUITS, strict=False)
        for layer, rank in enumerate(RANKS[: view["foundations"][suit]])
    ]


def _pile(index: int, down: list[str | None], up: list[str], top: int, *, is_open: bool) -> list[Card]:
    pile, x = f"pile {index + 1}", _COLUMNS[index]
    down_step = _TIGHTEST_STEP if is_open else _FACE_DOWN_STEP
    up_top = top + down_step * len(down)
    room = _LONGEST_LOOSE_PILE - down_step * len(down)
    up_step = max(_TIGHTEST_STEP, min(INDEX_HEIGHT, room // max(len(up) - 1, 1)))
    cards = [
        Card(
            scene.name_if_known(name),
            pile,
            layer,
            x,
            top + layer * down_step,
            is_face_up=is_open,
            is_hidden=True,
        )
        for layer, name in enumerate(down)
    ]
    return cards + [Card(name, pile, len(down) + at, x, up_top + at * up_step) for at, name in enumerate(up)]


def _turned(playable_first: list[str], covered: int) -> list[Card]:
    return [
        Card(scene.name_if_known(name), "turned", covered + at, _TURNED_X + at * INDEX_WIDTH, _MARGIN)
        for at, name in enumerate(reversed(playable_first))
    ]


def _covered_waste(top_first: list[str | None]) -> list[Card]:
    """These lie exactly under the first card on show. Being face up spares them a turn on the page."""
    return [
        Card(name, "turned", layer, _TURNED_X, _MARGIN, is_face_up=name is not None)
        for layer, name in enumerate(map(scene.name_if_known, reversed(top_first)))
    ]


def _hidden_rows(hidden: View) -> list[Card]:
    waste_columns, stock_columns = ((len(hidden[name]) + 1) // 2 for name in ("waste", "stock"))
    stock_x = _STOCK_X - (stock_columns - 1) * INDEX_WIDTH
    waste = scene.spread(hidden["waste"], "covered waste", _MARGIN, _HIDDEN_ROWS_Y, waste_columns)
    return waste + scene.spread(hidden["stock"], "stock", stock_x, _HIDDEN_ROWS_Y, stock_columns)


def _hidden_row_titles(hidden: View) -> list[Label]:
    titles = {
        "waste": Label(_MARGIN, _HIDDEN_ROWS_Y - 12, "covered waste, top first", "start", "faint"),
        "stock": Label(_RIGHT, _HIDDEN_ROWS_Y - 12, "stock, next first", "end", "faint"),
    }
    return [title for name, title in titles.items() if hidden[name]]
