name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" bash .ci/run
      - if: runner.os != 'Linux'
        run: python -m pip install -e ".[test]" && python -m pytest -n auto

  build:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux download runs only on systems as new as the one that built it.
          - { system: ubuntu-latest, container: "ubuntu:22.04" }
          - { system: windows-latest }
          - { system: macos-latest }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      # setup-python would give the container a Python built for the runner's newer system.
      - if: runner.os == 'Linux'
        run: bash packaging/prepare-ubuntu.sh /opt/build && echo /opt/build/bin >> "$GITHUB_PATH"
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress && echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - run: python -m pip install ".[bundle]"
      - run: python packaging/build.py
      - name: Install the download, play, make a PDF, update and remove it
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} python packaging/smoke_test.py dist/*
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ runner.os }}
          path: dist/*

  release:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --title "Initiative Board ${GITHUB_REF_NAME#v}" ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
