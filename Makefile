# Each target sets up what it needs, once. Set-up never touches standard input or output,
# which belong to the game.
PYTHON ?= python3
BIN := .venv/bin
CATALOGUE := notation/locale/ru/LC_MESSAGES/scorpion.po
BUILT_FROM := pyproject.toml setup.py $(wildcard scorpion_cli/solver/packed/*.py) $(CATALOGUE)
export PIP_DISABLE_PIP_VERSION_CHECK := 1

.PHONY: play test lint bench picture reference messages
.SILENT:
MAKEFLAGS += --no-print-directory

# Status 130 is Ctrl-C, an ordinary way to leave a game.
play: .venv/.play
	$(BIN)/scorpion play $(ARGS) || { status=$$?; test $$status = 130 || exit $$status; }

test: .venv/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict notation scorpion_cli
	$(BIN)/mypy --strict --platform win32 notation scorpion_cli

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

picture: .venv/.dev
	$(BIN)/python -m tests.screenshots docs

reference: .venv/.dev
	$(BIN)/python -m tests.reference docs/options.md

messages: .venv/.dev
	$(BIN)/pybabel -q extract -F pyproject.toml --no-location notation scorpion_cli -o .venv/scorpion.pot
	$(BIN)/pybabel -q update -i .venv/scorpion.pot -o $(CATALOGUE) -l ru -w 100 \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date

define install
	echo "Setting up .venv and compiling the solver, once. It takes half a minute..." >&2
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv </dev/null >&2
	$(BIN)/pip install --editable '$(1)' </dev/null >.venv/install.log 2>&1 \
		|| { cat .venv/install.log >&2; exit 1; }
	$(BIN)/python -m compileall -q notation scorpion_cli </dev/null >&2
	touch .venv/.play $@
endef

.venv/.play: $(BUILT_FROM)
	$(call install,.)

.venv/.dev: $(BUILT_FROM)
	$(call install,.[dev])
