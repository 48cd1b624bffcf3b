# Needs only Python 3.11 or later. Everything is installed into .venv.
ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

PACKAGES := core adapters job daemon console cli api
# The installed package links to each source file, so a new file needs a new install.
FOLDERS := $(PACKAGES) $(dir $(wildcard $(PACKAGES:=/*/__init__.py) $(PACKAGES:=/*/*/__init__.py) $(PACKAGES:=/*/*/*/__init__.py)))
INSTALL := $(BIN)/python -m pip install --quiet --config-settings editable_mode=strict --editable

.PHONY: install demo test lint windows

install: .venv/installed

demo: .venv/installed
	$(BIN)/pairwatch demo

test: .venv/installed .venv/extra-test
	$(BIN)/python -m pytest

lint: .venv/installed .venv/extra-test .venv/extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict $(addprefix -p pairwatch.,$(PACKAGES))
	$(BIN)/lint-imports

# The zip for Windows has tools of its own, in .windows. Linux builds it under Wine.
windows:
ifeq ($(OS),Windows_NT)
	$(PYTHON) -m venv .windows
	.windows/Scripts/python -m pip install --quiet ".[windows]"
	.windows/Scripts/python windows/build.py
else
	windows/wine-setup
	windows/wine python windows/build.py
endif

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml $(FOLDERS) | .venv/pyvenv.cfg
	$(INSTALL) .
	$(BIN)/python -m compileall -q build
	@echo done > $@

.venv/extra-%: pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) ".[$*]"
	@echo done > $@
