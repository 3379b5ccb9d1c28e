PYTHON ?= python3
BIN := .venv/bin
# Playwright's wheel carries Node, so the tests need none on the machine.
NODE := $(or $(PLAYWRIGHT_NODEJS_PATH),.venv/lib/python*/site-packages/playwright/driver/node)
# PyTorch and the fonts are large, and only the model needs them, so they are kept apart.
TRAINING ?= .training

.PHONY: run test test-terminal test-slow lint bench samples screenshots model measure-photos measure-tables

run: .venv/.run
	$(BIN)/dealer-assist demo $(ARGS)

# Many tests start Python anew, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

# Tests often wait for a browser or a disk, so three workers keep two cores busy.
test: test-terminal
	$(BIN)/pytest -n 3 $(ARGS)

test-terminal: .venv/.test
	$(NODE) --test --test-timeout=60000 --test-reporter=dot tests/terminal/*.test.js

test-slow: .venv/.test
	$(BIN)/pytest -m slow $(ARGS)

lint: .venv/.test .venv/.lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/.bench
	$(BIN)/python -m benchmarks $(ARGS)

samples: .venv/.run
	set -e; export DEALER_ASSIST_DATA=$$(mktemp -d); trap 'rm -r "$$DEALER_ASSIST_DATA"' EXIT; \
	$(BIN)/dealer-assist demo --no-serve; \
	$(BIN)/dealer-assist report shift --shift 25 --no-hands --out reports/samples/shift.pdf; \
	$(BIN)/dealer-assist report gaming-day --out reports/samples/gaming-day.pdf; \
	$(BIN)/dealer-assist report month --out reports/samples/month.pdf; \
	$(BIN)/dealer-assist report house-edge --out reports/samples/house-edge.pdf; \
	$(BIN)/dealer-assist report game-math --game swedish-brag --out reports/samples/game-math.pdf

screenshots: .venv/.test
	$(BIN)/python -m docs.images.take_screenshots

model: $(TRAINING)/.installed
	$(TRAINING)/venv/bin/python -m training $(TRAINING)/fonts

measure-photos: .venv/.run
	$(BIN)/python -m training.measure_photos $(ARGS)

measure-tables: $(TRAINING)/.installed
	$(TRAINING)/venv/bin/python -m training.measure_tables $(TRAINING)/fonts $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[camera]'
	@touch $@

.venv/.test .venv/.lint .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@

$(TRAINING)/.installed: pyproject.toml
	$(PYTHON) -m venv $(TRAINING)/venv
	$(TRAINING)/venv/bin/pip install --quiet --editable '.[training]'
	@touch $@

node_modules/.package-lock.json: package.json
	npm install --no-audit --no-fund --no-package-lock
	@touch $@
