"""Options that several commands share, declared once."""

import functools
import inspect
import math
import os
from collections.abc import Callable
from typing import Annotated, Any, Literal

import typer

from solitaire.core.protocol import RuleOption
from solitaire.games import GAMES, every_rule_option

_GAME_HELP = f"{' or '.join(GAMES)}."


def _game_names(incomplete: str) -> list[str]:
    return [name for name in GAMES if name.startswith(incomplete)]


def finite(seconds: float | None) -> float | None:
    if seconds is not None and not (math.isfinite(seconds) and 0 <= seconds <= 1e9):
        raise typer.BadParameter("give a number of seconds, 0 or more.")
    return seconds


def _effort(effort: float | None) -> float | None:
    if effort is not None and not 0 < effort <= 100:
        raise typer.BadParameter("give a number above 0 and at most 100.")
    return effort


def file_name(path: str | None) -> str | None:
    if path is not None and path in ("", "-"):
        raise typer.BadParameter("give the name of a file.")
    return path


def is_same_file(one: str, other: str) -> bool:
    return os.path.exists(one) and os.path.exists(other) and os.path.samefile(one, other)


GameName = Annotated[str, typer.Argument(metavar="GAME", help=_GAME_HELP, autocompletion=_game_names)]
OptionalGameName = Annotated[
    str | None, typer.Argument(metavar="[GAME]", help=_GAME_HELP, autocompletion=_game_names)
]
File = Annotated[
    str | None,
    typer.Option(
        "--file",
        "-f",
        envvar="SOLITAIRE_FILE",
        metavar="FILE",
        callback=file_name,
        help="The game's file. Without it, your library's current game.",
    ),
]
ReplayFile = Annotated[
    str | None,
    typer.Argument(metavar="[FILE]", envvar="SOLITAIRE_FILE", help="A replay. Without it, the current game."),
]
Document = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Which replay, in a file that holds several.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file even if it holds a game.")]

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
# None leaves the look to `solitaire config`.
Color = Annotated[
    Literal["auto", "always", "never"] | None,
    typer.Option(help="Red suits in red. auto (the default): on a terminal, unless NO_COLOR is set."),
]
Unicode = Annotated[bool | None, typer.Option("--unicode/--no-unicode", help="Show suit symbols.")]
Open = Annotated[bool, typer.Option("--open", help="Show the hidden cards too.")]

Seed = Annotated[str | None, typer.Option(metavar="TEXT", help="The same seed gives the same deal.")]
Player = Annotated[str | None, typer.Option(metavar="NAME", help="Your name, for the score tables.")]

Jobs = Annotated[
    int | None,
    typer.Option(
        min=1, max=256, metavar="N", help="Processes. Default: every core, if there is enough work."
    ),
]
Like = Annotated[
    list[str] | None,
    typer.Option(
        metavar="PATH",
        help="Only the game, cards and rules of this replay, or of one in this folder. May be repeated.",
    ),
]

Deal = Annotated[
    str | None,
    typer.Option(
        "--deal",
        metavar="X",
        help="A position that you are stuck in, or a deal from elsewhere: a file, -, its text, pysol:N or "
        "greenfelt:N.",
    ),
]
Winnable = Annotated[
    bool | None,
    typer.Option(
        "--winnable/--no-winnable", help="Only a Klondike deal that is proven winnable, or any deal."
    ),
]
Timeout = Annotated[
    float | None,
    typer.Option(
        metavar="S", callback=finite, help="Seconds for a search. Default: 10, or none with --max-nodes."
    ),
]
MaxNodes = Annotated[int | None, typer.Option(min=1, metavar="N", help="Positions that a search may enter.")]
MaxMemory = Annotated[
    int | None, typer.Option(min=1, max=1 << 20, metavar="MIB", help="Memory for a search. Default: 1024.")
]
Effort = Annotated[
    float | None,
    typer.Option(metavar="X", callback=_effort, help="More is slower and stronger. Default: 1. At most 100."),
]
Goal = Annotated[
    Literal["win", "moves", "score"],
    typer.Option(help="Any win, the fewest moves, or the highest score."),
]
Prove = Annotated[
    bool, typer.Option("--prove", help="Search on until the line is proven best, or a limit is met.")
]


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


# The value given to each rule flag, or None.
RuleChoices = dict[str, str | int | None]


def with_rule_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command as Typer should see it: a flag for each rule in place of its `rules` parameter."""
    return with_flag_group(command, "rules", [_flag(option) for option in every_rule_option()], dict)


def _flag(option: RuleOption) -> inspect.Parameter:
    flag = Annotated[str | None, typer.Option(metavar=option.usage, help=option.help)]
    return inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=flag)
