PYTHON ?= python3
INSTALL = -m pip install --quiet --disable-pip-version-check
# Every compiled module is in this folder.
SOLVER = engine/solitaire/games/klondike/solver
BUILT = $(SOLVER)/*.c $(SOLVER)/*.so $(SOLVER)/*/*.c $(SOLVER)/*/*.so
COMPILED_SOURCES := $(shell grep -rlE 'import cython|cimport|cdef' $(SOLVER) --include='*.py' --include='*.pxd')

.PHONY: play test clean

play: .venv/installed
	@.venv/bin/solitaire play

test: .venv-test/installed
	.venv-test/bin/ruff check .
	.venv-test/bin/ruff format --check .
	.venv-test/bin/mypy
	.venv-test/bin/lint-imports --no-cache --no-logo
	.venv-test/bin/pytest -q -rs -n auto
	.venv-test/bin/solitaire verify replays/

.venv/installed: TARGET = .
.venv-test/installed: TARGET = '.[dev]'

# A compiled module that is older than its source would shadow it, so an edit installs again.
.venv/installed .venv-test/installed: pyproject.toml $(COMPILED_SOURCES)
	@echo "Setting up $(@D) and compiling the search, which takes about a minute..."
	@rm -f $(BUILT)
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python $(INSTALL) -e $(TARGET)
	@$(@D)/bin/python -m compileall -q engine cli
	@touch $@

clean:
	rm -rf .venv .venv-test build $(BUILT)
