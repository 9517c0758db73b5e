#!/usr/bin/env bash
# Installs each release in a clone, moves that clone to the last commit, and installs again in every way.
# Arguments name the releases to try, in place of all. Each is compiled four times.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
new=$(git -C "$root" rev-parse HEAD)
# The first four releases have no tags.
# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- 1a0f553 55f35de b3f8ab1 1856509 $(git -C "$root" tag --list 'v*' --no-contains HEAD)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export SOLITAIRE_HOME="$work/library" PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1
# Without optimising, compiling is much quicker.
export CFLAGS=-O0

# `make play` compiles while the game lasts, and the game lasts until its input ends.
make_play() {
    if [ -f scripts/play.py ]; then wait_for_wheel; fi | make play > /dev/null
}

wait_for_wheel() {
    for _ in $(seq 1200); do
        compgen -G '.venv/tmp*/*.whl' > /dev/null && break
        sleep 1
    done
    sleep 10
}

# check COMMAND compiled|interpreted
check() {
    "$1" --version | grep "($2 search)"
    "$1" new klondike --seed 1 --force --file "$work/game.yaml" > /dev/null
    "$1" move d --file "$work/game.yaml" > /dev/null
    "$1" hint --effort 0.01 --file "$work/game.yaml" > /dev/null
    "$1" analyze --max-nodes 1000 "$work/game.yaml" > /dev/null
}

# Besides its own compiled modules, the install must hold just the files that git does.
check_installed_files() {
    diff <(git ls-files engine cli | cut -d/ -f2- | sort) \
        <(cd "$work"/venv/lib/python*/site-packages &&
            find solitaire solitaire_cli -type f ! -name '*.pyc' ! -name '*.abi3.so' | sort)
}

for release in "$@"; do
    cd "$work"
    rm -rf clone venv library
    git clone --quiet --no-checkout "$root" clone
    python3 -m venv venv
    cd clone

    echo "== $release: pip install, and make play"
    git checkout --quiet --detach "$release"
    "$work/venv/bin/pip" install .
    "$work/venv/bin/solitaire" --version | grep '(compiled search)'
    make_play
    git checkout --quiet --detach "$new"

    echo "== from $release: SOLITAIRE_NO_COMPILE=1 pip install"
    SOLITAIRE_NO_COMPILE=1 "$work/venv/bin/pip" install .
    check_installed_files
    check "$work/venv/bin/solitaire" interpreted

    echo "== from $release: pip install"
    "$work/venv/bin/pip" install .
    check_installed_files
    check "$work/venv/bin/solitaire" compiled

    echo "== from $release: make play"
    # A release may leave the search as it was, and then there would be no wheel to wait for.
    touch engine/solitaire/games/klondike/solver/kernel.py
    make_play
    check .venv/bin/solitaire compiled
done
echo "Every upgrade works."
