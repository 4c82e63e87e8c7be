# Each target sets up what it needs in .venv, with Python 3.15 and pip.
PYTHON ?= python3.15
BIN := .venv/bin

.PHONY: demo test lint docs bench

demo: .venv/has-core
	$(BIN)/python examples/demo.py $(ARGS)

test: .venv/has-test
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python .ci/private_imports.py

docs: .venv/has-docs .venv/has-plot
	$(BIN)/python docs/write_catalogue.py
	$(BIN)/sphinx-build --quiet --fail-on-warning docs docs/_build

bench: .venv/has-bench
	$(if $(TEXTS),,$(error Name files with one text a line: make bench TEXTS=tweets.txt))
	$(BIN)/python benchmarks/speed/union.py $(TEXTS) $(ARGS)
	$(BIN)/python benchmarks/speed/transformers_and_tools.py $(TEXTS)

.venv/has-core: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/has-%: .venv/has-core
	$(BIN)/python -m pip install --quiet -e ".[$*]"
	touch $@
