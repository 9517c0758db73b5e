"""Bringing a replay's text up to date while leaving the rest of it as its author wrote it."""

import re

from solitaire.core.errors import SolitaireError, StorageError
from solitaire.core.game import deal_of

from . import move_text
from .model import Replay
from .record import Record, Result, read_fields, read_record, result_of
from .syntax.documents import Document
from .syntax.fields import Fields
from .syntax.nodes import Collection
from .writer import Value, block, inline, move_lines, render

_COLON = re.compile(r"(?:\s*:)?")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_NEWLINE = re.compile(r"\r\n?|\n")


def updated(text: str, replay: Replay) -> str:
    """`text`, which `replay` was read from, changed to say what `replay` now holds."""
    old = read_record(Document(text))
    if old.deal != deal_of(replay.game):
        return render(replay, as_json=old.fields.mapping.is_flow)
    old_game = old.play()
    as_read = Replay(old_game, player=old.player, source=old.source, undos=old.undos, hints=old.hints)
    if text == render(as_read):
        return render(replay)
    try:
        if old_game.moves != replay.game.moves:
            text = _with_moves(old, replay.game.moves)
        text = with_result(text, result_of(replay.game))
        for key in ("player", "source", "undos", "hints"):
            if getattr(old, key) != getattr(replay, key):
                text = _with_value(read_fields(Document(text)), key, getattr(replay, key))
        new = read_record(Document(text))
        is_faithful = (new.deal, new.undos, new.hints) == (old.deal, replay.undos, replay.hints)
        if is_faithful and new.play().moves == replay.game.moves:
            return text
    except SolitaireError:
        pass
    raise _layout_error()


def with_result(text: str, result: Result) -> str:
    try:
        for key, value in result.items():
            record = read_record(Document(text))
            claimed = record.fields.nested("result", "")
            if claimed is None or not claimed.entries:
                text = _with_value(record.fields, "result", result)
            elif record.claim.get(key) != value:
                text = _with_value(claimed, key, value)
        if read_record(Document(text)).claim == result:
            return text
    except SolitaireError:
        pass
    raise _layout_error()


def _layout_error() -> StorageError:
    return StorageError(
        "can't save without disturbing the file's layout: write it as plain 'key: value' lines"
    )


def _with_value(fields: Fields, name: str, value: Value) -> str:
    text = fields.document.text
    written = inline(value, as_json=_is_json_like(fields))
    if name not in fields.entries:
        return _with_new_key(fields, name, written)
    key, old = fields.entries[name]
    if old.start == old.end:
        after_colon = _end_of(_COLON, text, key.end)
        return f"{text[:after_colon]} {written}{text[after_colon:]}"
    return text[: old.start] + written + text[old.end :]


def _with_moves(record: Record, moves: list[str]) -> str:
    fields = record.fields
    text, newline, indent = fields.document.text, _newline(fields), _indent(fields) + "  "
    is_flow = fields.mapping.is_flow
    if "moves" not in fields.entries:
        written = (
            inline(" ".join(moves), as_json=True) if is_flow else block(move_lines(moves), indent, newline)
        )
        return _with_new_key(fields, "moves", written)
    key, old = fields.entries["moves"]
    start = _end_of(_COLON, text, key.end)
    end = max(start, old.end) if is_flow else _end_of(_REST_OF_LINE, text, max(start, old.end))
    comments = list(move_text.comments(fields.scalars("moves"), record.deal.kind, text, start, end))
    if not is_flow:
        written = block(move_lines(moves, comments), indent, newline)
    else:
        quoted = ", ".join(f'"{move}"' for move in moves)
        written = "".join(comment.text + newline + indent for comment in comments)
        written += f"[{quoted}]" if isinstance(old, Collection) else f'"{" ".join(moves)}"'
    return f"{text[:start]} {written}{text[end:]}"


def _with_new_key(fields: Fields, name: str, written: str) -> str:
    text, mapping = fields.document.text, fields.mapping
    line_break = _newline(fields) + _indent(fields)
    if not mapping.is_flow:
        at = _end_of(_REST_OF_LINE, text, mapping.end)
        return f"{text[:at]}{line_break}{name}: {written}{text[at:]}"
    is_one_line = not _NEWLINE.search(text, mapping.start, mapping.items[0].start)
    key = f'"{name}"' if _is_json_like(fields) else name
    at = mapping.items[-1].end
    comma = " ," if text[at - 1] == ":" else ","
    return f"{text[:at]}{comma}{' ' if is_one_line else line_break}{key}: {written}{text[at:]}"


def _is_json_like(fields: Fields) -> bool:
    return fields.mapping.is_flow and any(key.style == '"' for key, _ in fields.entries.values())


def _newline(fields: Fields) -> str:
    found = _NEWLINE.search(fields.document.text)
    return found[0] if found else "\n"


def _indent(fields: Fields) -> str:
    before = fields.document.text[: fields.mapping.items[0].start]
    line = before[max(before.rfind("\n"), before.rfind("\r")) + 1 :]
    return line[: len(line) - len(line.lstrip())]


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
