# `make serve` and `make test` need only Python 3.11 or later, Node 20 or later, and make.
# ARGS goes to the command behind a target:  make build ARGS="--out /srv/lembar"

PYTHON ?= python3
BIN := .venv/bin
BUILD_TOOLS := .venv/.has-build node_modules/.package-lock.json
TEST_TOOLS := $(BUILD_TOOLS) .venv/.has-test
LOCK := $(BIN)/uv pip compile --quiet --universal --generate-hashes --no-header --no-annotate

.PHONY: serve build test test-oldest quick lint format bench score generated translations locks programs
.NOTPARALLEL:

serve build: $(BUILD_TOOLS)
	$(BIN)/python build.py $@ $(ARGS)

test: programs lint
	npx vitest run
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

# These compare with the locked CLDR, or ask a pyHanko that needs a newer cryptography.
NEED_NEWER_JUDGES := table_of_locales or update_rules or certify_pdf or check_signatures

# The library's tests on the oldest dependencies that pyproject.toml allows.
test-oldest: programs $(TEST_TOOLS)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/oldest
	$(BIN)/uv pip compile --quiet --all-extras --no-deps --resolution lowest-direct pyproject.toml | \
	  $(BIN)/uv pip install --quiet --python .venv/oldest --group test -r -
	.venv/oldest/bin/pytest -n auto --dist worksteal --ignore tests/browser --ignore tests/site \
	  -k "not ($(NEED_NEWER_JUDGES))" $(ARGS)

# All that needs no browser.
quick: programs lint
	npx vitest run
	$(BIN)/pytest -n auto --dist worksteal --ignore tests/browser -m "not slow" $(ARGS)

lint: $(TEST_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npx biome ci
	npx tsc
	npx tsc --project site_src/service_worker
	node scripts/check-browsers.js

format: $(TEST_TOOLS)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

bench: programs $(TEST_TOOLS) .venv/.has-bench tests/bench/node_modules/.package-lock.json
	$(BIN)/python -m tests.bench $(ARGS)

# How well a folder of real PDFs is read:  make score ARGS=~/pdfs
score: programs $(TEST_TOOLS)
	$(BIN)/python -m tests.score $(ARGS)

# Rewrites what derives from the Python declarations and from the locked packages.
generated: $(BUILD_TOOLS)
	$(BIN)/python -m site_src.generator.typed_api
	$(BIN)/python -m site_src.generator.typescript
	$(BIN)/python -m site_src.generator.manual
	$(BIN)/python -m site_src.generator.locale_table
	$(BIN)/python -m site_src.generator.font_coverage
	$(BIN)/python -m site_src.generator.font_widths

# Brings the catalogues in site_src/locales up to date. ARGS=fr starts a new one.
translations: $(BUILD_TOOLS)
	$(BIN)/python -m site_src.generator.extraction $(ARGS)

# Run it after changing the dependencies in pyproject.toml.
locks: .venv/.has-test
	$(LOCK) --python-version 3.11 pyproject.toml -o requirements/build.txt
	$(LOCK) --python-version 3.11 --group test -c requirements/build.txt -o requirements/test.txt
	$(LOCK) --python-version 3.11 --group bench -c requirements/test.txt -o requirements/bench.txt
	$(LOCK) --python-version 3.14 --group compiler -o site_src/generator/python/compiler.txt
	$(LOCK) --python-version 3.11 --group uv -c requirements/test.txt -o site_src/generator/python/uv.txt

programs:
	@scripts/install-test-programs

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	  { echo "Lembar needs Python 3.11 or later. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

.venv/.has-%: requirements/%.txt .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --require-hashes -r $<
	@touch $@

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || \
	  { echo "Lembar needs Node.js 20 or later, with npm: https://nodejs.org/"; exit 1; }
	npm ci --ignore-scripts
	@touch $@



# The benchmark's rivals, which are large, and two of which are AGPL. None ships.
tests/bench/node_modules/.package-lock.json: tests/bench/package-lock.json
	npm ci --ignore-scripts --prefix tests/bench
