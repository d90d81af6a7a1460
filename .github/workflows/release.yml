# Builds the released files, and tries each program on its own system. It publishes nothing: the
# files are the run's artifact "dist".
name: release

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
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    steps:
      - name: Install what the actions and the test inputs need
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git \
            python3-fonttools python3-numpy python3-pil python3-pytest python3-yaml
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./dev release
      - name: Bake the pinned atlases with the Linux program
        run: |
          mkdir build/smoke
          tar -xzf build/dist/*-linux-x86_64.tar.gz -C /usr/local/bin --strip-components=1 \
            --wildcards '*/glyphkiln'
          cp packaging/smoke_test.sh build/smoke
          PYTHONPATH=tests /usr/bin/python3 -c \
            'import pathlib, support.pinned; support.pinned.copy_inputs(pathlib.Path("build/smoke"))'
          glyphkiln build build/smoke/atlases.yaml
          mv build/smoke/out build/smoke/expected
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: build/dist
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: smoke
          path: build/smoke
          if-no-files-found: error

  smoke-test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {target: windows-x86_64, runner: windows-2022, unpack: "7z x", ending: zip}
          - {target: macos-arm64, runner: macos-15, unpack: "tar -xzf", ending: tar.gz}
          - {target: linux-arm64, runner: ubuntu-24.04-arm, unpack: "tar -xzf", ending: tar.gz}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v4
      - name: Bake the same atlases, and compare every byte
        run: |
          ${{ matrix.unpack }} dist/glyphkiln-*-${{ matrix.target }}.${{ matrix.ending }}
          folder=$(echo "$PWD"/glyphkiln-*-${{ matrix.target }})
          bash smoke/smoke_test.sh smoke "$folder/glyphkiln"
