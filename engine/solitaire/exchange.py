"""Other programs' deals and moves, for any game that has them."""

from solitaire.core.errors import UsageError
from solitaire.core.exchange import Exchange, ImportedDeal
from solitaire.core.game import Game, require_game
from solitaire.core.protocol import GameKind
from solitaire.core.text import quote, suggestion
from solitaire.games import every_game

__all__ = ["apply_line", "write_deal", "write_position"]


def write_deal(game: Game, form: str = "cards") -> str:
    """The game's deal as another program reads it. Raises `UsageError` if it has no such form."""
    require_game(game)
    advice = "share its replay" if game.seed is None else "share its seed"
    writers = exchange_of(game.kind, f"has no deal to print: {advice}").writers
    if form not in writers:
        raise UsageError(f"unknown form {quote(form)}: {suggestion(form, writers)}")
    known = game.in_hindsight()
    if known.deck is None:
        reason = "has unknown cards" if game.has_unknown_cards else "began from a position"
        raise UsageError(f"this game {reason}, so it has no deck and can be printed only as a position")
    return writers[form](known.deck)


def write_position(game: Game, *, show_hidden: bool = False) -> str:
    """The game as it stands, as text for `solitaire.deal(position=...)`. Unseen cards are XX."""
    require_game(game)
    return game.kind.write_position(game.position, game.deal.rules, show_hidden=show_hidden)


def apply_line(game: Game, text: str, notation: str) -> list[str]:
    """`Game.apply` for another solver's notation. Also raises `UsageError` if that doesn't fit the game."""
    require_game(game)
    exchange = game.kind.exchange
    if exchange is None:
        raise game.kind.lacks(f"{notation} notation")
    return exchange.apply_line(game, text, notation)


def read_deal(kind: GameKind, text: str) -> ImportedDeal:
    if kind.exchange is None and kind.opening_cards:
        if looks_like_deal(text):
            raise UsageError(
                f"that is a deal of another game: {kind.title} takes a seed, or {kind.opening_cards}"
            )
        return ImportedDeal((), "face-up cards", is_from_program=False, position=text)
    return exchange_of(kind).read_deal(text)


def is_game_number(text: str) -> bool:
    """Whether the text begins like `pysol:24`, or like a range of such numbers."""
    return any(exchange.is_game_number(text) for exchange in _every_exchange())


def looks_like_deal(seed: str) -> bool:
    """Whether a seed, valid as it is, was more likely meant as another program's deal."""
    return any(exchange.looks_like_deal(seed) for exchange in _every_exchange())


def exchange_of(kind: GameKind, otherwise: str = "takes a seed and no deck") -> Exchange:
    """`otherwise` ends the refusal for a game that has none."""
    exchange = kind.exchange
    if exchange is None:
        raise UsageError(f"{kind.title} shuffles as it goes, so it {otherwise}")
    return exchange


def _every_exchange() -> list[Exchange]:
    return [exchange for kind in every_game() if (exchange := kind.exchange)]
