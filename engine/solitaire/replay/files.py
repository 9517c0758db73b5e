"""Loading and saving one replay, and deciding which files may be replaced without asking."""

import copy
import os
import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from solitaire.core.errors import ClaimError, IllegalMoveError, UnreadableError, UsageError
from solitaire.core.game import Game, require_game
from solitaire.core.protocol import GameKind, RuleOption, RuleValues
from solitaire.core.text import counted, listed, quote, shorten

from . import model, storage
from .documents import Document, Fields, is_json, whole_number
from .editing import edited, hand_written_values, renamed_cards
from .judgement import judge
from .model import MANY_REPLAYS, Origin, Replay, SeveralReplaysError, WouldReplaceError
from .record import DETAIL_KEYS, Record, is_hand_written, parse_record, rules_in
from .splitting import only_document, split
from .storage import BOM, MAX_FILE_BYTES, TOO_LARGE, StrPath, about, text_blocks
from .writer import Form, form_for, render

_NO_VALID_REPLAY = "the file holds something that is no valid replay"


def load(path: StrPath, *, document: int | None = None) -> Replay:
    """The replay in a file, if it verifies. `document` picks one of several, counted from 1."""
    return _unless_failed(load_to_watch(path, document=document))


def load_to_watch(path: StrPath, *, document: int | None = None) -> Replay:
    """As `load`, but a bad move or a wrong claim is not raised: see `failure_of`."""
    name = os.fspath(path)
    if document is None:
        return _replay_in(*only_document(storage.read_bytes(name), name), name)
    count = 0
    with storage.reading(name) as stream:
        for count, found in enumerate(split(stream, name), start=1):
            if count == document:
                return _replay_in(found._replace(offset=0), found.text, name)
    raise UsageError(f"there is no document {document}: the file holds {counted(count, 'replay')}", file=name)


def read_replay(data: bytes, name: str) -> Replay:
    """As `load`, for a file that has been read already."""
    return _unless_failed(_replay_in(*only_document(data, name), name))


def rules_in_file(path: StrPath) -> tuple[GameKind, RuleValues]:
    """The game and all the rules of a replay, which need not verify, or of a file that has only `rules`."""
    name = os.fspath(path)
    with storage.reading(name) as stream:
        first = None
        for document in split(stream, name):
            found = rules_in(document)
            first = first or found
            if found != first:
                message = "this has other rules than the file's first replay: give just one"
                raise document.unreadable(message, 0)
        if first is None:
            raise UnreadableError(model.EMPTY_FILE)
    return first


def rule_or_file(option: RuleOption, text: str) -> str:
    """What was typed for a rule. Where a table is allowed, a file's name stands for that file's rule."""
    if not option.read_table or text.strip().lower() in option.words or text.startswith("{"):
        return text
    path = os.path.expanduser(text)
    if not os.path.exists(path):
        offered = listed([*option.words, "a file"])
        raise UsageError(f"{option.name} is {offered}, not {quote(text)}: there is no such file")
    kind, rules = rules_in_file(path)
    if option.name not in rules:
        raise UsageError(f"{kind.title} has no rule {quote(option.name)} to take", file=text)
    return str(rules[option.name])


def holds_several(name: str) -> bool:
    if not os.path.isfile(name):
        return False
    with storage.reading(name) as stream, suppress(UnreadableError):
        return len(list(islice(split(stream, name), 2))) > 1
    return False


def save(replay: Replay | Game, path: StrPath) -> None:
    """Write a game atomically: as JSON if the name ends in `.json`, and on one line if in `.jsonl`.

    A replay from `load` keeps its other keys, and its comments too unless YAML becomes JSON.
    A file that holds anything but one replay is not replaced, and a save that fails changes nothing.
    """
    name = os.fspath(path)
    with storage.locked(name):
        _check_holds_at_most_one(name)
        write_replay(replay if isinstance(replay, Replay) else Replay(replay), name)


def write_replay(replay: Replay, name: str) -> bytes:
    """Save a replay whose file is `locked`, and return what was written."""
    with about(name):
        loadable = _loadable(replay)
        if origin := model.origin_of(replay):
            data = _updated_text(origin, loadable, name).encode()
        else:
            data = render(loadable, form_for(name) or "yaml").encode()
        if len(data) > MAX_FILE_BYTES:
            raise UsageError(f"this replay can't be saved: {TOO_LARGE}")
    storage.replace(name, data)
    return data


def correct_claim(name: str) -> None:
    """Make a file's `result` true. Its moves must be legal."""
    with storage.locked(name), about(name):
        document, file_text = only_document(storage.read_bytes(name), name)
        record = parse_record(document)
        game, status, error = judge(record)
        if error and status is None:
            raise error
        text = edited(record, game, {})
        if text != document.text:
            storage.replace(name, document.replaced_in(file_text, text).encode())


def _replay_in(document: Document, file_text: str, name: str) -> Replay:
    record = parse_record(document)
    game, _, failure = judge(record)
    replay = Replay(game, **{attribute: getattr(record, attribute) for attribute in DETAIL_KEYS})
    model.set_origin(replay, Origin(copy.copy(replay), os.path.abspath(name), file_text, document, failure))
    return replay


def _unless_failed(replay: Replay) -> Replay:
    error = model.failure_of(replay)
    if error is None:
        return replay
    if isinstance(error, ClaimError):
        stale = model.StaleClaimError(error.message)
        vars(stale).update(vars(error))
        raise stale
    if isinstance(error, IllegalMoveError) and not error.cause:
        error.message += ". To mend the file, correct that move or delete the moves from there on"
    raise error


def _updated_text(origin: Origin, replay: Replay, name: str) -> str:
    """The text to save, now that the replay that was read from `origin` has become `replay`."""
    old_form, is_same_file = _form_of(origin), os.path.abspath(name) == origin.path
    form = form_for(name) or old_form
    is_ours = origin.file_text == render(origin.as_read, old_form)
    is_same_deal = renamed_cards(origin.as_read.game.deal, replay.game.deal) is not None
    if is_ours or not is_same_deal:
        return render(replay, old_form if is_same_file and form != "json-lines" else form)
    record = parse_record(origin.document)
    # Whatever its name says, a file that was written by hand keeps its form, and so its comments.
    keeps_form = is_same_file or form == old_form or (old_form, form) == ("json-lines", "json")
    if not keeps_form:
        return render(replay, form, other_keys=hand_written_values(record.fields, as_json=form != "yaml"))
    changed = {
        key: getattr(replay, attribute)
        for attribute, key in DETAIL_KEYS.items()
        if getattr(replay, attribute) != getattr(record, attribute)
    }
    text = origin.document.replaced_in(origin.file_text, edited(record, replay.game, changed))
    return text if is_same_file or text.endswith(("\n", "\r")) else text + "\n"


def _form_of(origin: Origin) -> Form:
    text, before = origin.document.text, origin.file_text[: origin.document.offset]
    if not is_json(text):
        return "yaml"
    return "json-lines" if len(text.strip().splitlines()) == 1 and not before.strip() else "json"


def _loadable(replay: Replay) -> Replay:
    """The replay to write. Raises `UsageError` for one that could not be read back."""
    require_game(replay.game)
    if replay.game.deal.shuffles:
        raise UsageError("a sampled game that shuffles as it goes has no seed, so no replay can hold it")
    for name, text in (("player", replay.player), ("source", replay.source)):
        if not isinstance(text, str | int | float | None):
            raise UsageError(f"this replay can't be saved: {name} is text, not {shorten(repr(text))}")
        if re.search("[\ud800-\udfff]", str(text)):
            raise UsageError(f"this replay can't be saved: its {name} is not valid Unicode text")
    seconds = replay.seconds // 1 if isinstance(replay.seconds, float) else replay.seconds
    undos, hints = _count("undos", replay.undos), _count("hints", replay.hints)
    return replace(replay, undos=undos, hints=hints, seconds=_count("seconds", seconds))


def _count(name: str, value: object) -> int:
    count = whole_number(str(value or 0))
    if count is None or count < 0:
        wanted = "a whole number from 0 up"
        raise UsageError(f"this replay can't be saved: {name} is {wanted}, not {shorten(repr(value))}")
    return count


def _check_holds_at_most_one(path: str) -> None:
    """Raise `UsageError` unless the file is missing, is empty, or can be read as exactly one replay."""
    try:
        _held_in(path)
    except SeveralReplaysError:
        raise UsageError(f"{MANY_REPLAYS}, so it is not replaced", file=path) from None
    except UnreadableError as error:
        message = f"the file is not replaced, since it can't be read as one replay: {error.message}"
        raise UsageError(message, file=path, line=error.line, column=error.column) from None


def check_replaceable(path: StrPath) -> None:
    """Raise `WouldReplaceError` if replacing the file would lose anything."""
    name = os.fspath(path)
    if reason := _reason_to_keep(name):
        raise WouldReplaceError(reason, file=name)


def _held_in(path: str) -> tuple[Record, str] | None:
    """The file's one replay, and its whole text. None for a missing or blank file."""
    if not os.path.isfile(path):
        return None
    with storage.reading(path) as stream:
        if not any(block.strip(BOM).strip() for block in text_blocks(stream)):
            return None
    document, file_text = only_document(storage.read_bytes(path), path)
    return parse_record(document), file_text


def _reason_to_keep(path: str) -> str | None:
    """None for a missing or empty file, and for a seeded replay with no moves and nothing written by hand."""
    try:
        held = _held_in(path)
    except SeveralReplaysError:
        return MANY_REPLAYS
    except UnreadableError:
        return _NO_VALID_REPLAY
    if held is None:
        return None
    record, file_text = held
    game, _, failure = judge(record)
    if failure:
        return _NO_VALID_REPLAY
    if game.seed is None or game.move_count:
        return "the file holds a game"
    written = _written_by_hand(record.fields, file_text)
    return f"the file holds text that was written by hand ({', '.join(written)})" if written else None


def _written_by_hand(fields: Fields, text: str) -> list[str]:
    # Only a replay that has no seed is given a `source` by this program.
    written = [
        key for key in fields.entries if (is_hand_written(key) or key == "source") and fields.node(key)
    ]
    for name in ("rules", "result"):
        if inner := fields.nested(name, ""):
            written += filter(is_hand_written, inner.entries)
    values = (fields.text(key) or "" for key in ("seed", "player"))
    has_comments = text.count("#") > sum(value.count("#") for value in values)
    if has_comments and not written:
        return ["comments"]
    return [shorten(key, 20) for key in written[:3]]
