"""A bot's process: exchanging lines with it under a time limit, and ending it with all that it started.

asyncio's subprocesses would replace only the pipes, at a cost of a third of the referee's speed. Their `wait`
also goes on for as long as any child of the bot holds a pipe open. psutil could list the processes, but it
does not install on Android's Termux.
"""

import os
import queue
import re
import secrets
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

# Windows hands a program its command line as one text.
Arguments = str | list[str]
MAX_LINE_BYTES = 65_536
# A child may hold the pipes open after the process has gone, so a wait checks on the process this often.
_SECONDS_BETWEEN_LOOKS = 0.05
# Descendants inherit this variable, so they can be found even after they have left the bot's session.
_MARK = "ARENA_BOT_ID"


class BotProcess:
    """It is out of reach of Ctrl-C, which is the arena's to handle. Raises `OSError` if it can't start."""

    def __init__(self, arguments: Arguments, environment: dict[str, str]) -> None:
        mark = secrets.token_hex(8)
        self._root = subprocess.Popen(
            arguments,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=environment | {_MARK: mark},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._kill_all: Callable[[], None] | None = _killer_of(self._root.pid, mark)
        assert self._root.stdin and self._root.stdout
        self.pipes = SystemPipes(self._root.stdin, self._root.stdout, lambda: self._root.poll() is not None)

    def exit_code(self, patience: float) -> int | None:
        """None if the first process is still running after so many seconds."""
        try:
            return self._root.wait(patience)
        except subprocess.TimeoutExpired:
            return None

    def kill(self) -> None:
        # Only once, because the system may give the same number to another process.
        if self._kill_all:
            self._kill_all()
            self._kill_all = None
        self._root.kill()
        self._root.wait()


# Exchanging lines


class OverlongLineError(Exception):
    pass


class Pipes:
    """Waits with `poll`, which is the fastest way. It owns the two unbuffered streams."""

    def __init__(self, to_process: IO[bytes], from_process: IO[bytes], has_gone: Callable[[], bool]) -> None:
        self._input, self._output, self._has_gone = to_process, from_process, has_gone
        self._unread = b""
        self._prepare()

    def exchange(self, line: bytes, seconds: float) -> bytes:
        """Raises `TimeoutError`, `OverlongLineError`, or `EOFError` if the process has gone."""
        deadline = time.monotonic() + seconds

        def wait_for(pipe: "select.poll") -> None:
            self._wait_until(lambda seconds: bool(pipe.poll(1000 * seconds)), deadline)

        self._write(line, lambda: wait_for(self._writable))
        return self._read_line(lambda: wait_for(self._readable))

    def end_input(self) -> None:
        self._input.close()

    def close(self) -> None:
        self._input.close()
        self._output.close()

    def _prepare(self) -> None:
        os.set_blocking(self._input.fileno(), False)
        self._writable, self._readable = select.poll(), select.poll()
        self._writable.register(self._input, select.POLLOUT)
        self._readable.register(self._output, select.POLLIN)

    def _wait_until(self, is_ready_within: Callable[[float], bool], deadline: float) -> None:
        while not is_ready_within(min(max(deadline - time.monotonic(), 0), _SECONDS_BETWEEN_LOOKS)):
            if self._has_gone():
                # It may have answered just before it went.
                if is_ready_within(_SECONDS_BETWEEN_LOOKS):
                    return
                raise EOFError
            if time.monotonic() >= deadline:
                raise TimeoutError

    def _write(self, data: bytes, wait: Callable[[], None]) -> None:
        while data:
            try:
                data = data[os.write(self._input.fileno(), data) :]
            except BlockingIOError:
                wait()
            except OSError:
                # The process no longer reads, but it may have answered before it went.
                return

    def _read_line(self, wait: Callable[[], None]) -> bytes:
        while b"\n" not in self._unread and len(self._unread) <= MAX_LINE_BYTES:
            wait()
            chunk = os.read(self._output.fileno(), MAX_LINE_BYTES)
            if not chunk:
                raise EOFError
            self._unread += chunk
        line, _, self._unread = self._unread.partition(b"\n")
        if len(line) > MAX_LINE_BYTES:
            raise OverlongLineError
        return line


class ThreadedPipes(Pipes):
    """For Windows, where a pipe can't be polled. A thread does the waiting, and closes the streams."""

    def exchange(self, line: bytes, seconds: float) -> bytes:
        self._has_answer.clear()
        self._lines.put(line)
        self._wait_until(self._has_answer.wait, time.monotonic() + seconds)
        if isinstance(self._answer, Exception):
            raise self._answer
        return self._answer

    def end_input(self) -> None:
        self._lines.put(None)

    def close(self) -> None:
        self._lines.put(None)

    def _prepare(self) -> None:
        self._lines: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answer: bytes | Exception = b""
        self._has_answer = threading.Event()
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self) -> None:
        while line := self._lines.get():
            try:
                self._write(line, wait=lambda: None)
                self._answer = self._read_line(wait=lambda: None)
            except (EOFError, OverlongLineError) as error:
                self._answer = error
            self._has_answer.set()
        super().close()


SystemPipes = ThreadedPipes if sys.platform == "win32" else Pipes


# Ending every descendant

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _PROCESS_SET_QUOTA_AND_TERMINATE = 0x0101
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    def _killer_of(pid: int, mark: str) -> Callable[[], None]:
        """A job object holds the process and whatever it starts from now on."""
        job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        process = wintypes.HANDLE(_kernel.OpenProcess(_PROCESS_SET_QUOTA_AND_TERMINATE, False, pid))
        _kernel.AssignProcessToJobObject(job, process)
        _kernel.CloseHandle(process)

        def kill_job() -> None:
            _kernel.TerminateJobObject(job, 1)
            _kernel.CloseHandle(job)

        return kill_job

else:
    _HAS_PROC = os.path.exists("/proc/self/stat")

    class _Listed(NamedTuple):
        pid: int
        parent: int
        environment: bytes

    def _killer_of(pid: int, mark: str) -> Callable[[], None]:
        def kill_descendants() -> None:
            killed: set[int] = set()
            # A descendant may start another just before it dies, so search until nothing new is found.
            while found := _descendants(pid, mark) - killed:
                for descendant in found:
                    with suppress(OSError):
                        os.kill(descendant, signal.SIGKILL)
                killed |= found
            # The group dies even where processes can't be listed.
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)

        return kill_descendants

    def _descendants(session: int, mark: str) -> set[int]:
        """A wrapper such as `timeout` leaves the process group, and a daemon leaves the session too."""
        processes = _listed_in_proc() if _HAS_PROC else _listed_by_ps()
        variable = f"{_MARK}={mark}".encode()
        found = set()
        for process in processes:
            with suppress(OSError):
                if variable in process.environment or os.getsid(process.pid) == session:
                    found.add(process.pid)
        while children := {process.pid for process in processes if process.parent in found} - found:
            found |= children
        return found

    def _listed_in_proc() -> list[_Listed]:
        """Only processes younger than this one, since no other can descend from a bot."""
        _, our_start = _parent_and_start(Path("/proc/self"))
        processes = []
        for name in filter(str.isdigit, os.listdir("/proc")):
            folder = Path("/proc", name)
            # A process may end meanwhile, and another user's environment can't be read.
            with suppress(OSError):
                parent, start = _parent_and_start(folder)
                if start >= our_start:
                    environment = b""
                    with suppress(OSError):
                        environment = (folder / "environ").read_bytes()
                    processes.append(_Listed(int(name), parent, environment))
        return processes

    def _parent_and_start(folder: Path) -> tuple[int, int]:
        after_name = (folder / "stat").read_bytes().rpartition(b")")[2].split()
        return int(after_name[1]), int(after_name[19])

    def _listed_by_ps() -> list[_Listed]:
        """For macOS and the BSDs. The option `e` adds each environment to its command."""
        command = ["ps", "axeww", "-o", "pid=", "-o", "ppid=", "-o", "command="]
        try:
            listing = subprocess.run(command, capture_output=True)
        except OSError:
            return []
        rows = re.findall(rb"(?m)^ *(\d+) +(\d+) (.*)", listing.stdout)
        return [_Listed(int(pid), int(parent), command) for pid, parent, command in rows]
