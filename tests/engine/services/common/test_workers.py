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
