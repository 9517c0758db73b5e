import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

import solitaire
from scripts import play
from solitaire.games.klondike.solver.kernel import IS_COMPILED
from tests.support.vectors import ROOT

KERNEL = "solitaire/games/klondike/solver/kernel"
OLD_KERNEL = f"{KERNEL}.cpython-311-x86_64-linux-gnu.so"


@pytest.fixture
def used_clone():
    """The sources, among all that the builds of an earlier release leave behind."""
    clone = Path("source")
    for folder in ("engine", "cli"):
        shutil.copytree(ROOT / folder, clone / folder, ignore=shutil.ignore_patterns("*.so", "__pycache__"))
    for name in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / name, clone)
    platform = sysconfig.get_platform()
    for folder in (
        "engine",
        "build/lib",
        f"build/lib.{platform}-{sys.implementation.cache_tag}",
        f"build/bdist.{platform}/wheel",
    ):
        (clone / folder / KERNEL).parent.mkdir(parents=True, exist_ok=True)
        (clone / folder / OLD_KERNEL).write_text("outdated")
        (clone / folder / f"{KERNEL}.c").write_text("outdated")
    (clone / "solitaire_replays.egg-info").mkdir()
    (clone / "solitaire_replays.egg-info/SOURCES.txt").write_text(f"engine/{KERNEL}.c\n")
    return clone


def build_uncompiled(clone, hook):
    code = f"from setuptools import build_meta; build_meta.{hook}('..')"
    environment = os.environ | {"SOLITAIRE_NO_COMPILE": "1"}
    subprocess.run([sys.executable, "-c", code], cwd=clone, env=environment, check=True, capture_output=True)


def test_no_file_of_an_earlier_build_gets_into_a_wheel(used_clone):
    build_uncompiled(used_clone, "build_wheel")
    with zipfile.ZipFile(next(Path().glob("*-py3-none-any.whl"))) as wheel:
        kernels = {name for name in wheel.namelist() if name.startswith(KERNEL)}
    assert kernels == {f"{KERNEL}.py", f"{KERNEL}.pxd"}


def test_an_editable_install_removes_the_modules_of_an_earlier_build(used_clone):
    build_uncompiled(used_clone, "build_editable")
    assert not list((used_clone / "engine").rglob("*.so"))


def test_make_play_trusts_only_a_whole_fresh_build(tmp_path, monkeypatch):
    monkeypatch.setattr(play, "SOURCES", tmp_path)
    for name in ("one.py", "one.pxd", "two.py", "two.pxd", "one.abi3.so"):
        Path(name).write_text("# cython:")
    assert not play.is_compiled()
    Path("two.abi3.so").touch()
    assert play.is_compiled()
    Path("one.cpython-311-darwin.so").touch()
    assert not play.is_compiled()
    Path("one.cpython-311-darwin.so").unlink()
    os.utime("two.abi3.so", (0, 0))
    assert not play.is_compiled()


def test_the_search_is_compiled_where_a_compiler_exists(cli):
    has_compiler = shutil.which(os.environ.get("CC", "cc")) and os.environ.get("CC") != "false"
    has_headers = os.path.exists(os.path.join(sysconfig.get_path("include"), "Python.h"))
    assert IS_COMPILED or not (has_compiler and has_headers)
    assert cli("--version").out.endswith(f"({'compiled' if IS_COMPILED else 'interpreted'} search)\n")


def test_without_a_compiler_it_installs_and_gives_the_same_answers(cli, used_clone):
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        "site",
        used_clone.resolve(),
    ]
    subprocess.run(install, env=os.environ | {"CC": "false"}, check=True, capture_output=True)
    assert not [path for path in Path("site").rglob("*") if path.suffix in (".so", ".c")]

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
