import io
import json
import os
import shlex
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml
from hypothesis import HealthCheck, settings

from solitaire.replay import documents
from solitaire_cli.main import run
from tests.support.vectors import SCALE

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60 * SCALE,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Cli:
    """Runs command lines in this process, and keeps a transcript of them for snapshots."""

    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch
        self.transcript = ""

    def __call__(self, line, *more, stdin="", code=0):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        arguments = [*shlex.split(line), *map(str, more)]
        outcome = Outcome(run(arguments), *self._capsys.readouterr())
        assert outcome.code == code, outcome
        errors = "".join(f"! {text}\n" for text in outcome.err.splitlines())
        ending = f"[exit {code}]\n" if code else ""
        self.transcript += f"$ solitaire {shlex.join(arguments)}\n{outcome.out}{errors}{ending}"
        return outcome


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOLITAIRE_HOME", "library")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for name in ("SOLITAIRE_FILE", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def cli(capsys, monkeypatch):
    monkeypatch.setattr("solitaire.library.game_files.today", lambda: "2026-01-02")
    # The notice about an interpreted search has a test of its own, and would change every snapshot.
    monkeypatch.setattr("solitaire_cli.output._warn_once", lambda: None)
    return Cli(capsys, monkeypatch)


@pytest.fixture(params=["libyaml", "pure Python"])
def either_parser(request, monkeypatch):
    if request.param == "pure Python":
        monkeypatch.setattr(documents, "Loader", yaml.BaseLoader)
