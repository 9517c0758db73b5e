"""Reading and replacing files so that a kill, a full disk or a second writer loses nothing.

boltons' `atomic_save` would not sync the folder or wait for a busy file on Windows, and filelock would
slow every move and leave a lock file beside the user's games. So filelock is only the second choice.
"""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import BinaryIO, TypeVar

from solitaire.core.errors import SolitaireError, UnreadableError, storage_error

from .encoding import MAX_FILE_BYTES, TOO_LARGE
from .errors import OUT_OF_MEMORY

Answer = TypeVar("Answer")

_STREAM = re.compile(r"/dev/std(?:in|out|err)|/(?:dev|proc/self)/fd/[0-9]+")
_PATIENCE_SECONDS = 3.0
_PAUSE_SECONDS = 0.01


@contextmanager
def reading(path: str) -> Iterator[BinaryIO]:
    """An open file within the size limit. Errors met while it is open are given its name."""
    try:
        with _retrying_while_busy(lambda: open(path, "rb"), path) as stream:
            if os.fstat(stream.fileno()).st_size > MAX_FILE_BYTES:
                raise UnreadableError(TOO_LARGE)
            yield stream
    except OSError as cause:
        raise storage_error("read it", path, cause) from None
    except MemoryError:
        raise UnreadableError(OUT_OF_MEMORY, file=path) from None
    except SolitaireError as error:
        error.file = path
        raise


def read_bytes(path: str) -> bytes:
    with reading(path) as stream:
        chunks, size = [], 0
        while chunk := stream.read(1 << 16):
            chunks.append(chunk)
            size += len(chunk)
            if size > MAX_FILE_BYTES:
                raise UnreadableError(TOO_LARGE)
        return b"".join(chunks)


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
        old = replaceable(path)
        with suppress(FileNotFoundError):
            os.unlink(temporary)
        with open(temporary, "xb") as stream:
            if old:
                _copy_access(old, temporary)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _retrying_while_busy(lambda: os.replace(temporary, target), target)
    except BaseException as cause:
        with suppress(OSError):
            os.unlink(temporary)
        if isinstance(cause, OSError):
            raise storage_error("save it", path, cause) from None
        raise
    _sync_folder(folder)


def replaceable(path: str) -> os.stat_result | None:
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
