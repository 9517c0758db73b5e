"""For `make play`: starts a game at once, and meanwhile compiles the search for the next start.

The compiled modules are put in place only after the game, since a running program can't switch to them.
"""

import os
import signal
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

SOURCES = Path("engine")


def is_compiled() -> bool:
    """Whether each module of the search is compiled from today's sources, and no other build is left."""
    modules = [path for path in SOURCES.rglob("*.py") if path.read_bytes().startswith(b"# cython:")]
    declarations = list(SOURCES.rglob("*.pxd"))
    sources = [*declarations, *(path.with_suffix(".py") for path in declarations)]
    last_edit = max(path.stat().st_mtime for path in sources)
    built = list(SOURCES.rglob("*.so"))
    return len(built) == len(modules) and all(path.stat().st_mtime >= last_edit for path in built)


def play() -> int:
    return subprocess.call([Path(sys.executable).with_name("solitaire"), "play"])


def play_while_compiling(folder: str) -> int:
    build = subprocess.Popen(
        ["nice", sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, "."],
        env=os.environ | {"TMPDIR": folder, "SOLITAIRE_MUST_COMPILE": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        return play()
    finally:
        if build.poll() == 0:
            put_in_place(next(Path(folder).glob("*.whl")))
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(build.pid, signal.SIGKILL)
        build.wait()


def put_in_place(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if name.endswith(".so"):
                os.replace(archive.extract(name, wheel.parent), SOURCES / name)


def main() -> int:
    # The game gets the terminal's signals too, and its end is ours. A kill reaches this process alone.
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda caught, _: sys.exit(128 + caught))
    if is_compiled():
        return play()
    # An outdated module would shadow its source.
    for outdated in SOURCES.rglob("*.so"):
        outdated.unlink()
    with tempfile.TemporaryDirectory(dir=sys.prefix, ignore_cleanup_errors=True) as folder:
        return play_while_compiling(folder)


if __name__ == "__main__":
    sys.exit(main())
