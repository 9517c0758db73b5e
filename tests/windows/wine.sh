#!/usr/bin/env bash
# Runs checks.py with a Windows Python under Wine. Arguments go to pytest.
# Needs wine (Debian: wine and wine64), micromamba, and Python 3.11 or later with pip.
# Downloads are kept in $SOLITAIRE_WINE_DIR. Delete that folder when the dependencies change.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=${SOLITAIRE_WINE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/solitaire-wine}
mkdir -p "$work"
export WINEPREFIX="$work/prefix" WINEDEBUG=-all LC_ALL=C.UTF-8

# Python 3.12 crashes Wine 8.
[ -f "$work/python/python.exe" ] ||
    micromamba create --yes --quiet --prefix "$work/python" --platform win-64 --channel conda-forge python=3.11

if [ ! -d "$work/packages" ]; then
    # pip judges markers such as sys_platform by this system, so they are cut off, and colorama is named.
    python3 - "$root/pyproject.toml" > "$work/requirements.txt" <<'PYTHON'
import sys, tomllib
with open(sys.argv[1], "rb") as file:
    for requirement in tomllib.load(file)["project"]["dependencies"]:
        if not requirement.startswith("pysol-cards"):
            print(requirement.partition(";")[0])
PYTHON
    rm -rf "$work/partial"
    python3 -m pip install --quiet --target "$work/partial" --platform win_amd64 --python-version 3.11 \
        --only-binary=:all: --requirement "$work/requirements.txt" colorama pytest
    # This one has no wheel, but is plain Python.
    python3 -m pip install --quiet --target "$work/partial" --no-deps pysol-cards
    mv "$work/partial" "$work/packages"
fi

[ -d "$WINEPREFIX" ] || wineboot --init
# Wine shows the whole file system as drive Z.
export PYTHONPATH="Z:$root/engine;Z:$root/cli;Z:$work/packages" PYTHONPYCACHEPREFIX="Z:$work/bytecode"
export WINEPATH="Z:$work/python/Library/bin"
wine --version
cd "$root"
# Python under Wine can write to a pipe, but not to a file of this system.
wine "$work/python/python.exe" -m pytest --noconftest -p no:cacheprovider tests/windows/checks.py "$@" 2>&1 | cat
