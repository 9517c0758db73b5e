"""A report on each replay of a file or a stream."""

import os
import unicodedata
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, BinaryIO

from solitaire.core.deal import Deal
from solitaire.core.errors import SolitaireError, UnreadableError
from solitaire.core.game import Game, replayed
from solitaire.core.protocol import Status

from . import storage
from .documents import Document
from .errors import EMPTY_FILE
from .files import StrPath
from .judgement import judge
from .record import parse_record
from .splitting import split


@dataclass(kw_only=True, slots=True)
class Report:
    """The verdict on one replay, which is true only if it is `ok`.

    What could not be worked out is None; only `claimed` is taken on trust. `player` is in Unicode NFC.
    """

    file: str
    document: int = 1
    error: SolitaireError | None = None
    game: str | None = None
    seed: str | None = None
    rules: dict[str, str | int] | None = None
    player: str | None = None
    status: Status | None = None
    score: int | None = None
    move_count: int | None = None
    claimed: dict[str, str | int] | None = None
    assisted: bool = False
    seconds: int = 0
    _deal: Deal | None = field(default=None, init=False, repr=False)
    _moves: str = field(default="", init=False, repr=False)
    _has_undos: bool = field(default=False, init=False, repr=False)
    _first_line: int = field(default=1, init=False, repr=False)

    @property
    def ok(self) -> bool:
        return self.error is None

    def __bool__(self) -> bool:
        return self.ok

    @property
    def claims_score(self) -> bool:
        return "score" in (self.claimed or {})

    @property
    def legal_part(self) -> Game | None:
        """A new game, played as far as the replay's moves are legal. None if it can't be dealt."""
        return replayed(self._deal, self._moves.split()) if self._deal else None

    @property
    def _cards(self) -> bytes | str | None:
        return self._deal.cards if self._deal else None

    def to_dict(self) -> dict[str, Any]:
        """The report as plain data, with the keys of an entry in the `replays` of `verify --json`."""
        return {
            "file": self.file,
            "document": self.document,
            "ok": self.ok,
            "game": self.game,
            "seed": self.seed,
            "rules": copy(self.rules),
            "player": self.player,
            "status": self.status,
            "score": self.score,
            "move_count": self.move_count,
            "claimed": copy(self.claimed),
            "error": self.error.to_dict() if self.error else None,
        }

    def __copy__(self) -> "Report":
        twin = replace(self, error=copy(self.error), rules=copy(self.rules), claimed=copy(self.claimed))
        twin._deal, twin._moves, twin._first_line = self._deal, self._moves, self._first_line
        twin._has_undos = self._has_undos
        return twin


def verify(path: StrPath) -> list[Report]:
    """A report on each replay in a file. Faults are in the reports, not raised."""
    return [check(item) for item in documents_in_file(os.fspath(path))]


def documents_in_file(name: str) -> Iterator[Document | Report]:
    """The file's documents, and a failed report in place of whatever can't be read."""
    try:
        with storage.reading(name) as stream:
            is_empty = True
            for item in documents_in_stream(stream, name):
                is_empty = False
                yield item
            if is_empty:
                raise UnreadableError(EMPTY_FILE, line=1, column=1)
    except SolitaireError as error:
        yield Report(file=name, error=error)


def documents_in_stream(stream: BinaryIO, name: str) -> Iterator[Document | Report]:
    number = 0
    try:
        for document in split(stream, name):
            number = document.number
            yield document
    except SolitaireError as error:
        error.file = name
        yield Report(file=name, document=number + 1, error=error)


def check(document: Document | Report) -> Report:
    if isinstance(document, Report):
        return document
    report = Report(file=document.file or "", document=document.number)
    report._first_line = document.first_line
    try:
        record = parse_record(document)
    except SolitaireError as error:
        report.error = _detached(error)
        return report
    deal = report._deal = record.deal
    report.game, report.seed, report.rules = deal.kind.name, deal.seed, deal.rules
    report.player = record.player and unicodedata.normalize("NFC", record.player)
    report.assisted, report._has_undos = bool(record.undos or record.hints), bool(record.undos)
    report.claimed, report.seconds = record.claim or None, record.seconds
    game, status, failure = judge(record)
    report._moves = " ".join(game.moves)
    if status:
        report.status, report.score, report.move_count = status, game.score, game.move_count
    report.error = failure and _detached(failure)
    return report


def _detached(error: SolitaireError) -> SolitaireError:
    """Without its traceback, a kept report doesn't keep the document alive."""
    error.__context__ = None
    return error.with_traceback(None)
