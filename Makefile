PYTHON ?= python3
DECLARATIONS := $(shell find engine -name '*.pxd')
COMPILED_SOURCES := $(DECLARATIONS) $(DECLARATIONS:.pxd=.py)

.PHONY: play test clean

play: .venv/installed
	@.venv/bin/python scripts/play.py

test: .venv-test/installed
	.venv-test/bin/ruff check .
	.venv-test/bin/ruff format --check .
	.venv-test/bin/mypy
	.venv-test/bin/lint-imports --no-cache --no-logo
	.venv-test/bin/pytest -q -rs -n auto
	.venv-test/bin/solitaire verify replays/

.venv/installed: pyproject.toml scripts/set_up.py
	@echo "Setting up .venv, which takes a few seconds..."
	@$(PYTHON) -m venv .venv
	@.venv/bin/python scripts/set_up.py
	@touch $@

# A compiled module that is older than its source would shadow it, so an edit installs again.
.venv-test/installed: pyproject.toml setup.py $(COMPILED_SOURCES)
	@echo "Setting up .venv-test and compiling the search, which takes about a minute..."
	$(PYTHON) -m venv .venv-test
	.venv-test/bin/python -m pip install --quiet --disable-pip-version-check -e '.[dev]'
	@.venv-test/bin/python -m compileall -q engine cli
	@touch $@

clean:
	rm -rf .venv .venv-test build
	find engine -name '*.so' -delete
