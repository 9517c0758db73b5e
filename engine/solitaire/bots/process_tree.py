"""A process that can be ended together with every process that it started."""

import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

# Windows hands a program its command line as one text.
Arguments = str | list[str]
# Descendants inherit this variable, which tells them even after they have lost their parent and session.
_MARK = "ARENA_BOT_ID"


class ProcessTree:
    """It is out of reach of Ctrl-C, which is the arena's to handle. Raises `OSError` if it can't start."""

    def __init__(self, arguments: Arguments, environment: dict[str, str]) -> None:
        mark = secrets.token_hex(8)
        self.root = subprocess.Popen(
            arguments,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=environment | {_MARK: mark},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._kill_all: Callable[[], None] | None = _killer_of(self.root.pid, mark)

    def has_exited(self) -> bool:
        return self.root.poll() is not None

    def exit_code(self, patience: float) -> int | None:
        """None if the first process is still running after so many seconds."""
        try:
            return self.root.wait(patience)
        except subprocess.TimeoutExpired:
            return None

    def kill(self) -> None:
        # Only once, because the system may give the same number to another process.
        if self._kill_all:
            self._kill_all()
            self._kill_all = None
        self.root.kill()
        self.root.wait()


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
    import psutil

    # The times at which processes began are coarse.
    _SECONDS_OF_SLACK = 5

    def _killer_of(pid: int, mark: str) -> Callable[[], None]:
        started = time.time() - _SECONDS_OF_SLACK

        def kill_descendants() -> None:
            try:
                with suppress(Exception):
                    _kill_each_descendant(pid, mark, started)
            finally:
                # macOS refuses to signal a group whose processes have all ended.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(pid, signal.SIGKILL)

        return kill_descendants

    def _kill_each_descendant(session: int, mark: str, started: float) -> None:
        killed: set[psutil.Process] = set()
        # One of them may start another before its own end, so the search goes on until it finds none.
        while found := _descendants(session, mark, started) - killed:
            for process in found:
                with suppress(psutil.Error):
                    process.kill()
            killed |= found

    def _descendants(session: int, mark: str, started: float) -> set[psutil.Process]:
        """A wrapper such as `timeout` leaves the process group, and a daemon leaves the session too."""
        found: set[psutil.Process] = set()
        for process in psutil.process_iter():
            # psutil raises more than its own errors: on macOS, SystemError for another's environment.
            with suppress(Exception):
                if process not in found and (
                    os.getsid(process.pid) == session
                    or (process.create_time() >= started and process.environ().get(_MARK) == mark)
                ):
                    found.add(process)
                    found.update(process.children(recursive=True))
        return found
