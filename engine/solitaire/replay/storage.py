"""Reading and replacing files so that a kill, a full disk or a second writer loses nothing.

boltons' `atomic_save` would not sync the folder or wait for a busy file on Windows, and filelock would
slow every move and leave a lock file beside the user's games. So filelock is only the second choice.
"""

import codecs
import errno
import json
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import lru_cache
from io import StringIO
from itertools import chain, count
from typing import BinaryIO, Literal, TypeVar

from solitaire.core.errors import SolitaireError, StorageError, UnreadableError

Answer = TypeVar("Answer")
StrPath = str | os.PathLike[str]

REPLAY_SUFFIXES = (".yaml", ".yml", ".json", ".jsonl", ".ndjson")
BLOCK_BYTES = 64 * 1024
MAX_FILE_BYTES = 256 * 1024 * 1024
TOO_LARGE = "a file holds at most 256 MiB"
OUT_OF_MEMORY = (
    "there is not enough memory to read this. Write many replays as JSON lines, which are read one at a time"
)
_STREAM = re.compile(r"/dev/std(?:in|out|err)|/(?:dev|proc/self)/fd/[0-9]+")
_PATIENCE_SECONDS = 3.0
_PAUSE_SECONDS = 0.01


@contextmanager
def about(path: str) -> Iterator[None]:
    """Give the file's name to any error in the block, and a message to running out of memory."""
    try:
        yield
    except MemoryError:
        raise UnreadableError(OUT_OF_MEMORY, file=path) from None
    except SolitaireError as error:
        error.file = path
        raise


@contextmanager
def trying_to(action: str, path: str) -> Iterator[None]:
    """Turn the system's refusal into a `StorageError` that says "can't ACTION"."""
    try:
        yield
    except OSError as cause:
        reason = cause.strerror or str(cause)
        raise StorageError(f"can't {action}: {reason[:1].lower()}{reason[1:]}", file=path) from None


@contextmanager
def reading(path: str) -> Iterator[BinaryIO]:
    """An open file within the size limit. Errors met while it is open are given its name."""
    with (
        about(path),
        trying_to("read it", path),
        _retrying_while_busy(lambda: open(path, "rb"), path) as stream,
    ):
        if os.fstat(stream.fileno()).st_size > MAX_FILE_BYTES:
            raise UnreadableError(TOO_LARGE)
        yield stream


def entry_type(entry: os.DirEntry[str]) -> Literal["folder", "file", "special"]:
    try:
        if entry.is_dir():
            return "folder"
        # Opening a pipe would wait for ever. A broken link counts as a file, so that it is reported.
        return "file" if entry.is_file() or not os.path.exists(entry.path) else "special"
    except OSError:
        return "file"


def read_bytes(path: str) -> bytes:
    with reading(path) as stream:
        return b"".join(byte_blocks(stream))


def byte_blocks(stream: BinaryIO, block_bytes: int = BLOCK_BYTES) -> Iterator[bytes]:
    """Blocks of whole lines. A pipe has no size to check beforehand, so the limit is checked here too."""
    room = MAX_FILE_BYTES
    while block := stream.read(block_bytes):
        if not block.endswith(b"\n"):
            block += stream.readline(room)
        room -= len(block)
        if room < 0:
            raise UnreadableError(TOO_LARGE)
        yield block


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Make other writers of `path` wait. Not re-entrant.

    The lock is on the folder: a save replaces the file itself, and a lock file would be left behind.
    """
    folder = os.path.dirname(os.path.realpath(path))
    with ExitStack() as cleanup:
        # A missing folder is reported by the read or write that follows.
        with suppress(OSError):
            if not _lock_folder(folder, cleanup):
                cleanup.enter_context(_lock_file_for(folder))
        yield


def _lock_folder(folder: str, cleanup: ExitStack) -> bool:
    """False where a folder can't be locked: on Windows, and on some network drives."""
    if sys.platform == "win32":
        return False
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    cleanup.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
    except OSError:
        return False
    return True


def replace(path: str, data: bytes) -> None:
    """Make `data` the file's content, whole or not at all. Call it with the file `locked`."""
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    # A fixed name means that the next save clears away what a killed one left.
    temporary = os.path.join(folder, f".{name[:50]}.saving")
    try:
        with trying_to("save it", path):
            old = _replaceable(path)
            with suppress(FileNotFoundError):
                os.unlink(temporary)
            with open(temporary, "xb") as stream:
                if old:
                    _copy_access(old, temporary)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            _retrying_while_busy(lambda: os.replace(temporary, target), target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
    _sync_folder(folder)


def _replaceable(path: str) -> os.stat_result | None:
    """The facts of the file that a save would replace, if there is one. Raises `OSError` if it may not."""
    if _STREAM.fullmatch(path):
        # Behind it may be a log, whose writer would lose all that it writes after the save.
        raise OSError(errno.EINVAL, "it is a stream, not a regular file")
    try:
        old = os.stat(path)
    except FileNotFoundError:
        if os.path.exists(os.path.realpath(path)):
            # No reader finds missing/../game.yaml, so a save there would replace game.yaml unasked.
            raise
        return None
    if not stat.S_ISREG(old.st_mode):
        raise OSError(
            errno.EINVAL, "it is a folder" if stat.S_ISDIR(old.st_mode) else "it is not a regular file"
        )
    if not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    return old


def _copy_access(old: os.stat_result, path: str) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, old.st_uid, old.st_gid)
    os.chmod(path, stat.S_IMODE(old.st_mode))


def _sync_folder(folder: str) -> None:
    # Some systems can't sync a folder. The file is in place by now, so that is no failed save.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _lock_file_for(folder: str) -> AbstractContextManager[object]:
    """A lock that stands for the folder. Its file is in the temporary folder, so as to litter no other."""
    from hashlib import sha256
    from tempfile import gettempdir

    from filelock import FileLock

    name = sha256(os.fsencode(os.path.normcase(folder))).hexdigest()[:32]
    return FileLock(os.path.join(gettempdir(), f"solitaire-{name}.lock"))


def _retrying_while_busy(action: Callable[[], Answer], path: str) -> Answer:
    """Windows denies access for as long as a reader, a virus scanner or a search index has the file open."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return action()
        except PermissionError:
            if sys.platform != "win32" or os.path.isdir(path) or time.monotonic() > deadline:
                raise
        time.sleep(_PAUSE_SECONDS)


def write_text(path: StrPath, text: str) -> None:
    """Make the text a file's content, in UTF-8, whole or not at all."""
    name = os.fspath(path)
    with locked(name):
        replace(name, text.encode())


def check_writable(path: StrPath) -> None:
    """Raise `StorageError` now if writing this file later would fail. Nothing is changed."""
    name = os.fspath(path)
    folder = os.path.dirname(os.path.realpath(name))
    with trying_to("write it", name):
        _replaceable(name or ".")
        if not os.path.isdir(folder) or name.endswith(("/", os.sep)):
            raise OSError(errno.ENOENT, "its folder does not exist")
        _try_writing_in(folder)


def _try_writing_in(folder: str) -> None:
    from tempfile import TemporaryFile

    TemporaryFile(dir=folder).close()


class ReplayFolder:
    """A folder that collects replays and never loses one that it holds."""

    def __init__(self, path: StrPath) -> None:
        """Make the folder and try it, so that a long run doesn't fail at its first replay."""
        self.path = os.fspath(path)
        with trying_to("create the folder", self.path):
            os.makedirs(self.path, exist_ok=True)
        with trying_to("write to the folder", self.path):
            _try_writing_in(self.path)

    def add(self, prefix: str, deal_name: str, text: str) -> str:
        """Save a replay's text and return its path. A name that another game has taken gets a number."""
        stem, data = os.path.join(self.path, f"{prefix}-{_distinct_word(deal_name)}"), text.encode()
        with locked(stem):
            for number in count(1):
                path = f"{stem}.yaml" if number == 1 else f"{stem}.{number}.yaml"
                if not os.path.lexists(path):
                    replace(path, data)
                if os.path.isfile(path) and read_bytes(path) == data:
                    break
        return path


def file_word(seed: str) -> str:
    """As much of a seed as is safe in a file's name on any system."""
    return re.sub(r"[^A-Za-z0-9]+", "-", seed)[:30].strip("-") or "seed"


def _distinct_word(name: str) -> str:
    from hashlib import sha256

    if re.fullmatch("[a-z0-9]{1,30}", name):
        return name
    return f"{file_word(name)}-{sha256(name.encode()).hexdigest()[:8]}"


# Bytes to text, in whichever encoding an editor or a shell chose

BOM = "\ufeff"


def read_text(path: StrPath) -> str:
    """A file's text, in any encoding that a replay may have. `-` is standard input."""
    name = os.fspath(path)
    with about(name), nullcontext(sys.stdin.buffer) if name == "-" else reading(name) as stream:
        return "".join(text_blocks(stream)).lstrip(BOM)


def input_lines() -> Iterator[str]:
    """The lines of standard input that are left, each as soon as it arrives."""
    return _lines_of(sys.stdin.buffer)


@lru_cache(maxsize=1)
def _lines_of(stream: BinaryIO) -> Iterator[str]:
    """All readers of a stream share this, since only its first bytes tell the encoding."""
    for block in text_blocks(stream, block_bytes=1):
        yield from (line.strip(BOM) for line in StringIO(block, newline=""))


def text_blocks(stream: BinaryIO, block_bytes: int = BLOCK_BYTES) -> Iterator[str]:
    """The stream's text in blocks of whole lines, so that a long stream needs little memory."""
    blocks = byte_blocks(stream, block_bytes)
    first = next(blocks, b"")
    encoding = json.detect_encoding(first)
    blocks = chain([first], blocks)
    return map(_narrow_text, blocks) if encoding.startswith("utf-8") else _wide_text(blocks, encoding)


def _narrow_text(block: bytes) -> str:
    try:
        return block.decode()
    except UnicodeDecodeError:
        from bs4 import UnicodeDammit

    # Each line is judged alone, since a stream may join files that were saved in different encodings.
    encodings = ["utf-8", "windows-1252", "latin-1"]
    lines = (UnicodeDammit(line, user_encodings=encodings) for line in block.splitlines(keepends=True))
    return "".join(line.unicode_markup or "" for line in lines)


def _wide_text(blocks: Iterator[bytes], encoding: str) -> Iterator[str]:
    """In UTF-16 and UTF-32, a block of bytes may end in the middle of a line."""
    unfinished = ""
    try:
        for text in codecs.iterdecode(blocks, encoding):
            lines, newline, unfinished = (unfinished + text).rpartition("\n")
            yield lines + newline
    except UnicodeError:
        raise UnreadableError(f"the file begins as {encoding.upper()} text, but is damaged") from None
    yield unfinished
