"""Bringing a replay's text up to date while leaving the rest of it as its author wrote it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from solitaire.core.deal import Deal
from solitaire.core.errors import SolitaireError, StorageError
from solitaire.core.game import deal_of
from solitaire.core.protocol import ResultValues

from . import move_text
from .model import Replay
from .record import DETAIL_KEYS, parse_record, result_of
from .renaming import renamed_cards, with_cards_renamed
from .syntax.documents import Document
from .syntax.fields import Fields
from .syntax.nodes import Collection
from .writer import Value, block, inline, move_lines

_COLON = re.compile(r"(?:\s*:)?")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_NEWLINE = re.compile(r"\r\n?|\n")
# Edits at one place are made in this order, so that each new key lands in the mapping that it is meant for.
_VALUE, _NEW_INNER_KEY, _NEW_KEY = range(3)


class _Edit(NamedTuple):
    start: int
    order: int
    end: int
    text: str


class Patcher:
    """Reads `text` once. Every later save only splices new values into it."""

    def __init__(self, text: str, moves: list[str]) -> None:
        self._text, self._moves = text, moves
        self._record = parse_record(Document(text))
        self._proven_places: set[tuple[tuple[int, int], ...]] = set()

    def updated(self, replay: Replay) -> str:
        """The replay's deal is the text's, but for cards that were corrected."""
        changed = {
            key: getattr(replay, name)
            for name, key in DETAIL_KEYS.items()
            if getattr(replay, name) != getattr(self._record, name)
        }
        return self._patched(deal_of(replay.game), replay.game.moves, result_of(replay.game), changed)

    def with_result(self, result: ResultValues) -> str:
        return self._patched(self._record.deal, self._moves, result, {})

    def _patched(
        self, deal: Deal, moves: list[str], result: ResultValues, details: Mapping[str, Value]
    ) -> str:
        edits = [] if moves == self._moves else [self._moves_edit(moves)]
        if names := renamed_cards(self._record.deal, deal):
            edits.append(self._position_edit(names))
        edits += self._result_edits(result)
        edits += (_value_edit(self._record.fields, key, value) for key, value in details.items())
        text = _edited(self._text, edits)
        # An odd layout can defeat an edit, so the first edits at any set of places are read back.
        places = tuple((edit.start, edit.end) for edit in edits)
        if places not in self._proven_places:
            self._check(text, deal, moves, result, details)
            self._proven_places.add(places)
        return text

    def _check(
        self, text: str, deal: Deal, moves: list[str], result: ResultValues, details: Mapping[str, Value]
    ) -> None:
        with suppress(SolitaireError):
            new = parse_record(Document(text))
            counts = {key: details.get(key, getattr(self._record, key)) for key in ("undos", "hints")}
            has_counts = all(getattr(new, key) == count for key, count in counts.items())
            has_moves = moves == self._moves or move_text.read_moves(new.fields, new.deal) == (moves, None)
            if has_counts and has_moves and new.deal == deal and new.claim == result:
                return
        raise StorageError(
            "can't save without disturbing the file's layout: write it as plain 'key: value' lines"
        )

    def _result_edits(self, result: ResultValues) -> Iterator[_Edit]:
        claimed = self._record.fields.nested("result", "")
        if claimed is None or not claimed.entries:
            yield _value_edit(self._record.fields, "result", result)
            return
        for key, value in result.items():
            if self._record.claim.get(key) != value:
                yield _value_edit(claimed, key, value, _NEW_INNER_KEY)

    def _position_edit(self, names: dict[str, str]) -> _Edit:
        fields = self._record.fields
        (old,) = fields.scalars("position")
        if old.style not in ("|", ">"):
            return _value_edit(fields, "position", with_cards_renamed(old.text, names))
        return _Edit(old.start, _VALUE, old.end, with_cards_renamed(self._text[old.start : old.end], names))

    def _moves_edit(self, moves: list[str]) -> _Edit:
        fields = self._record.fields
        newline, indent = _newline(fields), _indent(fields) + "  "
        if not fields.mapping.is_flow:
            written = block(move_lines(moves, self._comments), indent, newline)
        else:
            written = "".join(comment.text + newline + indent for comment in self._comments)
            if "moves" in fields.entries and isinstance(fields.entries["moves"][1], Collection):
                written += '["' + '", "'.join(moves) + '"]' if moves else "[]"
            else:
                written += '"' + " ".join(moves) + '"'
        if "moves" not in fields.entries:
            return _new_key(fields, "moves", written, _NEW_KEY)
        start, end = self._moves_span()
        return _Edit(start, _VALUE, end, f" {written}")

    def _moves_span(self) -> tuple[int, int]:
        fields = self._record.fields
        key, old = fields.entries["moves"]
        start = _end_of(_COLON, self._text, key.end)
        end = max(start, old.end)
        return start, end if fields.mapping.is_flow else _end_of(_REST_OF_LINE, self._text, end)

    @cached_property
    def _comments(self) -> list[move_text.Comment]:
        fields = self._record.fields
        if "moves" not in fields.entries:
            return []
        start, end = self._moves_span()
        if self._text.find("#", start, end) < 0:
            return []
        return list(move_text.comments(fields.scalars("moves"), self._record.deal, self._text, start, end))


def _edited(text: str, edits: list[_Edit]) -> str:
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.order)):
        pieces += [text[done : edit.start], edit.text]
        done = max(done, edit.end)
    return "".join([*pieces, text[done:]])


def _value_edit(fields: Fields, name: str, value: Value, order_if_new: int = _NEW_KEY) -> _Edit:
    written = inline(value, as_json=fields.is_json_like)
    if name not in fields.entries:
        return _new_key(fields, name, written, order_if_new)
    key, old = fields.entries[name]
    if old.start == old.end:
        after_colon = _end_of(_COLON, fields.document.text, key.end)
        return _Edit(after_colon, _VALUE, after_colon, f" {written}")
    return _Edit(old.start, _VALUE, old.end, written)


def _new_key(fields: Fields, name: str, written: str, order: int) -> _Edit:
    text, mapping = fields.document.text, fields.mapping
    line_break = _newline(fields) + _indent(fields)
    if not mapping.is_flow:
        at = _end_of(_REST_OF_LINE, text, mapping.end)
        return _Edit(at, order, at, f"{line_break}{name}: {written}")
    is_one_line = not _NEWLINE.search(text, mapping.start, mapping.items[0].start)
    key = f'"{name}"' if fields.is_json_like else name
    at = mapping.items[-1].end
    comma = " ," if text[at - 1] == ":" else ","
    return _Edit(at, order, at, f"{comma}{' ' if is_one_line else line_break}{key}: {written}")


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
