"""From files to a report on each of their replays: `verify_all` shares out the work, and `check` does it."""

import os
import stat
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from copy import copy, deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, BinaryIO

from solitaire.core.deal import Deal
from solitaire.core.errors import SolitaireError, StorageError, UnreadableError
from solitaire.core.game import Adjustment, Game, replayed
from solitaire.core.protocol import ResultValues, Status, plain_rules
from solitaire.core.text import comparable_name
from solitaire.workers import ordered_map

from . import storage
from .documents import Document
from .judgement import judge
from .model import EMPTY_FILE
from .record import parse_record
from .splitting import split
from .storage import StrPath

STANDARD_INPUT = "-"
_BATCH_BYTES = 128 * 1024
_BATCH_ITEMS = 200


@dataclass(kw_only=True, slots=True)
class Report:
    """The verdict on one replay, which is true only if it is `ok`.

    What could not be worked out is None. `score` includes the adjustments, whose gains add up to `unchecked`,
    and `card_score` has none. `player` is in Unicode NFC.
    The fields from `deal` on are for the rest of this package, and no part of the public API.
    """

    file: str
    document: int = 1
    error: SolitaireError | None = None
    game: str | None = None
    seed: str | None = None
    rules: dict[str, Any] | None = None
    player: str | None = None
    status: Status | None = None
    score: int | None = None
    card_score: int | None = None
    unchecked: int | None = None
    move_count: int | None = None
    claimed: dict[str, str | int] | None = None
    assisted: bool = False
    seconds: int = 0
    deal: Deal | None = field(default=None, repr=False)
    # The legal moves, with spaces between. A list would take far more memory.
    moves_text: str = field(default="", repr=False)
    adjustments: tuple[Adjustment, ...] = field(default=(), repr=False)
    has_undos: bool = field(default=False, repr=False)
    first_line: int = field(default=1, repr=False)

    @property
    def ok(self) -> bool:
        return self.error is None

    def __bool__(self) -> bool:
        return self.ok

    @property
    def claims_score(self) -> bool:
        return "score" in (self.claimed or {})

    @property
    def true_result(self) -> ResultValues | None:
        """What a whole claim would say. None unless all the moves are legal."""
        if self.status is None or self.score is None or self.move_count is None:
            return None
        return {"status": self.status, "score": self.score, "moves": self.move_count}

    @property
    def legal_part(self) -> Game | None:
        """A new game, played as far as the replay's moves are legal. None if it can't be dealt."""
        return replayed(self.deal, self.moves_text.split(), self.adjustments) if self.deal else None

    def to_dict(self) -> dict[str, Any]:
        """The report as plain data, with the keys of an entry in the `replays` of `verify --json`."""
        return {
            "file": self.file,
            "document": self.document,
            "ok": self.ok,
            "game": self.game,
            "seed": self.seed,
            "rules": None if self.rules is None else plain_rules(self.rules),
            "player": self.player,
            "status": self.status,
            "score": self.score,
            "card_score": self.card_score,
            "unchecked": self.unchecked,
            "move_count": self.move_count,
            "claimed": copy(self.claimed),
            "error": self.error.to_dict() if self.error else None,
        }

    def __copy__(self) -> "Report":
        return replace(self, error=copy(self.error), rules=deepcopy(self.rules), claimed=copy(self.claimed))


# A small file goes to a worker by its name. A large one is cut into documents first, and so is a stream.
_Item = str | Document | Report


def verify_all(files: Iterable[StrPath], *, jobs: int | None = 1) -> Generator[Report, None, None]:
    """A report on each replay in the files, in their order and in flat memory. `-` is standard input.

    `jobs` is a number of processes, or None for every core. Faults are in the reports, not raised.
    """
    with closing(ordered_map(_check_batch, _batches(files), jobs)) as batches:
        for batch in batches:
            yield from batch


def check(document: Document | Report) -> Report:
    """A report stands for a document that could not be read, and is passed on."""
    if isinstance(document, Report):
        return document
    report = Report(file=document.file or "", document=document.number, first_line=document.first_line)
    try:
        record = parse_record(document)
    except SolitaireError as error:
        report.error = _detached(error)
        return report
    deal = report.deal = record.deal
    report.game, report.seed, report.rules = deal.kind.name, deal.seed, plain_rules(deal.rules)
    report.player = comparable_name(record.player)
    report.assisted, report.has_undos = bool(record.undos or record.hints), bool(record.undos)
    report.claimed, report.seconds = record.claim or None, record.seconds
    game, status, failure = judge(record)
    report.moves_text, report.unchecked = " ".join(game.moves), 0
    if record.adjustments:
        report.adjustments = tuple(game.adjustments)
        report.unchecked = sum(max(0, adjustment.points) for adjustment in record.adjustments)
    if status:
        report.status, report.score, report.move_count = status, game.score, game.move_count
        report.card_score = game.card_score
    report.error = failure and _detached(failure)
    return report


def _detached(error: SolitaireError) -> SolitaireError:
    """Without its traceback, a kept report doesn't keep the document alive."""
    error.__context__ = None
    return error.with_traceback(None)


def _check_batch(batch: list[_Item]) -> list[Report]:
    reports: list[Report] = []
    for item in batch:
        reports += map(check, documents_in_file(item) if isinstance(item, str) else [item])
    return reports


def _batches(files: Iterable[StrPath]) -> Iterator[list[_Item]]:
    batch: list[_Item] = []
    total = 0
    for path in files:
        for item, size in _items_with_sizes(os.fspath(path)):
            batch.append(item)
            total += size
            if total >= _BATCH_BYTES or len(batch) >= _BATCH_ITEMS:
                yield batch
                batch, total = [], 0
    if batch:
        yield batch


def _items_with_sizes(path: str) -> Iterable[tuple[_Item, int]]:
    if path == STANDARD_INPUT:
        documents = documents_in_stream(sys.stdin.buffer, path)
    else:
        try:
            facts = os.stat(path)
        except OSError:
            return [(path, 0)]
        if stat.S_ISDIR(facts.st_mode):
            return [(Report(file=path, error=StorageError("can't list this folder", file=path)), 0)]
        if stat.S_ISREG(facts.st_mode) and facts.st_size < _BATCH_BYTES:
            return [(path, facts.st_size)]
        documents = documents_in_file(path)
    return ((item, len(item.text) if isinstance(item, Document) else 0) for item in documents)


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
        yield Report(file=name, document=number + 1, error=error)
