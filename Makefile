PYTHON ?= python3
BIN := .venv/bin
FOLDERS := events projections core replays tools

.PHONY: demo test slow-tests lint docs bench wheel screenshots

demo: .venv/.run
	$(BIN)/fourheroes demo

# The tests start hundreds of processes, each of which would compile the source anew where Python keeps no bytecode.
test: .venv/.dev
	$(BIN)/python -m compileall -q $(FOLDERS)
	$(BIN)/pytest -q -n auto --dist worksteal --sample

slow-tests: .venv/.dev
	$(BIN)/pytest -q -n auto --dist worksteal -m slow

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p fourheroes -p fourheroes_pig -m fourheroes_tictactoe -m fourheroes_kuhn -m fourheroes_connect4 -m fourheroes_cheat \
		-m fourheroes_tictactoe_encoding -m fourheroes_kuhn_encoding -m train -m agent \
		-m vampire -m grenadier -m pierce -m thorn_monk -m siphon

docs: .venv/.dev
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env docs build/docs

bench: .venv/.dev
	$(BIN)/python -m compileall -q $(FOLDERS)
	$(BIN)/python -m tests.benchmarks $(ONLY)

wheel: .venv/.dev
	rm -rf build/lib build/bdist.* dist
	$(BIN)/python -m build --wheel

screenshots: .venv/.dev
	$(BIN)/python docs/screenshots.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

.venv/.dev: pyproject.toml $(wildcard examples/*/pyproject.toml) | $(BIN)/python
	$(BIN)/pip install -q -e '.[dev]' -e examples/pig -e examples/tictactoe -e examples/kuhn -e examples/connect4 -e examples/cheat
	mkdir -p .venv/tree/fourheroes
	for folder in $(FOLDERS); do ln -sfn ../../../$$folder .venv/tree/fourheroes/$$folder; done
	touch $@ .venv/.run
