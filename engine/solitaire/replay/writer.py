"""A replay as new text. The same game always gives the same bytes.

`yaml.dump` is not used for the whole, since it can't put the moves in short lines with their comments.
"""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Literal

import yaml

from solitaire.core.game import Game

from .documents import NULL_TAG
from .model import Replay
from .moves import Comment
from .record import SECONDS_KEY, TUTORED_KEY, lowest_format, result_of
from .splitting import JSON_LINES_SUFFIXES

Form = Literal["yaml", "json", "json-lines"]
Value = str | int | Mapping[str, "Value"] | list["Value"] | None

_WORDS_PER_LINE = 20
_NAMED_MOVES_WIDTH = 72
_BARE = re.compile(r"[A-Za-z][A-Za-z0-9_-]*(?: [A-Za-z0-9_-]+)*")
# Other programs' YAML readers would take these for something other than text.
_YAML_WORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_JSON_LITERAL = r"true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"


def form_for(path: str) -> Form | None:
    """The form that a file's name stands for."""
    name = path.lower()
    if name.endswith(JSON_LINES_SUFFIXES):
        return "json-lines"
    if name.endswith(".json"):
        return "json"
    return "yaml" if name.endswith((".yaml", ".yml")) else None


def render(replay: Replay, form: Form = "yaml", *, other_keys: Mapping[str, str] | None = None) -> str:
    """The values of `other_keys` are already written as YAML or JSON."""
    game, as_json = replay.game, form != "yaml"
    values: dict[str, Value] = {
        "format": lowest_format(game.deal, game.adjustments)[0],
        "game": game.name,
        "seed": game.seed,
        "deck": " ".join(game.deck) if game.deck and game.seed is None else None,
        "position": game.start_position,
        "source": replay.source or None,
        "rules": game.deal.rules or None,
        "player": replay.player or None,
        "moves": " ".join(game.moves),
        "adjustments": adjustment_values(game) or None,
        "result": result_of(game),
        "undos": replay.undos or None,
        "hints": replay.hints or None,
        SECONDS_KEY: replay.seconds or None,
        TUTORED_KEY: bool(replay.tutored) or None,
    }
    texts = {key: inline(value, as_json=as_json) for key, value in values.items() if value is not None}
    if not as_json:
        texts |= _yaml_layouts(game)
    texts |= other_keys or {}
    entries = []
    for key, text in texts.items():
        space = "" if text.startswith("\n") else " "
        entries.append(f"{inline(key, as_json=as_json)}:{space}{text}")
    if form == "json-lines":
        return "{" + ", ".join(entries) + "}\n"
    if form == "json":
        return "{\n  " + ",\n  ".join(entries) + "\n}\n"
    return "\n".join(entries) + "\n"


def adjustment_values(game: Game) -> list[Value]:
    return [
        {"after": after, "points": points, **({"for": reason} if reason else {})}
        for after, points, reason in game.adjustments
    ]


def _yaml_layouts(game: Game) -> dict[str, str]:
    """The values that are easier to read in a form of their own."""
    texts = {"moves": block(move_lines(game.moves))}
    if game.adjustments:
        texts["adjustments"] = "".join(f"\n  - {inline(value)}" for value in adjustment_values(game))
    if game.seed is not None and game.seed.isprintable():
        texts["seed"] = _single_quoted(game.seed)
    elif game.seed is None and game.deck:
        texts["deck"] = block(" ".join(game.deck[at : at + 13]) for at in range(0, 52, 13))
    elif game.start_position is not None:
        texts["position"] = block(game.start_position.split("\n"))
    return texts


def inline(value: Value, *, as_json: bool = False) -> str:
    """A value on one line. JSON's form is also right inside a YAML flow mapping."""
    if isinstance(value, list):
        return "[" + ", ".join(inline(item, as_json=as_json) for item in value) + "]"
    if isinstance(value, Mapping) and not as_json:
        return "{" + ", ".join(f"{key}: {inline(item)}" for key, item in value.items()) + "}"
    if not isinstance(value, str):
        return json.dumps(value)
    if value.isprintable():
        if as_json:
            return json.dumps(value, ensure_ascii=False)
        return value if _BARE.fullmatch(value) and value.lower() not in _YAML_WORDS else _single_quoted(value)
    if as_json:
        return json.dumps(value)
    text = yaml.dump(value, default_style='"', allow_unicode=True, width=float("inf")).rstrip()
    # Unless it is escaped, a no-break space would be read back as a space.
    return re.sub(r"[^\S ]", lambda space: f"\\u{ord(space[0]):04x}", text)


def inline_node(node: yaml.Node, *, as_json: bool) -> str:
    """A value that was read, on one line. A bare number or truth value stays bare, and the rest is text."""
    if isinstance(node, yaml.SequenceNode):
        return "[" + ", ".join(inline_node(item, as_json=as_json) for item in node.value) + "]"
    if isinstance(node, yaml.ScalarNode):
        if node.tag == NULL_TAG or (not node.style and node.value in ("", "~")):
            return "null"
        is_literal = not node.style and re.fullmatch(_JSON_LITERAL, node.value)
        return node.value if is_literal else inline(node.value, as_json=as_json)
    entries = []
    for key, value in node.value:
        # JSON has only text for keys, where YAML also allows numbers and lists.
        name = key.value if isinstance(key, yaml.ScalarNode) else inline_node(key, as_json=as_json)
        entries.append(f"{inline(name, as_json=as_json)}: {inline_node(value, as_json=as_json)}")
    return "{" + ", ".join(entries) + "}"


def block(lines: Iterable[str], indent: str = "  ", newline: str = "\n") -> str:
    return (newline + indent).join(["|", *lines])


def move_lines(moves: list[str], comments: Iterable[Comment] = ()) -> list[str]:
    """Short lines of moves, with each comment after the move that it followed."""
    lines: list[str] = []
    done = 0
    for comment in (*comments, None):
        stretch = moves[done : comment.moves_before if comment else None]
        done += len(stretch)
        lines += _short_lines(stretch)
        if comment and stretch and not comment.has_own_line:
            lines[-1] += f"  {comment.text}"
        elif comment:
            lines.append(comment.text)
    return lines


def _short_lines(moves: list[str]) -> list[str]:
    lines = [" ".join(moves[at : at + _WORDS_PER_LINE]) for at in range(0, len(moves), _WORDS_PER_LINE)]
    if not any("=" in line for line in lines):
        return lines
    from textwrap import wrap

    # Moves that name cards differ too much in length to be counted out.
    return wrap(" ".join(moves), _NAMED_MOVES_WIDTH)


def _single_quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
