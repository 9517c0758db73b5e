"""Loading and saving one replay."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from solitaire.core.errors import ClaimError, IllegalMoveError, SolitaireError, UnreadableError, UsageError
from solitaire.core.game import Game
from solitaire.core.text import counted

from . import patch, storage
from .model import Origin, Replay
from .record import read_record, result_of
from .syntax.documents import Document, split
from .syntax.encoding import decode, encode_like, text_chunks
from .writer import render

EMPTY_FILE = "the file is empty: it holds no replay"
MANY_REPLAYS = "the file holds several replays"
StrPath = str | os.PathLike[str]


def load(path: StrPath, *, document: int | None = None) -> Replay:
    """The replay in a file, if it verifies. `document` picks one of several, counted from 1."""
    name = os.fspath(path)
    if document is None:
        return read_replay(storage.read_bytes(name), name)
    count = 0
    with storage.reading(name) as stream:
        for count, found in enumerate(split(text_chunks(stream), name), start=1):
            if count == document:
                return _replay(found, Origin("", found.text, "", b""))
    raise UsageError(f"there is no document {document}: the file holds {counted(count, 'replay')}", file=name)


def save(replay: Replay | Game, path: StrPath) -> None:
    """Write a game atomically. A replay from `load` keeps its comments and other keys."""
    name = os.fspath(path)
    with storage.locked(name):
        if holds_several(name):
            raise UsageError(f"{MANY_REPLAYS}, so it is not replaced", file=name)
        write_replay(replay if isinstance(replay, Replay) else Replay(replay), name)


def holds_several(name: str) -> bool:
    if not os.path.isfile(name):
        return False
    with storage.reading(name) as stream, suppress(UnreadableError):
        return len(list(islice(split(text_chunks(stream), name), 2))) > 1
    return False


def read_replay(data: bytes, name: str) -> Replay:
    return _replay(*_only_document(data, name))


def write_replay(replay: Replay, name: str) -> bytes:
    """Save a replay whose file is `locked`, and return what was written."""
    origin = replay._origin
    with _about(name):
        if origin is None:
            text = render(replay, as_json=name.lower().endswith(".json"))
            data = text.encode()
        else:
            data = _with_text(origin, patch.updated(origin.text, replay))
    storage.replace(name, data)
    return data


def correct_claim(name: str) -> None:
    """Make a file's `result` true. Its moves must be legal."""
    with storage.locked(name), _about(name):
        document, origin = _only_document(storage.read_bytes(name), name)
        text = patch.with_result(document.text, result_of(read_record(document).play()))
        if text != document.text:
            storage.replace(name, _with_text(origin, text))


def _only_document(data: bytes, name: str) -> tuple[Document, Origin]:
    with _about(name):
        text = decode(data)
        documents = list(islice(split([text], name), 2))
        if not documents:
            raise UnreadableError(EMPTY_FILE, line=1, column=1)
        if len(documents) > 1:
            raise UsageError(f"{MANY_REPLAYS}: only verify, scores and commands with --document read it")
    only = documents[0]
    return only, Origin(text[: only.offset], only.text, text[only.offset + len(only.text) :], data)


def _replay(document: Document, origin: Origin) -> Replay:
    try:
        record = read_record(document)
        game = record.play()
        record.check_claim(result_of(game))
    except ClaimError as error:
        error.message += ". If the moves are right, mend it with: solitaire verify --update FILE"
        raise
    except IllegalMoveError as error:
        error.message += ". To mend the file, correct that move or delete the moves from there on"
        raise
    replay = Replay(game, player=record.player, source=record.source, undos=record.undos, hints=record.hints)
    replay._origin = origin
    return replay


def _with_text(origin: Origin, text: str) -> bytes:
    return encode_like(origin.before + text + origin.after, origin.data)


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except SolitaireError as error:
        error.file = name
        raise
