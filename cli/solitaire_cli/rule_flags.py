"""A flag for each rule option that a game declares."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from solitaire import catalog

# The value given to each rule flag, or None.
RuleChoices = dict[str, str | int | None]


def with_rule_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command as Typer should see it: a flag for each rule in place of its `rules` parameter."""
    options = catalog.rule_options()

    @functools.wraps(command)
    def with_flags(**arguments: Any) -> Any:
        rules = {option.name: arguments.pop(option.name) for option in options}
        return command(**arguments, rules=rules)

    parameters: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        parameters += map(_flag, options) if parameter.name == "rules" else [parameter]
    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags


def _flag(option: catalog.RuleOption) -> inspect.Parameter:
    flag = Annotated[str | None, typer.Option(metavar=option.usage, help=option.help)]
    return inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=flag)
