"""Options that several commands share, declared once."""

import functools
import inspect
import os
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

import typer

from solitaire.games import GAMES, every_rule_option
from solitaire.replay.files import rule_or_file

from . import output


def flag(names: str, help: str, **more: Any) -> Any:
    """An option that takes no value. `names` is such as "--quiet -q" or "--plain/--no-plain"."""
    return typer.Option(*names.split(), help=help, **more)


def value(placeholder: str, help: str, *names: str, **more: Any) -> Any:
    """An option that takes a value. Without `names`, it is called after its parameter."""
    return typer.Option(*names, metavar=placeholder, help=help, **more)


def count(help: str, least: int = 1, most: int | None = None) -> Any:
    return value("N", help, min=least, max=most)


def seconds(help: str) -> Any:
    return value("S", help, callback=_finite)


def _finite(time: float | None) -> float | None:
    # This refuses NaN too, which Typer's own range lets through.
    if time is not None and not 0 <= time <= 1e9:
        raise typer.BadParameter("give a number of seconds, 0 or more.")
    return time


def file_name(path: str | None) -> str | None:
    if path in ("", "-"):
        raise typer.BadParameter("give the name of a file.")
    return path


def is_same_file(one: str, other: str) -> bool:
    return os.path.exists(one) and os.path.exists(other) and os.path.samefile(one, other)


def _words(is_wanted: bool | None) -> bool:
    """Settled before the command runs, so that its errors are in words too."""
    from solitaire.library.settings import read_settings

    # Unlike the other settings, this is about the player, so it holds for a named file too.
    is_on = bool(read_settings(look_only=True).values.get("words")) if is_wanted is None else is_wanted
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
    value(
        "FILE",
        "The game's file. Default: your library's current game.",
        "--file",
        "-f",
        envvar="SOLITAIRE_FILE",
        callback=file_name,
    ),
]
ReplayFile = Annotated[
    str | None,
    typer.Argument(metavar="[FILE]", envvar="SOLITAIRE_FILE", help="A replay. Default: the current game."),
]
Document = Annotated[int | None, count("Which replay, in a file that holds several.")]
Force = Annotated[bool, flag("--force", "Replace the file even if it holds a game.")]

Paths = Annotated[
    list[str] | None, typer.Argument(metavar="[PATH...]", help="Files or folders. Default: your library.")
]
OnlyGame = Annotated[str | None, value("GAME", "Only this game.", "--game")]
OnlyPlayer = Annotated[str | None, value("NAME", "Only this player.", "--player")]
Like = Annotated[
    list[str] | None, value("PATH", "Only the deal and rules of these replays. May be repeated.")
]

Effort = Annotated[float | None, value("X", "More is slower and stronger. Default: 1. At most 100.")]
MaxNodes = Annotated[int | None, count("Positions that a search may enter.")]
MaxMemory = Annotated[int | None, value("MIB", "Memory for a search. Default: 1024.", min=1, max=1 << 20)]
Jobs = Annotated[int | None, count("Processes. Default: up to one for each core.", most=256)]

Json = Annotated[bool, flag("--json", "Print JSON.")]
Open = Annotated[bool, flag("--open", "Show the hidden cards too.")]
Plain = Annotated[bool | None, flag("--plain/--no-plain", "Scroll, and never redraw.")]
Words = Annotated[
    bool | None, flag("--words/--no-words", "Use sentences, for a screen reader.", callback=_words)
]


class Search(NamedTuple):
    """The arguments of `solitaire.solve`."""

    goal: Annotated[
        Literal["win", "moves", "score"],
        typer.Option(help="Any win, the fewest moves, or the highest score."),
    ] = "win"
    effort: Effort = None
    prove: Annotated[bool, flag("--prove", "Search on until the line is proven best.")] = False
    timeout: Annotated[
        float | None, seconds("Seconds for a search. Default: 10, or none with --max-nodes.")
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
    unicode: Annotated[bool | None, flag("--unicode/--no-unicode", "Show suit symbols.")] = None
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

    flags = [one for parameter in parameters for one in _flags_for(parameter)]
    with_flags.__signature__ = inspect.Signature(flags)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {one.name: one.annotation for one in flags}
    return with_flags


def _flags_for(parameter: inspect.Parameter) -> list[inspect.Parameter]:
    if parameter.name == "rules":
        return [
            inspect.Parameter(
                rule.name,
                inspect.Parameter.KEYWORD_ONLY,
                default=None,
                annotation=Annotated[str | None, value(rule.usage, rule.help)],
            )
            for rule in every_rule_option()
        ]
    if fields := _fields_of(parameter):
        return [one for field in fields for one in _flags_for(field)]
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
