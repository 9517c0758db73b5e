"""Loading and saving one replay."""

import copy
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice

from solitaire.core.errors import ClaimError, IllegalMoveError, SolitaireError, UnreadableError, UsageError
from solitaire.core.game import Game, deal_of
from solitaire.core.text import counted, shorten

from . import storage
from .errors import SeveralReplaysError, StaleClaimError
from .judgement import judge
from .model import Replay
from .origin import Origin
from .patch import Patcher
from .record import DETAIL_KEYS, parse_record, read_details, read_fields, result_of
from .syntax.documents import Document, split
from .syntax.encoding import BOM, MAX_FILE_BYTES, TOO_LARGE, decode, encode_like, text_chunks
from .writer import render

EMPTY_FILE = "the file is empty: it holds no replay"
MANY_REPLAYS = "the file holds several replays"
StrPath = str | os.PathLike[str]


def load(path: StrPath, *, document: int | None = None) -> Replay:
    """The replay in a file, if it verifies. `document` picks one of several, counted from 1.

    Raises `StorageError` if the file can't be read, `UnreadableError`, `IllegalMoveError` or `ClaimError`
    if the replay is wrong, and `UsageError` if `document` is needed or names no replay.
    """
    return _unless_failed(load_to_watch(path, document=document))


def load_to_watch(path: StrPath, *, document: int | None = None) -> Replay:
    """As `load`, but a bad move or a wrong claim is the replay's `_failure`, and is not raised."""
    name = os.fspath(path)
    if document is None:
        return _only_replay(storage.read_bytes(name), name)
    count = 0
    with storage.reading(name) as stream:
        for count, found in enumerate(split(text_chunks(stream), name), start=1):
            if count == document:
                replay = _judged(found)
                replay._origin = Origin(copy.copy(replay), os.path.abspath(name), found.text)
                return replay
    raise UsageError(f"there is no document {document}: the file holds {counted(count, 'replay')}", file=name)


def save(replay: Replay | Game, path: StrPath) -> None:
    """Write a game atomically, as JSON if the name ends in `.json`.

    A replay from `load` keeps its other keys, and its comments too unless YAML becomes JSON.
    Raises `UsageError` if `load` would refuse the result or the file holds anything but one replay, and
    `StorageError` if it can't be written. The file is then as it was.
    """
    name = os.fspath(path)
    with storage.locked(name):
        _check_holds_at_most_one(name)
        write_replay(replay if isinstance(replay, Replay) else Replay(replay), name)


def _check_holds_at_most_one(name: str) -> None:
    data = storage.read_bytes(name) if os.path.isfile(name) else b""
    try:
        if decode(data).strip(BOM).strip():
            parse_record(_only_document(data, name)[0])
    except SeveralReplaysError:
        raise UsageError(f"{MANY_REPLAYS}, so it is not replaced", file=name) from None
    except UnreadableError as error:
        message = f"the file is not replaced, since it can't be read as one replay: {error.message}"
        raise UsageError(message, file=name, line=error.line, column=error.column) from None


def holds_several(name: str) -> bool:
    if not os.path.isfile(name):
        return False
    with storage.reading(name) as stream, suppress(UnreadableError):
        return len(list(islice(split(text_chunks(stream), name), 2))) > 1
    return False


def read_replay(data: bytes, name: str) -> Replay:
    return _unless_failed(_only_replay(data, name))


def _only_replay(data: bytes, name: str) -> Replay:
    document, before, after = _only_document(data, name)
    replay = _judged(document)
    replay._origin = Origin(copy.copy(replay), os.path.abspath(name), document.text, before, after, data)
    return replay


def write_replay(replay: Replay, name: str) -> bytes:
    """Save a replay whose file is `locked`, and return what was written."""
    with _about(name):
        loadable = _loadable(replay)
        if replay._origin is None:
            data = render(loadable, as_json=name.lower().endswith(".json")).encode()
        else:
            data = replay._origin.updated(loadable, name)
        if len(data) > MAX_FILE_BYTES:
            raise UsageError(f"this replay can't be saved: {TOO_LARGE}")
    storage.replace(name, data)
    return data


def correct_claim(name: str) -> None:
    """Make a file's `result` true. Its moves must be legal."""
    with storage.locked(name), _about(name):
        data = storage.read_bytes(name)
        document, before, after = _only_document(data, name)
        game, status, error = judge(parse_record(document))
        if error and status is None:
            raise error
        text = Patcher(document.text, game.moves).with_result(result_of(game))
        if text != document.text:
            storage.replace(name, encode_like(before + text + after, data))


def _only_document(data: bytes, name: str) -> tuple[Document, str, str]:
    """The file's one replay, and the text before and after it."""
    with _about(name):
        text = decode(data)
        documents = list(islice(split([text], name), 2))
        if not documents:
            raise UnreadableError(EMPTY_FILE, line=1, column=1)
        if len(documents) > 1:
            raise SeveralReplaysError(MANY_REPLAYS)
    only = documents[0]
    return only, text[: only.offset], text[only.offset + len(only.text) :]


def _judged(document: Document) -> Replay:
    record = parse_record(document)
    game, _, failure = judge(record)
    replay = Replay(game, **{name: getattr(record, name) for name in DETAIL_KEYS})
    replay._failure = failure
    return replay


def _unless_failed(replay: Replay) -> Replay:
    error = replay._failure
    if error is None:
        return replay
    if isinstance(error, ClaimError):
        raise StaleClaimError.like(error)
    if isinstance(error, IllegalMoveError) and not error.cause:
        error.message += ". To mend the file, correct that move or delete the moves from there on"
    raise error


def _loadable(replay: Replay) -> Replay:
    """The replay to write, if its details can be read back. The reader itself judges unusual ones."""
    if not isinstance(replay.game, Game):
        raise UsageError(f"only a Game or a Replay of one can be saved, not {shorten(repr(replay.game))}")
    if deal_of(replay.game).shuffles:
        raise UsageError("a sampled game that shuffles as it goes has no seed, so no replay can hold it")
    are_counts_plain = all(
        type(count) is int and 0 <= count < 10**9 for count in (replay.undos, replay.hints, replay.seconds)
    )
    if are_counts_plain and isinstance(replay.player, str | None) and isinstance(replay.source, str | None):
        return replay
    details = {key: getattr(replay, name) or None for name, key in DETAIL_KEYS.items()}
    for key, value in details.items():
        if not isinstance(value, str | int | float | None):
            wanted = "text" if key in ("player", "source") else "a whole number"
            raise UsageError(f"this replay can't be saved: {key} is {wanted}, not {shorten(repr(value))}")
    try:
        *_, undos, hints, seconds = read_details(read_fields(Document(json.dumps(details))))
    except UnreadableError as error:
        raise UsageError(f"this replay can't be saved: {error.message}") from None
    return replace(replay, undos=undos, hints=hints, seconds=seconds)


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except SolitaireError as error:
        error.file = name
        raise
