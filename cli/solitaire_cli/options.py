"""Options that several commands share, declared once."""

import functools
import inspect
import math
import os
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

import typer

from solitaire.games import GAMES, every_rule_option
from solitaire.replay.files import rule_or_file

from . import output


def finite(seconds: float | None) -> float | None:
    if seconds is not None and not (math.isfinite(seconds) and 0 <= seconds <= 1e9):
        raise typer.BadParameter("give a number of seconds, 0 or more.")
    return seconds


def file_name(path: str | None) -> str | None:
    if path in ("", "-"):
        raise typer.BadParameter("give the name of a file.")
    return path


def is_same_file(one: str, other: str) -> bool:
    return os.path.exists(one) and os.path.exists(other) and os.path.samefile(one, other)


def _effort(effort: float | None) -> float | None:
    if effort is not None and not 0 < effort <= 100:
        raise typer.BadParameter("give a number above 0 and at most 100.")
    return effort


def _words(flag: bool | None) -> bool:
    """Settled before the command runs, so that its errors are in words too."""
    from solitaire.library.settings import read_settings

    # Unlike the other settings, this is about the player, so it holds for a named file too.
    is_on = bool(read_settings(look_only=True).values.get("words")) if flag is None else flag
    output.speak_in_words(is_on)
    return is_on


def _game_names(incomplete: str) -> list[str]:
    return [name for name in GAMES if name.startswith(incomplete)]


_GAME_HELP = f"{' or '.join(GAMES)}."
GameName = Annotated[str, typer.Argument(metavar="GAME", help=_GAME_HELP, autocompletion=_game_names)]
OptionalGameName = Annotated[
    str | None, typer.Argument(metavar="[GAME]", help=_GAME_HELP, autocompletion=_game_names)
]
# A parameter `rules` stands for a flag for each rule of any game. It holds each flag's value, or None.
RuleChoices = dict[str, Any]

File = Annotated[
    str | None,
    typer.Option(
        "--file",
        "-f",
        envvar="SOLITAIRE_FILE",
        metavar="FILE",
        callback=file_name,
        help="The game's file. Default: your library's current game.",
    ),
]
ReplayFile = Annotated[
    str | None,
    typer.Argument(metavar="[FILE]", envvar="SOLITAIRE_FILE", help="A replay. Default: the current game."),
]
Document = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Which replay, in a file that holds several.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file even if it holds a game.")]

Paths = Annotated[
    list[str] | None, typer.Argument(metavar="[PATH...]", help="Files or folders. Default: your library.")
]
OnlyGame = Annotated[str | None, typer.Option("--game", metavar="GAME", help="Only this game.")]
OnlyPlayer = Annotated[str | None, typer.Option("--player", metavar="NAME", help="Only this player.")]
Like = Annotated[
    list[str] | None,
    typer.Option(metavar="PATH", help="Only the deal and rules of these replays. May be repeated."),
]

Effort = Annotated[
    float | None,
    typer.Option(metavar="X", callback=_effort, help="More is slower and stronger. Default: 1. At most 100."),
]
MaxNodes = Annotated[int | None, typer.Option(min=1, metavar="N", help="Positions that a search may enter.")]
MaxMemory = Annotated[
    int | None, typer.Option(min=1, max=1 << 20, metavar="MIB", help="Memory for a search. Default: 1024.")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="N", help="Processes. Default: up to one for each core.")
]

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Open = Annotated[bool, typer.Option("--open", help="Show the hidden cards too.")]
Plain = Annotated[bool | None, typer.Option("--plain/--no-plain", help="Scroll, and never redraw.")]
Words = Annotated[
    bool | None,
    typer.Option("--words/--no-words", callback=_words, help="Use sentences, for a screen reader."),
]


class Search(NamedTuple):
    """The arguments of `solitaire.solve`."""

    goal: Annotated[
        Literal["win", "moves", "score"],
        typer.Option(help="Any win, the fewest moves, or the highest score."),
    ] = "win"
    effort: Effort = None
    prove: Annotated[bool, typer.Option("--prove", help="Search on until the line is proven best.")] = False
    timeout: Annotated[
        float | None,
        typer.Option(
            metavar="S", callback=finite, help="Seconds for a search. Default: 10, or none with --max-nodes."
        ),
    ] = None
    max_nodes: MaxNodes = None
    max_memory: MaxMemory = None


class Look(NamedTuple):
    """How a command shows a game. None leaves the choice to `solitaire config`."""

    as_json: Json = False
    color: Annotated[
        Literal["auto", "always", "never"] | None,
        typer.Option(help="Default: auto, which is on a terminal unless NO_COLOR is set."),
    ] = None
    unicode: Annotated[bool | None, typer.Option("--unicode/--no-unicode", help="Show suit symbols.")] = None
    words: Words = None


def with_flag_groups(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command as Typer should see it, since Typer has no groups of options.

    A parameter that is a named tuple, such as `Look`, becomes a flag for each field, and `rules` becomes a
    flag for each rule.
    """
    parameters = inspect.signature(command).parameters.values()
    if not any(parameter.name == "rules" or _fields_of(parameter) for parameter in parameters):
        return command

    @functools.wraps(command)
    def with_flags(**values: Any) -> Any:
        return command(**{parameter.name: _value_of(parameter, values) for parameter in parameters})

    flags = [flag for parameter in parameters for flag in _flags_for(parameter)]
    with_flags.__signature__ = inspect.Signature(flags)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {flag.name: flag.annotation for flag in flags}
    return with_flags


def _flags_for(parameter: inspect.Parameter) -> list[inspect.Parameter]:
    if parameter.name == "rules":
        return [
            inspect.Parameter(
                rule.name,
                inspect.Parameter.KEYWORD_ONLY,
                default=None,
                annotation=Annotated[str | None, typer.Option(metavar=rule.usage, help=rule.help)],
            )
            for rule in every_rule_option()
        ]
    if fields := _fields_of(parameter):
        return [flag for field in fields for flag in _flags_for(field)]
    return [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)]


def _value_of(parameter: inspect.Parameter, values: Mapping[str, Any]) -> Any:
    if parameter.name == "rules":
        return {
            rule.name: values[rule.name] and rule_or_file(rule, values[rule.name])
            for rule in every_rule_option()
        }
    if fields := _fields_of(parameter):
        return parameter.annotation(*(_value_of(field, values) for field in fields))
    return values[parameter.name]


def _fields_of(parameter: inspect.Parameter) -> list[inspect.Parameter]:
    is_group = hasattr(parameter.annotation, "_fields")
    return list(inspect.signature(parameter.annotation).parameters.values()) if is_group else []
