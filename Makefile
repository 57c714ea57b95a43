PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --only-binary=:all: --constraint constraints.txt

.PHONY: demo test lint bench

demo: .venv/installed  ## solve two catalog games and a game file
	$(BIN)/halfstreet solve akq
	$(BIN)/halfstreet solve kuhn
	$(BIN)/halfstreet solve examples/five-cards.toml

test: .venv/installed-dev  ## every test, with the manual's examples and the lab in a real browser
	sh tests/web/browser.sh $(BIN)/python
	$(BIN)/pytest --quiet --numprocesses=auto --maxprocesses=4 --dist=loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev  ## speed against peers; TOPICS=betting runs one part, TOPICS=streets:flop-3bet one row
	$(BIN)/python -m benchmarks $(TOPICS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[dev]"
	touch $@ .venv/installed
