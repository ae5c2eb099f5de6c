# The tests need CatBoost, and so the Python in .python-version. The rest runs on later ones too.
PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: quickstart test docs fuzz
# Or each of the tests' many processes would compile what it imports anew.
unexport PYTHONDONTWRITEBYTECODE

quickstart: $(VENV)/.installed
	$(BIN)/gerograph run
	@echo
	@echo "To go on: source $(BIN)/activate, then gerograph --help"

test: $(VENV)/.installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n 2 --dist loadgroup

docs: $(VENV)/.installed
	$(BIN)/python -m gerograph.cli.page > docs/commands.md
	$(BIN)/python -m gerograph.graph_schema.page > docs/schema.md

# Another SEED tries other cases: make fuzz SEED=100000
fuzz: $(VENV)/.installed-for-tests
	$(BIN)/python tests/fuzz.py 300 $(SEED)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14) and "gerograph needs Python 3.14 or later: make PYTHON=python3.14 ...")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.installed-for-tests: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[test]'
	@touch $@
