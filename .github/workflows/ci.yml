name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Every check, on Debian 12
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  tools:
    name: The command line and the testbed, on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: third_party/environment.yml
      - if: runner.os == 'Windows'
        uses: ilammy/msvc-dev-cmd@v1
      - if: runner.os == 'Windows'
        name: Choose MSVC over the runner's MinGW
        run: printf '%s\n' CC=cl CXX=cl >>"$GITHUB_ENV"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgl-dev
      - run: cmake --preset release -DTOPPLE_TESTS=OFF -DTOPPLE_CONSOLE_IMAGES=OFF
      - run: cmake --build --preset release --target topple-cli topple-testbed
      - run: build/bin/topple check scenes/regression

  engine:
    name: The engine and its examples, on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: third_party/environment.yml
      - if: runner.os == 'Windows'
        uses: ilammy/msvc-dev-cmd@v1
      - if: runner.os == 'Windows'
        name: Choose MSVC over the runner's MinGW
        run: printf '%s\n' CC=cl CXX=cl >>"$GITHUB_ENV"
      - run: cmake --preset release -DTOPPLE_APPS=OFF -DTOPPLE_SCENES=OFF
      - run: cmake --build --preset release
      - run: ctest --preset release --label-exclude packaging
