"""The options that choose a deal, declared once for `new`, `play` and the prompt's `new`."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from solitaire.dealing import DealRequest

from . import options
from .rule_flags import RuleChoices


class DealFlags(NamedTuple):
    """Each field is an option, but `rules`, which stands for a flag for each rule."""

    rules: RuleChoices
    seed: options.Seed = None
    deal: options.Deal = None
    winnable: options.Winnable = False
    player: options.Player = None

    @property
    def asks_for_a_deal(self) -> bool:
        """Whether any flag was given that a game under way can't take."""
        has_rules = any(value is not None for value in self.rules.values())
        return has_rules or self._replace(rules={}, player=None) != DealFlags({})

    def request(self, game: str) -> DealRequest:
        return DealRequest(
            game, rules=self.rules, seed=self.seed, deal=self.deal, winnable=self.winnable, player=self.player
        )


def with_deal_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command with the fields of `DealFlags` in place of its `flags` parameter."""
    fields = [
        field.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for field in inspect.signature(DealFlags).parameters.values()
    ]
    # In the help, the rules read best after the choice of cards.
    fields.sort(key=lambda field: field.name in ("rules", "player"))

    @functools.wraps(command)
    def with_flags(**arguments: Any) -> Any:
        flags = DealFlags(**{name: arguments.pop(name) for name in DealFlags._fields})
        return command(**arguments, flags=flags)

    parameters: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        parameters += fields if parameter.name == "flags" else [parameter]
    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags
