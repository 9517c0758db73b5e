"""Refusing an argument of the wrong type, with a message that says what to pass."""

import functools
import os
from collections.abc import Callable, Iterable, Mapping
from types import NoneType, UnionType
from typing import Any, ParamSpec, SupportsFloat, SupportsIndex, TypeVar, Union, get_args, get_origin

from .errors import UsageError
from .text import listed, shorten

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

# What stands in for a type at run time, so that NumPy's numbers and any mapping will do.
_ACCEPTED: dict[object, Any] = {
    int: SupportsIndex,
    float: SupportsFloat,
    bool: SupportsFloat | None,
    dict: Mapping,
}
_WORDS: dict[object, str] = {
    str: "text",
    bytes: "text",
    int: "a whole number",
    float: "a number",
    bool: "True, False",
    NoneType: "None",
    os.PathLike: "a path",
    Callable: "a function",
}
# By the names of the type that is wanted and of the one that was given.
_WAYS_OUT = {
    ("Game", "Observation"): "an observation lacks the unseen cards, so pass observation.sample(seed)",
    ("Game", "Replay"): "pass replay.game",
    ("Game", "SavedGame"): "pass saved.game",
    ("Game", "str"): "get one from solitaire.deal(name) or solitaire.load(path).game",
    ("Replay", "Game"): "pass solitaire.Replay(game)",
    ("str", "Game"): "for the name of its game, pass game.name",
    ("PathLike", "Game"): "write it to a file with solitaire.save(game, path)",
    ("PathLike", "Replay"): "write it to a file with solitaire.save(replay, path)",
    ("Iterable", "Hint"): "pass its moves",
    ("Iterable", "Solution"): "pass its moves",
}


def checked(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """The function, with each argument held to its annotation."""

    @functools.wraps(function)
    def checking(*values: Arguments.args, **named: Arguments.kwargs) -> Answer:
        code, annotations = function.__code__, function.__annotations__
        names = code.co_varnames[: code.co_argcount]
        first = [
            _taken(name, value, annotations.get(name)) for name, value in zip(names, values, strict=False)
        ]
        others = {name: _taken(name, value, annotations.get(name)) for name, value in named.items()}
        return function(*first, *values[len(first) :], **others)  # type: ignore[arg-type]

    return checking


def _taken(name: str, value: object, wanted: object) -> object:
    """A value that fits, or the one that it clearly stands for, such as 1000 for 1e3."""
    if _fits(value, wanted):
        return value
    types = [get_origin(choice) or choice for choice in _choices(wanted)]
    if isinstance(value, float) and value.is_integer() and int in types:
        return int(value)
    if isinstance(value, bytes) and os.PathLike in types:
        return os.fsdecode(value)
    # As in `progress=is_verbose and show`.
    if isinstance(value, int) and not value and Callable in types and NoneType in types:
        return None
    raise wrong_type(name, value, wanted)


def check_type(name: str, value: object, wanted: object) -> None:
    """Raise `UsageError` unless the value fits an annotation such as `Game` or `int | None`.

    The items of a list or a tuple are checked too. What names no class, such as a `Literal`, takes anything.
    """
    if not _fits(value, wanted):
        raise wrong_type(name, value, wanted)


def wrong_type(name: str, value: object, wanted: object) -> UsageError:
    message = f"{name} is {_in_words(wanted)}, not {_shown(value)}"
    # Text comes first among the choices, and says least about what is wanted.
    for choice in reversed(_choices(wanted)):
        if way_out := _WAYS_OUT.get((getattr(choice, "__name__", ""), type(value).__name__)):
            return UsageError(f"{message}: {way_out}")
    return UsageError(message)


def _choices(wanted: object) -> tuple[Any, ...]:
    return get_args(wanted) if get_origin(wanted) in (Union, UnionType) else (wanted,)


def _fits(value: object, wanted: object) -> bool:
    if type(value) is wanted or wanted is bool:
        return True
    choices = _choices(wanted)
    if type(value) in choices or (str in choices and int in choices and _reads_as_text(value)):
        return True
    return any(_fits_one(value, choice) for choice in choices)


def _reads_as_text(value: object) -> bool:
    """Where text and numbers are both welcome, as for a seed, so is a date, a UUID or a tuple."""
    return type(value).__str__ is not object.__str__ or isinstance(value, SupportsFloat | tuple)


def _fits_one(value: object, wanted: Any) -> bool:
    container = get_origin(wanted) or wanted
    if not isinstance(container, type) or wanted is Any:
        return True
    if not _is_list(container):
        return isinstance(value, _ACCEPTED.get(container, container))
    if isinstance(value, list | tuple):
        (item_type,) = get_args(wanted)
        return all(_fits(item, item_type) for item in value)
    return isinstance(value, Iterable) and not isinstance(value, bytes)


def _is_list(container: Any) -> bool:
    return container.__name__ in ("list", "Sequence", "Iterable")


def _in_words(wanted: object) -> str:
    words = []
    for choice in _choices(wanted):
        container = get_origin(choice) or choice
        if container in _WORDS:
            words.append(_WORDS[container])
        elif _is_list(container):
            words.append(f"a list (each item {_in_words(get_args(choice)[0])})")
        else:
            words.append(_with_article("dict" if container is Mapping else container.__name__))
    return listed(dict.fromkeys(words))


def _shown(value: object) -> str:
    is_ours = type(value).__module__.startswith("solitaire.")
    return _with_article(type(value).__name__) if is_ours else shorten(repr(value))


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOU' else 'a'} {noun}"
