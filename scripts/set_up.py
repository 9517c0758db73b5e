"""For `make play`: makes the running virtual environment use this clone.

`pip install -e .` would do the same, but it spends twice as long on building as on the dependencies.
"""

import shlex
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

SOURCES = (Path("engine"), Path("cli"))


def main() -> int:
    search_path = Path(sysconfig.get_path("purelib"), "solitaire.pth")
    search_path.write_text("".join(f"{folder.resolve()}\n" for folder in SOURCES))

    command = Path(sys.executable).with_name("solitaire")
    command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m solitaire_cli "$@"\n')
    command.chmod(0o755)

    dependencies = tomllib.loads(Path("pyproject.toml").read_text())["project"]["dependencies"]
    options = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    return subprocess.call([sys.executable, "-m", "pip", "install", *options, *dependencies])


if __name__ == "__main__":
    sys.exit(main())
