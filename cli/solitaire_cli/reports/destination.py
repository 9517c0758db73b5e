"""Where a report, such as JUnit XML or CSV, is written: a file, a device or one of our own streams."""

import os
import re
import sys
from collections.abc import Iterable
from typing import TextIO

import solitaire
from solitaire import Replay, StorageError, UsageError
from solitaire.pictures.drawing import svg
from solitaire.pictures.page import check_replaceable, html
from solitaire.replay.plain_files import REPLAY_SUFFIXES, check_writable, write_text

from .. import output
from ..output import announce_look, warn_if_slow
from ..progress_bars import ProgressBar

_STANDARD_STREAM = "-"
_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/([0-9]+)")
# A larger file is taken for an earlier report without being read.
_LARGEST_LIKELY_REPLAY = 1 << 20


class Destination:
    """It is checked when it is made, so that a long run doesn't end in a failed write or a lost input."""

    def __init__(self, option: str, path: str, *, inputs: Iterable[str] = (), as_json: bool = False) -> None:
        self._option, self._path = option, path
        if path == _STANDARD_STREAM:
            if as_json:
                raise UsageError(f"{option} - and --json can't both have standard output")
            return
        if self._own_stream() is None:
            self._check_nothing_is_lost(inputs)
            if not self._is_device():
                check_writable(path)

    @property
    def takes_standard_output(self) -> bool:
        """If so, the text for people belongs on standard error, so that the report can be piped."""
        return self._path == _STANDARD_STREAM

    @property
    def replaces_file(self) -> bool:
        """Whether writing takes the place of a file that is there, as it doesn't on a stream or a device."""
        is_stream = self.takes_standard_output or self._own_stream() is not None
        return not is_stream and not self._is_device() and os.path.isfile(self._path)

    def write(self, text: str) -> None:
        stream = sys.stdout if self.takes_standard_output else self._own_stream()
        if stream is sys.stdout:
            output.say(text, end="")
        elif stream is not None:
            output.note(text, end="")
        elif self._is_device():
            self._write_through(text)
        else:
            write_text(self._path, text)

    def _own_stream(self) -> TextIO | None:
        """Standard output or error, if the path leads there. Opening it again would erase a log."""
        for stream in (sys.stdout, sys.stderr):
            if _is_behind(stream, self._path):
                return stream
        return {"/dev/stdout": sys.stdout, "/dev/stderr": sys.stderr}.get(self._path)

    def _is_device(self) -> bool:
        is_special = os.path.exists(self._path) and not (
            os.path.isfile(self._path) or os.path.isdir(self._path)
        )
        return is_special or bool(_DESCRIPTOR.fullmatch(self._path))

    def _write_through(self, text: str) -> None:
        descriptor = _DESCRIPTOR.fullmatch(self._path)
        try:
            target = os.dup(int(descriptor[1])) if descriptor else os.open(self._path, os.O_WRONLY)
            with open(target, "wb") as device:
                device.write(text.encode())
        except OSError as cause:
            reason = (cause.strerror or str(cause)).lower()
            raise StorageError(f"can't write it: {reason}", file=self._path) from None

    def _check_nothing_is_lost(self, inputs: Iterable[str]) -> None:
        path = self._path
        is_file = os.path.isfile(path)
        if is_file and any(_is_same_file(path, other) for other in inputs):
            raise UsageError(
                f"{self._option} names a file that this command reads, and would erase it", file=path
            )
        if path.lower().endswith(REPLAY_SUFFIXES) or (is_file and _holds_a_replay(path)):
            raise UsageError(
                f"{self._option} takes the name of the file to write, and this looks like a replay",
                file=path,
            )


def _is_same_file(path: str, input_path: str) -> bool:
    if input_path == _STANDARD_STREAM:
        return _is_behind(sys.stdin, path)
    return os.path.exists(input_path) and os.path.samefile(path, input_path)


def _is_behind(stream: TextIO, path: str) -> bool:
    try:
        facts = os.stat(path)
        # Windows gives every device and pipe the number 0.
        return facts.st_ino != 0 and os.path.samestat(facts, os.fstat(stream.fileno()))
    except (OSError, ValueError):
        return False


def _holds_a_replay(path: str) -> bool:
    is_small = os.path.getsize(path) <= _LARGEST_LIKELY_REPLAY
    return is_small and any(report.game for report in solitaire.verify(path))


class PictureFiles:
    """`paths` holds the file to write for "svg", for "html" or for both. They are checked at once."""

    def __init__(self, paths: dict[str, str], replay_path: str, *, as_json: bool, force: bool) -> None:
        if len({os.path.realpath(path) for path in paths.values()}) < len(paths):
            raise UsageError("--svg and --html can't write to the same place")
        self._paths = paths
        self._destinations = {
            form: Destination(f"--{form}", path, inputs=[replay_path], as_json=as_json)
            for form, path in paths.items()
        }
        for form, destination in self._destinations.items():
            if destination.replaces_file and not force:
                check_replaceable(paths[form])

    def write(self, replay: Replay, *, at: int | None, show_hidden: bool, review: bool) -> None:
        """Everything is drawn first, so a refusal leaves no file behind."""
        texts = {}
        if "svg" in self._paths:
            texts["svg"] = svg(replay.game, at=at, show_hidden=show_hidden)
        if "html" in self._paths:
            if review:
                warn_if_slow(replay.game.name)
            with ProgressBar("steps", None, is_wanted=review) as progress:
                texts["html"] = html(replay, review=review, progress=progress.advance)
            # Every page has a button for the hidden cards.
            announce_look(replay.game)
        for form, text in texts.items():
            self._destinations[form].write(text)

    def announce(self) -> None:
        """This goes to standard error, since the picture itself may have gone to standard output."""
        if files := [output.path_text(path) for path in self._paths.values() if path != "-"]:
            output.note(f"Wrote {' and '.join(files)}.")
