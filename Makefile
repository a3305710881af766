# Every target sets up .venv as needed. Only Python 3.11+ and make are required.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed
ONE_THREAD := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1

.PHONY: install run test lint docs reproduce results bench constraints

install: $(READY)

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "linsep needs Python 3.11+. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[cluster,dev]'
	touch $@

run: $(READY)
	$(BIN)/linsep run configs/ulstsvm_uci.yaml

test: $(READY)
	$(ONE_THREAD) $(BIN)/pytest -q -n auto --dist loadfile $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# A broken link is a warning, and any warning fails the build.
docs: $(READY)
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env -c docs . build/site

# ONLY=name limits these two to one experiment of experiments/list.yaml.
reproduce: $(READY)
	$(ONE_THREAD) $(BIN)/python -m experiments.reproduce check $(if $(FULL),--full) $(ONLY)

results: $(READY)
	$(ONE_THREAD) $(BIN)/python -m experiments.reproduce write $(ONLY)

bench: $(READY)
	$(ONE_THREAD) $(BIN)/python -m experiments.speed --out results/speed
	$(ONE_THREAD) $(BIN)/python -m experiments.runner_overhead --out results/runner_overhead
	$(ONE_THREAD) $(BIN)/python -m experiments.survey --out results/survey
	$(BIN)/python -m experiments.results_index

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear scratch/pins
	scratch/pins/bin/python -m pip install --quiet '.[cluster,dev]'
	scratch/pins/bin/python -m pip list --format=freeze --exclude linsep --exclude pip --exclude setuptools > constraints.txt
