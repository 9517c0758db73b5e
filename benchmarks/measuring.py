"""Timing whole commands."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path

SOLITAIRE = str(Path(sys.executable).parent / "solitaire")


def timed(*command):
    """Wall seconds, and the peak memory of the largest process in MB."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - started, usage.ru_maxrss / 1000


def processor_seconds(command, exit_code=0, stdin=""):
    """Of a command and its workers."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    if subprocess.run(command, input=stdin, text=True, stdout=subprocess.DEVNULL).returncode != exit_code:
        raise SystemExit(f"failed: {command}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
