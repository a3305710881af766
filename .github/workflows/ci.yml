name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/cache@v4
        with:
          path: ~/.cache/linsep/downloads
          key: downloads-${{ hashFiles('linsep/data/catalogue/tables.toml') }}
      - run: bash .ci/run

  # What can differ by system: paths, line ends, code pages, processes and file locks.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: python -m pip install -c constraints.txt -e ".[dev]"
      - run: linsep run quick
      - run: >-
          python -m pytest -q -n auto --dist loadfile tests/data tests/plan tests/execute tests/store
          tests/cli --ignore tests/cli/test_interruptions.py
