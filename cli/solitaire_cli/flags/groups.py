"""Several flags that reach a command as one parameter."""

import functools
import inspect
from collections.abc import Callable
from typing import Any


def with_flag_group(
    command: Callable[..., Any], name: str, flags: list[inspect.Parameter], collect: Callable[..., object]
) -> Callable[..., Any]:
    """The command as Typer should see it, with `flags` in place of its parameter `name`.

    `collect` gets their values as keywords, and returns the value of that parameter.
    """

    @functools.wraps(command)
    def with_flags(**arguments: Any) -> Any:
        group = collect(**{flag.name: arguments.pop(flag.name) for flag in flags})
        return command(**arguments, **{name: group})

    parameters: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        parameters += flags if parameter.name == name else [parameter]
    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags
