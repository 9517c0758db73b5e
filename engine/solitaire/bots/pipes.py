"""Sending a line to a process and reading one back, with a time limit on both."""

import os
import queue
import select
import sys
import threading
import time
from collections.abc import Callable
from typing import IO

MAX_LINE_BYTES = 65_536
# A child may hold the pipes open after the process has gone, so a wait looks up this often.
_SECONDS_BETWEEN_LOOKS = 0.05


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
        answer = self._answers.get()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def end_input(self) -> None:
        self._lines.put(None)

    def close(self) -> None:
        self._lines.put(None)

    def _prepare(self) -> None:
        self._lines: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes | Exception] = queue.SimpleQueue()
        self._has_answer = threading.Event()
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self) -> None:
        while line := self._lines.get():
            try:
                self._write(line, wait=lambda: None)
                self._answers.put(self._read_line(wait=lambda: None))
            except (EOFError, OverlongLineError) as error:
                self._answers.put(error)
            self._has_answer.set()
        super().close()


SystemPipes = ThreadedPipes if sys.platform == "win32" else Pipes
