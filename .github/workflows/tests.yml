name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux-and-macos:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-latest, python: '3.11'}
          - {os: ubuntu-latest, python: '3.14'}
          - {os: macos-latest, python: '3.14'}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      SOLITAIRE_MUST_COMPILE: '1'
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: make test PYTHON=python

  # The tests of the prompt and of signals need a Unix terminal, so Windows has checks of its own.
  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    env:
      SOLITAIRE_MUST_COMPILE: '1'
      PYTHONUTF8: '1'
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: '3.14'
      - run: python -m pip install -e ".[dev]"
      - run: python -m pytest -q -n auto tests/engine/core tests/engine/games tests/engine/test_vectors.py
      - run: python -m pytest -q tests/windows/checks.py
        env:
          PYTHONUTF8: '0'
      - run: solitaire verify replays
