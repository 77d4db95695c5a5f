name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # some tests read earlier releases
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements*.txt
      - name: Run the checks
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Run the longest tests
        if: runner.os == 'Linux'
        run: .ci/run long
      - name: Run the tests that need only Python
        if: runner.os != 'Linux'
        run: python start.py test --all -m "not (browser or node or compiler)"
