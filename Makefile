BIN := .venv/bin
PLAYABLE := .venv/.playable
READY := .venv/.ready

# Under an older Python, pip would try one old release of each library after another, seemingly for ever.
IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
# A Mac's own python3 is too old, and a newer one is often installed beside it under a longer name.
NAMES := python3 python3.14 python3.13 python3.12 python3.11
PYTHON ?= $(shell for name in $(NAMES); do $$name $(IS_RECENT) && echo $$name && exit; done; echo python3)

.PHONY: demo app test slow lint messages icons pictures environment

demo: $(PLAYABLE)
	@printf '\nA game of Cluedo, half way through:\n\n'
	@$(BIN)/cluedo sheet -g examples/evening.cluedo --upto 14
	@printf '\nThe same game at its end:\n\n'
	@$(BIN)/cluedo sheet -g examples/evening.cluedo
	@printf '\nA game of Wizard:\n\n'
	@$(BIN)/wizard scores -g examples/saturday.wizard
	@printf '\nTo play, type ". .venv/bin/activate", and then "cluedo play" or "wizard play".\n'

# The app for phones, as a static site in build/app/. It needs Node.js and npm.
app: $(READY)
	$(BIN)/python -m app.build

# On every core. A worker that has run out of tests takes over some of another's.
PYTEST := $(BIN)/python -m pytest --numprocesses auto --dist worksteal

test: $(READY)
	$(PYTEST) -m "not slow"

# All the others: most of the browser's tests, and the longest sweeps.
slow: $(READY)
	$(PYTEST) -m slow

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Run after adding or changing a message, and again after translating it in assistant.po.
messages: $(READY)
	$(BIN)/python -m tests.support.catalogue

# Run after giving a card another icon in app/card_icons.py. It needs npm.
icons: $(READY)
	$(BIN)/python -m app.card_icons

# Run after changing a screen that the manual shows. It needs Chromium, and the font Roboto.
pictures: app
	$(BIN)/python -m tests.support.pictures

$(PLAYABLE): pyproject.toml $(BIN)/python
	@$(MAKE) --no-print-directory environment
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(READY): pyproject.toml $(BIN)/python
	@$(MAKE) --no-print-directory environment
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@ $(PLAYABLE)

# It is a link, which leads nowhere once that Python is uninstalled. The environment is then set up again.
$(BIN)/python: ;

# A .venv of a recent Python is kept, and completed if it was left half made. One of an old Python is replaced.
environment:
	@if $(BIN)/python $(IS_RECENT); then $(BIN)/python -c 'import pip' 2>/dev/null || $(BIN)/python -m venv .venv; \
	elif $(PYTHON) $(IS_RECENT); then echo "Setting up .venv with $(PYTHON)."; $(PYTHON) -m venv --clear .venv; \
	else \
		echo "This needs Python 3.11 or later, but '$(PYTHON) --version' says: $$($(PYTHON) --version 2>&1)"; \
		echo "Install a recent one from https://www.python.org/downloads/ and run make again."; \
		echo "If you have one elsewhere, name it: make demo PYTHON=/path/to/python3.13"; \
		exit 1; \
	fi
