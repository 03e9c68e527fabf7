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
        # A Linux download runs only on systems as new as the one that built it.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: sudo bash .ci/install-packages
      - if: runner.os == 'Windows'
        run: command -v iscc || choco install innosetup --no-progress
      - run: python -m pip install ".[bundle]"
      - run: python packaging/build.py
      - name: Install the download, play a round and make a PDF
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
