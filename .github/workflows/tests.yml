name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # Lint, types, the browser, and every test on both databases.
  everything:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  # What a linguist has: SQLite and the embedded broker.
  laptop:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
      - name: The whole job, from the wheel, in the system's own encoding
        run: |
          uv build --wheel
          uv run --isolated --no-project --with dist/*.whl python .ci/whole_job.py
      - name: Tests
        run: uv run pytest --ignore tests/browser
        env:
          PYTHONUTF8: "1" # the tests write their own files without naming an encoding
