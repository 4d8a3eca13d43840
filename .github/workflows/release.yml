# A tag such as v0.1.0 builds every wheel and attaches it to a GitHub release. Nothing goes to a
# package index. Started by hand, it only builds, and keeps the files as artifacts of the run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          rust-toolchain: stable
          args: --release --locked --out dist
      - name: Install the wheel and use it
        run: |
          python tests/wheels/contents.py dist/*.whl
          python -m pip install dist/*.whl
          python tests/wheels/smoke.py
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.target }}
          path: dist

  # The versions and flags are those of tests/wheels/pyodide, which says why.
  pyodide:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: emscripten-core/setup-emsdk@v16
        with:
          version: 4.0.9
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        env:
          MATURIN_PYEMSCRIPTEN_PLATFORM_VERSION: "2025_0"
        with:
          target: wasm32-unknown-emscripten
          rust-toolchain: 1.93.1
          # Without --target here, the action would add it last, among the arguments for rustc.
          args: >-
            --release --locked --out dist --target wasm32-unknown-emscripten -i python3.13
            -- -C link-arg=-O1
      - name: Install the wheel and use it
        env:
          NODE_PATH: ${{ runner.temp }}/node_modules
        run: |
          python tests/wheels/contents.py dist/*.whl
          npm install --prefix "$RUNNER_TEMP" pyodide@0.29.5
          python -m pip install --target "$RUNNER_TEMP/site" micropip==0.11.1 rich==13.9.4
          node tests/wheels/pyodide.cjs dist/*.whl "$RUNNER_TEMP/site"
      - uses: actions/upload-artifact@v6
        with:
          name: dist-pyodide
          path: dist

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - run: python3 tests/wheels/contents.py dist/*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: dist-source
          path: dist

  release:
    if: github.event_name == 'push'
    needs: [wheel, pyodide, sdist]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Refuse a tag that is not the version in Cargo.toml
        run: ls "dist/hanoilab-${GITHUB_REF_NAME#v}.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
