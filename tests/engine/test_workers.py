import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest

START = "import multiprocessing, solitaire\nmultiprocessing.set_start_method({!r}, force=True)\n"
WORK = "print(solitaire.survey('superstition', range(4), jobs=2).summary.deals)\n"
METHODS = [method for method in multiprocessing.get_all_start_methods() if method != "fork"]


def run(script):
    Path("script.py").write_text(script)
    return subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("method", METHODS)
def test_a_script_without_a_guard_is_told_of_it_once(method):
    errors = run(START.format(method) + WORK).stderr
    assert errors.count("Traceback") == 1
    assert "UsageError" in errors and 'if __name__ == "__main__":' in errors.splitlines()[-1]


@pytest.mark.parametrize("method", METHODS)
def test_a_script_with_a_guard_runs(method):
    assert run(f"{START.format(method)}if __name__ == '__main__':\n    {WORK}").stdout == "4\n"


STOPPED_IN_AN_ANSWER = """
import multiprocessing.connection, os, signal, time
from solitaire.workers import ordered_map

def send_half_an_answer(task):
    def send(connection, data):
        os.write(connection.fileno(), data[:8])
        os.kill(os.getppid(), signal.SIGINT)
        time.sleep(100)

    multiprocessing.connection.Connection._send = send

if __name__ == "__main__":
    try:
        list(ordered_map(send_half_an_answer, range(2), jobs=2))
    except KeyboardInterrupt:
        print("stopped")
"""
STOPPED_AT_THE_START = """
import os, signal

def press_ctrl_c():
    os.kill(os.getppid(), signal.SIGINT)
    os.kill(os.getpid(), signal.SIGINT)

if __name__ == "__main__":
    os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT))
    try:
        solitaire.survey("superstition", range(4), jobs=2)
    except KeyboardInterrupt:
        print("stopped")
else:
    press_ctrl_c()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.parametrize("script", [STOPPED_AT_THE_START, STOPPED_IN_AN_ANSWER], ids=["start", "answer"])
def test_ctrl_c_stops_the_work_quietly(script, method):
    done = run(START.format(method) + script)
    assert (done.stdout, done.stderr) == ("stopped\n", "")
