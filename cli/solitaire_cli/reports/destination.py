"""Where a report, such as JUnit XML or CSV, is written: a file, a device or one of our own streams."""

import os
import re
from collections.abc import Iterable
from typing import Any

import solitaire
from solitaire import SolitaireError, UsageError
from solitaire.replay.storage import REPLAY_SUFFIXES, check_writable, trying_to, write_text

from .. import output
from ..options import is_same_file

_STANDARD_INPUT, _STANDARD_OUTPUT, _STANDARD_ERROR = 0, 1, 2
# A larger file is taken for an earlier report without being read.
_LARGEST_LIKELY_REPLAY = 1 << 20


class Destination:
    """It is checked when it is made, so that a long run doesn't end in a failed write or a lost input."""

    def __init__(self, option: str, path: str, *, inputs: Iterable[str] = (), as_json: bool = False) -> None:
        self.path = path
        # If so, the text for people belongs on standard error, so that the report can be piped.
        self.takes_standard_output = path == "-"
        if self.takes_standard_output and as_json:
            raise UsageError(f"{option} - and --json can't both have standard output")
        self._stream = _STANDARD_OUTPUT if self.takes_standard_output else _stream_at(path)
        self.replaces_file = self._stream is None and os.path.isfile(path)
        if self._stream not in (_STANDARD_OUTPUT, _STANDARD_ERROR):
            _check_nothing_is_lost(option, path, inputs)
        if self._stream is None:
            check_writable(path)

    def write(self, text: str) -> None:
        if self._stream is None:
            write_text(self.path, text)
        elif self._stream == _STANDARD_OUTPUT:
            output.write(text)
        else:
            is_ours_to_close = self._stream == self.path
            with (
                trying_to("write it", self.path),
                open(self._stream, "wb", closefd=is_ours_to_close) as stream,
            ):
                stream.write(text.encode())


def show_beside_csv(
    csv_file: Destination | None,
    csv_text: str,
    data: dict[str, Any],
    text: str,
    as_json: bool,
    failure: SolitaireError | None,
) -> None:
    """`output.show_result`, after writing the CSV if it is wanted and there is any."""
    if csv_file and csv_text:
        try:
            csv_file.write(csv_text)
        except SolitaireError as error:
            if failure:
                output.report_error(failure, as_json=False)
            failure = error
    if csv_file and csv_file.takes_standard_output:
        output.note(text)
        if failure:
            raise failure
    else:
        output.show_result(data, text, as_json, failure)


def _stream_at(path: str) -> int | str | None:
    """The descriptor or the device that the path leads to, or None for an ordinary file.

    A descriptor is written to as it is, since opening its path again would erase a log.
    """
    for descriptor, name in ((_STANDARD_OUTPUT, "/dev/stdout"), (_STANDARD_ERROR, "/dev/stderr")):
        if path == name or _is_behind(descriptor, path):
            return descriptor
    if number := re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,9})", path):
        return int(number[1])
    is_device = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return path if is_device else None


def _is_behind(descriptor: int, path: str) -> bool:
    try:
        facts = os.stat(path)
        # Windows gives every device and pipe the number 0.
        return facts.st_ino != 0 and os.path.samestat(facts, os.fstat(descriptor))
    except OSError:
        return False


def _check_nothing_is_lost(option: str, path: str, inputs: Iterable[str]) -> None:
    is_file = os.path.isfile(path)
    is_input = (
        _is_behind(_STANDARD_INPUT, path) if one == "-" else is_same_file(path, one) for one in inputs
    )
    if is_file and any(is_input):
        raise UsageError(f"{option} names a file that this command reads, and would erase it", file=path)
    if path.lower().endswith(REPLAY_SUFFIXES) or (is_file and _holds_a_replay(path)):
        raise UsageError(
            f"{option} takes the name of the file to write, and this looks like a replay", file=path
        )


def _holds_a_replay(path: str) -> bool:
    is_small = os.path.getsize(path) <= _LARGEST_LIKELY_REPLAY
    return is_small and any(report.game for report in solitaire.verify(path))
