"""A process that can be ended together with every process that it started."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

# Windows hands a program its command line as one text.
Arguments = str | list[str]


class ProcessTree:
    """It is out of reach of Ctrl-C, which is the arena's to handle. Raises `OSError` if it can't start."""

    def __init__(self, arguments: Arguments, environment: dict[str, str]) -> None:
        self.root = subprocess.Popen(
            arguments,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=environment,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._kill_all: Callable[[], None] | None = _killer_of(self.root.pid)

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

    def _killer_of(pid: int) -> Callable[[], None]:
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

    def _killer_of(pid: int) -> Callable[[], None]:
        def kill_group() -> None:
            # macOS refuses to signal a group whose processes have all ended.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(pid, signal.SIGKILL)

        return kill_group
