"""A flag for each rule option that a game declares."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from solitaire.core.protocol import RuleOption
from solitaire.games import every_rule_option

from .groups import with_flag_group

# The value given to each rule flag, or None.
RuleChoices = dict[str, str | int | None]


def with_rule_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command as Typer should see it: a flag for each rule in place of its `rules` parameter."""
    return with_flag_group(command, "rules", [_flag(option) for option in every_rule_option()], dict)


def _flag(option: RuleOption) -> inspect.Parameter:
    flag = Annotated[str | None, typer.Option(metavar=option.usage, help=option.help)]
    return inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=flag)
