"""The games on offer, and what a front end needs to say about each."""

from collections.abc import Mapping

from solitaire.core.protocol import GameKind
from solitaire.core.rule_options import RuleOption
from solitaire.games import GAMES, every_game, find_game


class GameInfo:
    """Facts about one game. Get them from `about`."""

    name: str
    title: str
    rule_options: tuple[RuleOption, ...]
    quick_help: str
    rules_page: str
    # What to name first in a game at a real table, or None if it can't be played so.
    opening_cards: str | None
    is_played_for_points: bool
    search_takes_limits: bool

    def __init__(self, kind: GameKind) -> None:
        self._kind = kind
        self.name, self.title, self.rule_options = kind.name, kind.title, kind.rule_options
        self.quick_help, self.rules_page = kind.quick_help, kind.rules_page
        self.opening_cards = kind.opening_cards
        self.is_played_for_points = kind.is_played_for_points
        self.search_takes_limits = kind.search_takes_limits

    def __repr__(self) -> str:
        return f"<GameInfo {self.name}>"

    def describe_rules(self, rules: Mapping[str, str | int]) -> str:
        """A game's `rules` in words."""
        return self._kind.describe_rules(dict(rules))

    def heading(self, rules: Mapping[str, str | int]) -> str:
        """The title, followed by the rules in words."""
        return self._kind.heading(dict(rules))

    def is_search_compiled(self) -> bool:
        """False if no C compiler was at hand on installing, which makes searches much slower."""
        return self._kind.is_search_compiled()


def names() -> list[str]:
    """Every game's name. The first is the one to play if none is asked for."""
    return list(GAMES)


def about(name: str) -> GameInfo:
    """Raises `UsageError` for an unknown game."""
    return GameInfo(find_game(name))


def rule_options() -> list[RuleOption]:
    """The options of all games, each name once."""
    return list({option.name: option for kind in every_game() for option in kind.rule_options}.values())
