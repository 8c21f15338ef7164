# Everything is installed into .venv. Needs only Python 3.11 or later; choose one with PYTHON=.
PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: demo install test lint format docs

demo: install
	$(BIN)/graphkit demo

install: .venv/.installed

test: .venv/.installed-test
	$(BIN)/pytest

# The page's scripts and styles are checked by Biome, which needs Node.js.
lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIOME) ci --error-on-warnings

format: .venv/.installed-dev
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	$(BIOME) check --write

docs: install
	$(BIN)/python docs/generate.py
	$(BIN)/python docs/examples.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@ .venv/.installed
