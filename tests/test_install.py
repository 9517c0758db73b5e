import os
import shutil
import subprocess
import sys
import sysconfig

import solitaire
from solitaire.games.klondike.solver.kernel import IS_COMPILED
from tests.support.vectors import ROOT


def test_the_search_is_compiled_where_a_compiler_exists(cli):
    has_compiler = shutil.which(os.environ.get("CC", "cc")) and os.environ.get("CC") != "false"
    has_headers = os.path.exists(os.path.join(sysconfig.get_path("include"), "Python.h"))
    assert IS_COMPILED or not (has_compiler and has_headers)
    assert cli("--version").out.endswith(f"({'compiled' if IS_COMPILED else 'interpreted'} search)\n")


def test_without_a_compiler_it_installs_and_gives_the_same_answers(cli):
    for folder in ("engine", "cli"):
        shutil.copytree(
            ROOT / folder, f"source/{folder}", ignore=shutil.ignore_patterns("*.so", "*.c", "*.egg-info")
        )
    for name in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / name, "source")
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        "site",
        "./source",
    ]
    subprocess.run(install, env=os.environ | {"CC": "false"}, check=True, capture_output=True)

    def interpreted(line):
        command = [sys.executable, "site/bin/solitaire", *line.split()]
        return subprocess.run(
            command, env=os.environ | {"PYTHONPATH": "site"}, check=True, capture_output=True, text=True
        )

    assert "interpreted search" in interpreted("--version").stdout
    for seed, rules in [(11, {"stock": "waste"}), (2, {})]:
        game = solitaire.deal("klondike", seed, **rules)
        game.apply("d" * 8)
        solitaire.save(game, "g.yaml")
        for line in (
            "solve -f g.yaml --max-nodes 20000",
            "solve -f g.yaml --goal moves --effort 0.005 --max-nodes 15000",
            "hint -f g.yaml --effort 0.01",
        ):
            slow = interpreted(line)
            assert slow.stdout == cli(line).out
            assert slow.stderr.count("slower") == 1
