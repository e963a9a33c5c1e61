PYTHON ?= python3
BIN := .venv/bin
PACKAGES := app events games orelog projections referee workers
PEER := benchmarks/peers/boardgameio
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PINS := grep -v '^-r ' requirements.txt

.PHONY: run test browsers proxy upgrade pictures coverage check simulation faults fuzz bench lock

run: .venv/run.stamp ## Serve. Flags go in ARGS: make run ARGS="--port 9000"
	@scripts/need redis
	@$(BIN)/orelog serve $(ARGS)

test: check .venv/s3 ## Every check, then every test. pytest's flags go in ARGS: make test ARGS=tests/events
	@scripts/need redis chromium
	@$(BIN)/python -m compileall -q $(PACKAGES) # the tests start many processes
	@# One more than a small machine's cores, since the tests of browsers and failovers often wait.
	$(BIN)/pytest --numprocesses 3 --dist loadfile $(ARGS)

browsers: .venv/test.stamp ## A turn of each game in Firefox and WebKitGTK
	@scripts/need redis firefox webkit xvfb
	$(BIN)/pytest --numprocesses 2 --dist loadgroup tests/outside/test_browsers.py $(ARGS)

proxy: .venv/test.stamp ## The sample nginx configuration, in a real nginx
	@scripts/need nginx
	$(BIN)/pytest tests/outside/test_nginx.py

upgrade: .venv/test.stamp ## Release 1.0, from the repository's history, is upgraded while in use
	@scripts/need redis
	$(BIN)/pytest tests/outside/test_upgrade.py

pictures: .venv/test.stamp ## Take the manual's pictures again
	@scripts/need redis chromium
	$(BIN)/python -m tests.outside.pictures

coverage: ## As `test`, with a report of coverage. Tracing makes it about half as long again
	@$(MAKE) --no-print-directory test ARGS="--cov $(ARGS)"

check: .venv/test.stamp node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	node_modules/.bin/biome lint --error-on-warnings

SEEDS ?= 0-1999
simulation: .venv/test.stamp ## Seeded matches and tournaments among simulated faults: make simulation SEEDS=17
	@scripts/need redis
	ORELOG_SEEDS=$(SEEDS) $(BIN)/pytest --numprocesses auto -rP tests/faults/test_*simulation.py -k _ends

faults: .venv/test.stamp .venv/s3 ## 100 kills under load, a frozen store, a full one, and failovers
	@scripts/need redis
	ORELOG_KILLS=100 ORELOG_FREEZE_SECONDS=10 $(BIN)/pytest -rP tests/faults --ignore-glob 'tests/faults/*simulation.py'
	ORELOG_KILLS=24 $(BIN)/pytest -rP tests/referee/cold -k kills

EXAMPLES ?= 60
fuzz: .venv/test.stamp ## The outside checkers, with more examples
	@scripts/need redis
	ORELOG_EXAMPLES=$(EXAMPLES) $(BIN)/pytest --numprocesses auto tests/checkers

bench: .venv/test.stamp $(PEER)/node_modules ## Measure speed beside the peers. For a part: make bench ARGS=throughput
	@scripts/need redis chromium
	@$(BIN)/python -m compileall -q $(PACKAGES)
	$(BIN)/python -m benchmarks $(ARGS)

node_modules $(PEER)/node_modules: %node_modules: %package.json
	@scripts/need npm
	@echo "Installing the packages of $< into $@"
	@npm install --prefix $(@D) --silent --no-package-lock --ignore-scripts
	@touch $@

.venv/s3: | $(BIN)/pip
	@scripts/need-s3-server $@

lock: ## Pin the dependencies again (needs uv)
	$(PINS) > requirements.txt.new && mv requirements.txt.new requirements.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header pyproject.toml -o requirements.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate --extra dev \
		--constraint requirements.txt pyproject.toml -o requirements-dev.txt
	echo '-r requirements-self.txt' >> requirements.txt

$(BIN)/pip:
	@PYTHON=$(PYTHON) scripts/need python
	@echo "Creating a Python environment in .venv"
	@$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Orelog and its Python packages into .venv"
	@$(PINS) > .venv/pins.txt
	@$(PIP) --requirement .venv/pins.txt
	@$(PIP) --no-deps --editable .
	@touch $@

.venv/test.stamp: requirements-dev.txt examples/*/pyproject.toml .venv/run.stamp
	@echo "Installing the test tools and the example games into .venv"
	@$(PIP) --requirement requirements-dev.txt
	@$(PIP) --no-deps --editable examples/tally --editable examples/assay
	@touch $@
