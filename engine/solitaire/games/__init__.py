"""The table of games, and dealing one by name."""

from collections.abc import Mapping, Sequence

from solitaire.core.cards import NAMES, read_deck
from solitaire.core.errors import RuleError, UsageError
from solitaire.core.game import Deal, Game
from solitaire.core.protocol import GameKind, RuleValues
from solitaire.core.shuffle import clean_seed, random_seed
from solitaire.core.text import quote, suggestion

from .klondike import KLONDIKE
from .superstition import SUPERSTITION

GAMES = {kind.name: kind for kind in (KLONDIKE, SUPERSTITION)}
_BY_ANY_NAME = GAMES | {alias: kind for kind in GAMES.values() for alias in kind.aliases}


def find_game(name: str) -> GameKind:
    kind = _BY_ANY_NAME.get(name.strip().lower())
    if kind is None:
        raise UsageError(f"unknown game {quote(name)}: {suggestion(name, GAMES)}")
    return kind


def settle_rules(kind: GameKind, chosen: Mapping[str, str | int | None]) -> RuleValues:
    given = {name: str(value).strip().lower() for name, value in chosen.items() if value is not None}
    for name in given:
        if not kind.rule_names:
            raise RuleError.about(name, f"{kind.title} has no rule options, so {quote(name)} can't be set")
        if name not in kind.rule_names:
            raise RuleError.about(name, f"unknown rule {quote(name)}: {suggestion(name, kind.rule_names)}")
    return kind.settle_rules(given)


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


def deal(
    game: str,
    seed: str | int | None = None,
    *,
    deck: str | Sequence[str] | None = None,
    **rules: str | int | None,
) -> Game:
    """Deal `game` from a seed, from 52 card names in dealing order, or from a random seed."""
    kind = find_game(game)
    cards = None if deck is None else read_deck(deck if isinstance(deck, str) else " ".join(deck))
    if seed is None and cards is None:
        seed = random_seed()
    text = None if seed is None else clean_seed(str(seed))
    return Game(make_deal(kind, text, cards, settle_rules(kind, rules)))
