"""Verifying many files, in batches that processes can share."""

import os
import stat
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing

from solitaire.core.errors import StorageError
from solitaire.replay.documents import Document
from solitaire.replay.files import StrPath
from solitaire.replay.verifier import Report, check, documents_in_file, documents_in_stream
from solitaire.workers import ordered_map

STANDARD_INPUT = "-"
# A small file goes to a worker by its name; a stream is cut into documents here.
Item = str | Document | Report
_BATCH_BYTES = 128 * 1024
_BATCH_ITEMS = 200


def verify_all(files: Iterable[StrPath], *, jobs: int | None = 1) -> Generator[Report, None, None]:
    """A report on each replay in the files, in their order and in flat memory. `-` is standard input.

    `jobs` is a number of processes, or None for every core. Faults of replays are in the reports. Raises
    `StorageError` only if a worker is killed.
    """
    with closing(ordered_map(_check_batch, _batches(files), jobs)) as batches:
        for batch in batches:
            yield from batch


def _check_batch(batch: list[Item]) -> list[Report]:
    return [
        check(document)
        for item in batch
        for document in (documents_in_file(item) if isinstance(item, str) else (item,))
    ]


def _batches(files: Iterable[StrPath]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    total = 0
    for path in files:
        for item, size in _items(os.fspath(path)):
            batch.append(item)
            total += size
            if total >= _BATCH_BYTES or len(batch) >= _BATCH_ITEMS:
                yield batch
                batch, total = [], 0
    if batch:
        yield batch


def _items(path: str) -> Iterable[tuple[Item, int]]:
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
