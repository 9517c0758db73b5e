"""Other programs' deals and moves, for any game that has them."""

from collections.abc import Iterator

from solitaire.core.errors import UsageError
from solitaire.core.exchange import Exchange, ImportedDeal
from solitaire.core.game import Game, kind_of
from solitaire.core.protocol import GameKind
from solitaire.core.text import quote, suggestion
from solitaire.games import RuleChoices, every_game, find_game


def read_deal(kind: GameKind, text: str) -> ImportedDeal:
    return _exchange_of(kind, "takes a seed and no deck").read_deal(text)


def with_usual_rules(kind: GameKind, imported: ImportedDeal, chosen: RuleChoices) -> RuleChoices:
    """A deal from another program is played by that program's rules, unless others were chosen."""
    exchange = kind.exchange()
    if exchange is None or not imported.is_from_program:
        return chosen
    return {**exchange.usual_rules, **{name: value for name, value in chosen.items() if value is not None}}


def check_deal(game_name: str, text: str) -> None:
    """Raise `UnreadableError` or `UsageError` unless the text is one deal of that game."""
    exchange = _exchange_of(find_game(game_name), "takes a seed and no deck")
    # Checking a game number is much quicker than dealing it.
    if exchange.is_game_number(text) and ".." not in text:
        exchange.expand_range(text)
    else:
        exchange.read_deal(text)


def write_deal(game: Game, form: str = "cards") -> str:
    """The game's deal as another program reads it. Raises `UsageError` if it has no such form."""
    writers = _exchange_of(kind_of(game), "has no deal to print: share its seed").writers
    if form not in writers:
        raise UsageError(f"unknown form {quote(form)}: {suggestion(form, writers)}")
    return writers[form](game.deck or ())


def apply_line(game: Game, text: str, notation: str) -> list[str]:
    """`Game.apply` for another solver's notation. Also raises `UsageError` if that doesn't fit the game."""
    exchange = kind_of(game).exchange()
    if exchange is None:
        raise kind_of(game).lacks(f"{notation} notation")
    return exchange.apply_line(game, text, notation)


def is_game_number(text: str) -> bool:
    """Whether the text begins like `pysol:24`, or like a range of such numbers."""
    return any(exchange.is_game_number(text) for exchange in _every_exchange())


def expand_range(text: str) -> Iterator[str]:
    """Each game number of a range such as `pysol:1..1000`. Raises `UsageError` for a wrong range."""
    for exchange in _every_exchange():
        if exchange.is_game_number(text):
            return exchange.expand_range(text)
    raise UsageError(f"a range of game numbers looks like pysol:1..1000, not {quote(text)}")


def looks_like_deal(seed: str) -> bool:
    """Whether a seed, valid as it is, was more likely meant as another program's deal."""
    return any(exchange.looks_like_deal(seed) for exchange in _every_exchange())


def _exchange_of(kind: GameKind, otherwise: str) -> Exchange:
    exchange = kind.exchange()
    if exchange is None:
        raise UsageError(f"{kind.title} shuffles as it goes, so it {otherwise}")
    return exchange


def _every_exchange() -> list[Exchange]:
    return [exchange for kind in every_game() if (exchange := kind.exchange())]
