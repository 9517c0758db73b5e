"""Changing a few values in a replay that a person or another program wrote, and leaving all else as it is.

New values are spliced in at the places that the parser reports. Loading and dumping the file with ruamel.yaml
would lose comments: those inside [] or {}, before `---` and after `...`. It would also indent and wrap the
rest anew, and turn JSON into YAML.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from yaml import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode

from solitaire.core.cards import CARD_PATTERN, NAMES, read_card
from solitaire.core.deal import Deal
from solitaire.core.errors import SolitaireError, StorageError
from solitaire.core.game import Game
from solitaire.core.protocol import ResultValues
from solitaire.core.text import COMMENT

from .documents import Document, Fields, end, start
from .moves import comments, read_moves
from .record import RESULT_EXAMPLE, Record, is_hand_written, lowest_format, parse_record, result_of
from .writer import Value, adjustment_values, block, inline, inline_node, move_lines

_CARD = f"(?i:{CARD_PATTERN})"
# Group 1 is a word made of cards alone, so the "as" of "waste" is no ace. Comments are passed over, and so
# is ##, which is a face-down card.
_WORD_OF_CARDS = rf"##+|{COMMENT.pattern}|(?<![A-Za-z])((?:{_CARD}[\ufe0e\ufe0f]?)+)(?![A-Za-z])"
_VALUE, _NEW_RESULT_KEY, _NEW_KEY = range(3)


class _Edit(NamedTuple):
    start: int
    end: int
    text: str
    # Among edits at one place: a value comes first, then new keys of the result, then those of the replay.
    order: int = _VALUE


def edited(old: Record, game: Game, details: Mapping[str, Value]) -> str:
    """The record's text with this game's moves and result, and with new values for the keys in `details`.

    The game has the record's deal, but for corrected cards.
    """
    # An odd layout can defeat an edit, so the new text has to prove that it says what was meant.
    with suppress(SolitaireError):
        is_adjusted = old.adjustments_in_order != game.adjustments
        text = _edited(_with_adjustments(old, game) if is_adjusted else old, game, details)
        if _says(parse_record(Document(text)), old, game, details):
            return text
    raise StorageError(
        "can't save without disturbing the file's layout: write it as plain 'key: value' lines"
    )


def _edited(old: Record, game: Game, details: Mapping[str, Value]) -> str:
    edits = []
    if names := renamed_cards(old.deal, game.deal):
        edits.append(_position_edit(old.fields, names))
    if read_moves(old.fields, old.deal)[0] != game.moves:
        edits.append(_moves_edit(old, game.moves))
    edits += _result_edits(old, result_of(game))
    edits += (_value_edit(old.fields, key, value) for key, value in details.items())
    return _spliced(old.fields.document.text, edits)


def hand_written_values(fields: Fields, *, as_json: bool) -> dict[str, str]:
    """Each key that is left to the user, with its value on one line."""
    entries = (entry for name, entry in fields.entries.items() if is_hand_written(name))
    return {key.value: inline_node(value, as_json=as_json) for key, value in entries}


def renamed_cards(old: Deal, new: Deal) -> dict[str, str] | None:
    """Each corrected card's new name, or None if the two deals differ in more than that."""
    if old == new:
        return {}
    if old.position is None or new.position is None or old._replace(position=new.position) != new:
        return None
    if re.split(_CARD, old.position) != re.split(_CARD, new.position):
        return None
    pairs = zip(re.findall(_CARD, old.position), re.findall(_CARD, new.position), strict=True)
    return {before: after for before, after in pairs if before != after}


def _says(new: Record, old: Record, game: Game, details: Mapping[str, Value]) -> bool:
    """Whether `new` has the game, the details, and all that was written by hand in `old`."""
    return (
        new.deal == game.deal
        and read_moves(new.fields, new.deal) == (game.moves, None)
        and new.adjustments_in_order == game.adjustments
        and new.claim == result_of(game)
        and (new.undos, new.hints) == (details.get("undos", old.undos), details.get("hints", old.hints))
        and hand_written_values(new.fields, as_json=True) == hand_written_values(old.fields, as_json=True)
    )


def _spliced(text: str, edits: list[_Edit]) -> str:
    parts, done = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.order)):
        parts += [text[done : edit.start], edit.text]
        done = max(done, edit.end)
    return "".join([*parts, text[done:]])


def _position_edit(fields: Fields, names: dict[str, str]) -> _Edit:
    def rename_card(card: re.Match[str]) -> str:
        return names.get(NAMES[read_card(card[0])], card[0])

    def rename_word(word: re.Match[str]) -> str:
        return re.sub(_CARD, rename_card, word[1]) if word[1] else word[0]

    (position,) = fields.scalars("position")
    if not _is_block(position):
        return _value_edit(fields, "position", re.sub(_WORD_OF_CARDS, rename_word, position.value))
    first, last = start(position), _end_of_value(position, fields)
    return _Edit(first, last, re.sub(_WORD_OF_CARDS, rename_word, fields.document.text[first:last]))


def _moves_edit(old: Record, moves: list[str]) -> _Edit:
    fields = old.fields
    newline, indent = _newline(fields), _indent(fields) + "  "
    is_flow = fields.mapping.flow_style
    if "moves" not in fields.entries:
        written = f'"{" ".join(moves)}"' if is_flow else block(move_lines(moves), indent, newline)
        return _new_key(fields, "moves", written, _NEW_KEY)
    key, value = fields.entries["moves"]
    first = _after_colon(key, fields)
    last = max(first, _end_of_value(value, fields))
    if not is_flow:
        last = _end_of_line(last, fields)
    kept = list(comments(fields, old.deal, first, last))
    if not is_flow:
        return _Edit(first, last, " " + block(move_lines(moves, kept), indent, newline))
    # Inside {} there are no blocks, so the comments go before the moves.
    comment_lines = "".join(comment.text + newline + indent for comment in kept)
    if isinstance(value, SequenceNode):
        written = "[" + ", ".join(f'"{move}"' for move in moves) + "]"
    else:
        written = f'"{" ".join(moves)}"'
    return _Edit(first, last, f" {comment_lines}{written}")


def _with_adjustments(old: Record, game: Game) -> Record:
    """The record with this game's adjustments, and with the lowest format that then holds it.

    This is a step of its own, since a new key may have to go where a removed one ended.
    """
    fields = old.fields
    edits = list(_adjustment_edits(old, game))
    if fields.node("format"):
        edits.append(_value_edit(fields, "format", lowest_format(game.deal, game.adjustments)[0]))
    return parse_record(Document(_spliced(fields.document.text, edits)))


def _adjustment_edits(old: Record, game: Game) -> Iterator[_Edit]:
    fields, wanted = old.fields, game.adjustments
    if not wanted:
        # Even an empty list would shut out the verifiers of earlier formats.
        spans = [(start(key), _end_of_value(value, fields)) for key, value in fields.entries.values()]
        yield from _removals(fields.mapping, spans, {list(fields.entries).index("adjustments")}, fields)
    elif wanted == [one for one in old.adjustments_in_order if one.after <= wanted[-1].after]:
        spans = [(start(item), _end_of_value(item, fields)) for item in fields.items("adjustments")]
        dropped = {index for index, one in enumerate(old.adjustments) if one.after > wanted[-1].after}
        yield from _removals(fields.entries["adjustments"][1], spans, dropped, fields)
    else:
        yield _value_edit(fields, "adjustments", adjustment_values(game))


def _removals(
    parent: Node, spans: list[tuple[int, int]], dropped: set[int], fields: Fields
) -> Iterator[_Edit]:
    """Remove some entries of a list or a mapping, but not all. `spans` has where each begins and ends."""
    text = fields.document.text
    first_kept = next(index for index in range(len(spans)) if index not in dropped)
    for index in dropped:
        first, last = spans[index]
        if index < first_kept:
            yield _Edit(first, spans[index + 1][0], "")
        elif isinstance(parent, CollectionNode) and parent.flow_style:
            gap = text[spans[index - 1][1] : first]
            without_comma = re.sub(r"(#.*)|,", r"\1", gap)
            yield _Edit(spans[index - 1][1], last, without_comma if "#" in gap else "")
        else:
            # Whole lines go, from an item's dash on.
            first = text.rindex("-", 0, first) if isinstance(parent, SequenceNode) else first
            before = spans[index - 1][1]
            line_start = max(text.rfind("\n", before, first), text.rfind("\r", before, first)) + 1
            line_end = _end_of_line(last, fields)
            yield _Edit(line_start, line_end + (2 if text.startswith("\r\n", line_end) else 1), "")


def _result_edits(old: Record, result: ResultValues) -> Iterator[_Edit]:
    claimed = old.fields.nested("result", RESULT_EXAMPLE)
    if claimed is None or not claimed.entries:
        yield _value_edit(old.fields, "result", result)
        return
    for key, value in result.items():
        if old.claim.get(key) != value:
            yield _value_edit(claimed, key, value, _NEW_RESULT_KEY)


def _value_edit(fields: Fields, name: str, value: Value, order_if_new: int = _NEW_KEY) -> _Edit:
    written = inline(value, as_json=fields.is_json_like)
    if name not in fields.entries:
        return _new_key(fields, name, written, order_if_new)
    key, old = fields.entries[name]
    if start(old) == end(old) or (isinstance(old, CollectionNode) and not old.flow_style):
        # The old value is empty, or begins on a later line.
        first = _after_colon(key, fields)
        return _Edit(first, max(first, _end_of_value(old, fields)), f" {written}")
    return _Edit(start(old), _end_of_value(old, fields), written)


def _new_key(fields: Fields, name: str, written: str, order: int) -> _Edit:
    text, mapping = fields.document.text, fields.mapping
    line_break = _newline(fields) + _indent(fields)
    if not mapping.flow_style:
        at = _end_of_line(_end_of_value(_value_to_follow(fields), fields), fields)
        return _Edit(at, at, f"{line_break}{name}: {written}", order)
    is_one_line = not re.search(r"[\r\n]", text[start(mapping) : start(mapping.value[0][0])])
    key = f'"{name}"' if fields.is_json_like else name
    at = end(mapping.value[-1][1])
    comma = " ," if text[at - 1] == ":" else ","
    return _Edit(at, at, f"{comma}{' ' if is_one_line else line_break}{key}: {written}", order)


def _value_to_follow(fields: Fields) -> Node:
    """The value after which new keys go. A line after a user's `|` block could change that block's text."""
    values = [value for _, value in fields.entries.values()]
    safe_values = [
        value
        for name, (_, value) in fields.entries.items()
        if not (is_hand_written(name) and _is_block(_last_part(value)))
    ]
    return (safe_values or values)[-1]


def _is_block(node: Node) -> bool:
    return isinstance(node, ScalarNode) and node.style in ("|", ">")


def _last_part(node: Node) -> Node:
    """The scalar, or the [] or {}, with which a value ends."""
    while isinstance(node, MappingNode | SequenceNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
    return node


def _end_of_value(node: Node, fields: Fields) -> int:
    """Where the value's last word ends. The parser's own mark includes the lines that follow it."""
    last = _last_part(node)
    return start(last) + len(fields.document.text[start(last) : end(last)].rstrip())


def _after_colon(key: Node, fields: Fields) -> int:
    colon = re.compile(r"\s*:").match(fields.document.text, end(key))
    return colon.end() if colon else end(key)


def _end_of_line(index: int, fields: Fields) -> int:
    line_break = re.compile(r"[\r\n]").search(fields.document.text, index)
    return line_break.start() if line_break else len(fields.document.text)


def _newline(fields: Fields) -> str:
    found = re.search(r"\r\n?|\n", fields.document.text)
    return found[0] if found else "\n"


def _indent(fields: Fields) -> str:
    """What stands before the mapping's keys. The dash of a list counts as a space."""
    first_key = fields.mapping.value[0][0]
    before = fields.document.text[: start(first_key)]
    line = before[max(before.rfind("\n"), before.rfind("\r")) + 1 :]
    return line[: len(line) - len(line.lstrip())] if fields.mapping.flow_style else " " * len(line)
