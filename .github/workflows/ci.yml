name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      # The test data is other people's, and is not published with the repository.
      - run: PLYLINE_NEEDS_SHARED='' bash .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: plyline.vsix
          path: plyline.vsix
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: screenshots
          path: build/screenshots
          if-no-files-found: ignore

  # The first thing that a new user runs, on each system.
  start:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm start
