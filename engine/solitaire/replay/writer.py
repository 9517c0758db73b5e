"""A replay as new text. The same game always gives the same bytes."""

import json
import re
from collections.abc import Iterable, Mapping

from solitaire.core.errors import UsageError
from solitaire.core.game import deal_of
from solitaire.core.text import quote

from .model import Replay
from .move_text import Comment
from .record import POSITION_FORMAT, SECONDS_KEY, result_of

_WORDS_PER_LINE = 20
_NAMED_MOVES_WIDTH = 72
_BARE = re.compile(r"[A-Za-z][A-Za-z0-9_-]*(?: [A-Za-z0-9_-]+)*")
# Other programs' YAML readers would take these for something other than text.
_YAML_WORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}

Value = str | int | Mapping[str, str | int] | None


def render(replay: Replay, *, as_json: bool = False, other_keys: Mapping[str, str] | None = None) -> str:
    """The values of `other_keys` are already written as YAML or JSON."""
    game = replay.game
    # The lowest format that can hold the game is the one that most verifiers read.
    values: dict[str, Value] = {
        "format": 1 if game.start_position is None else POSITION_FORMAT,
        "game": game.name,
        "seed": game.seed,
        "deck": " ".join(game.deck) if game.deck and game.seed is None else None,
        "position": game.start_position,
        "source": replay.source or None,
        "rules": deal_of(game).rules or None,
        "player": replay.player or None,
        "moves": " ".join(game.moves) if as_json else "",
        "result": result_of(game),
        "undos": replay.undos or None,
        "hints": replay.hints or None,
        SECONDS_KEY: replay.seconds or None,
    }
    texts = {
        f'"{key}"' if as_json else key: inline(value, as_json=as_json)
        for key, value in values.items()
        if value is not None
    }
    texts |= {inline(key, as_json=as_json): text for key, text in (other_keys or {}).items()}
    if as_json:
        return "{\n" + ",\n".join(f"  {key}: {text}" for key, text in texts.items()) + "\n}\n"
    texts["moves"] = block(move_lines(game.moves))
    if game.seed is not None and game.seed.isprintable():
        texts["seed"] = _single_quoted(game.seed)
    elif game.seed is None and game.deck:
        texts["deck"] = block(" ".join(game.deck[at : at + 13]) for at in range(0, 52, 13))
    elif game.start_position is not None:
        texts["position"] = block(game.start_position.split("\n"))
    return "".join(f"{key}: {text}\n" for key, text in texts.items())


def inline(value: Value, *, as_json: bool = False) -> str:
    """A value on one line. JSON's form is also right inside a YAML flow mapping."""
    if isinstance(value, Mapping) and not as_json:
        return "{" + ", ".join(f"{key}: {inline(item)}" for key, item in value.items()) + "}"
    if not isinstance(value, str):
        return json.dumps(value)
    if not value.isprintable():
        if re.search("[\ud800-\udfff]", value):
            raise UsageError(f"{quote(value)} can't be saved: it is not valid Unicode text")
        return json.dumps(value) if as_json else '"' + "".join(map(_escaped, value)) + '"'
    if as_json:
        return json.dumps(value, ensure_ascii=False)
    return value if _BARE.fullmatch(value) and value.lower() not in _YAML_WORDS else _single_quoted(value)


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


def _escaped(char: str) -> str:
    if char.isprintable():
        return "\\" + char if char in '"\\' else char
    return f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}"
