"""The list of games, and dealing one by name."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from solitaire.core.cards import CARD_PATTERN, NAMES
from solitaire.core.deal import Deal
from solitaire.core.errors import RuleError, SolitaireError, UnreadableError, UsageError
from solitaire.core.protocol import GameKind, RuleChoice, RuleOption, RuleValues
from solitaire.core.text import quote, suggestion

if TYPE_CHECKING:
    from solitaire.core.exchange import ImportedDeal

# Each game, and the module whose `KIND` describes it. A module is imported when its game is first asked for.
GAMES = {
    "klondike": "solitaire.games.klondike",
    "superstition": "solitaire.games.superstition",
}
DEFAULT_GAME = "klondike"

RuleChoices = Mapping[str, RuleChoice]
# Five cards with no spaces.
_SHORTEST_CARDS = 10


def find_game(name: str) -> GameKind:
    wanted = name.strip().lower()
    if wanted in GAMES:
        return _kind_in(GAMES[wanted])
    for kind in every_game():
        if wanted in kind.aliases:
            return kind
    raise UsageError(f"unknown game {quote(name)}: {suggestion(name, GAMES)}")


def every_game() -> list[GameKind]:
    return [_kind_in(module) for module in GAMES.values()]


def every_rule_option() -> list[RuleOption]:
    """The options of all games, each name once."""
    by_name = {option.name: option for kind in every_game() for option in kind.rule_options}
    return list(by_name.values())


@cache
def _kind_in(module: str) -> GameKind:
    kind: GameKind = import_module(module).KIND
    return kind


def read_rules(kind: GameKind, chosen: RuleChoices) -> RuleValues:
    """The rules that were chosen, each checked on its own. None is no choice."""
    options = {option.name: option for option in kind.rule_options}
    rules = {}
    for name, value in chosen.items():
        if value is None:
            continue
        if not options:
            raise RuleError.about(name, f"{kind.title} has no rule options, so {quote(name)} can't be set")
        if name not in options:
            raise RuleError.about(name, f"unknown rule {quote(name)}: {suggestion(name, options)}")
        rules[name] = options[name].read(value)
    return rules


def settle_rules(kind: GameKind, chosen: RuleChoices) -> RuleValues:
    return kind.settle_rules(read_rules(kind, chosen))


def make_deal(kind: GameKind, seed: str | None, deck: tuple[int, ...] | None, rules: RuleValues) -> Deal:
    """A deal from a clean seed, a deck, or both if they agree."""
    if kind.deck_from_seed is None:
        if deck is not None:
            raise UsageError(f"{kind.title} shuffles as it goes, so it takes a seed and no deck")
    elif seed is not None:
        dealt = kind.deck_from_seed(seed)
        if deck is not None and deck != dealt:
            first = next(index for index, card in enumerate(deck) if card != dealt[index])
            raise UsageError(
                f"the deck is not the one that seed {quote(seed)} deals: "
                f"they first differ at card {first + 1} ({NAMES[deck[first]]} here). Remove one of the two"
            )
        deck = dealt
    return Deal(kind, seed, deck, rules)


def deal_from_position(kind: GameKind, text: str, chosen: RuleChoices) -> Deal:
    """The text is a position, or else anything that `--deal` takes. Chosen rules win over its own."""
    try:
        return kind.read_position(text, read_rules(kind, chosen))
    except UnreadableError:
        exchange = kind.exchange
        if exchange is None:
            raise
    # This reader comes second, since it reads a few texts in another way, and saved games must not change.
    imported = exchange.read_deal(text)
    return deal_of_import(kind, imported, with_usual_rules(kind, imported, chosen))


def deal_of_import(kind: GameKind, imported: "ImportedDeal", chosen: RuleChoices) -> Deal:
    """Rules that were chosen win over `imported.rules`. Raises `UnreadableError` for a wrong position."""
    if imported.position is not None:
        return kind.read_position(imported.position, read_rules(kind, chosen))
    return make_deal(kind, None, imported.deck, settle_rules(kind, chosen))


def with_usual_rules(kind: GameKind, imported: "ImportedDeal", chosen: RuleChoices) -> RuleChoices:
    """A deal from another program is played by that program's rules, unless others were chosen."""
    exchange = kind.exchange
    if exchange is None or not imported.is_from_program:
        return chosen
    given = {name: value for name, value in chosen.items() if value is not None}
    return {**exchange.usual_rules, **imported.rules, **given}


def looks_like_cards(text: str) -> bool:
    """Whether text that was given as a seed or a replay is a deal or a position of some game."""
    # This spares most seeds the loading of every game's readers.
    if len(text) < _SHORTEST_CARDS and ":" not in text:
        return False
    for kind in every_game():
        exchange = kind.exchange
        if (exchange and exchange.looks_like_deal(text.strip())) or names_opening_cards(kind, text):
            return True
    return False


def names_opening_cards(kind: GameKind, text: str) -> bool:
    if not re.search(CARD_PATTERN, text, re.IGNORECASE):
        return False
    try:
        kind.read_position(text, {})
    except SolitaireError:
        return False
    return True
