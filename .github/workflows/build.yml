name: build

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # The checks use Debian's packages, arm64 ones among them.
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run

  library:
    name: ${{ matrix.platform }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, so that the library asks for an old glibc.
          - { platform: linux-x64, os: ubuntu-22.04, cc: gcc, native: true }
          - platform: linux-arm64
            os: ubuntu-22.04
            cc: aarch64-linux-gnu-gcc
            packages: gcc-aarch64-linux-gnu libc6-dev-arm64-cross
          - platform: windows-x64
            os: ubuntu-22.04
            cc: x86_64-w64-mingw32-gcc
            packages: gcc-mingw-w64-x86-64-win32
          - platform: windows-x86
            os: ubuntu-22.04
            cc: i686-w64-mingw32-gcc
            packages: gcc-mingw-w64-i686-win32
          - { platform: macos-arm64, os: macos-latest, cc: cc -arch arm64, native: true }
          - { platform: macos-x64, os: macos-latest, cc: cc -arch x86_64 }
    runs-on: ${{ matrix.os }}
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sh .make/install compiler lua-jit ${{ matrix.packages }}
      - if: runner.os == 'macOS'
        run: brew install luajit
      - run: make -j3 love CC='${{ matrix.cc }}' PLATFORM=${{ matrix.platform }}
      - if: matrix.native
        working-directory: build/love
        run: luajit -e "package.path = './?.lua;./?/init.lua'" -l ellipsa -e "print(ellipsa.ellipse(0, 0, 2, 1):area())"
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.platform }}
          path: build/love

  # One folder with every platform's library, ready to copy into a game.
  love-folder:
    needs: library
    runs-on: ubuntu-latest
    steps:
      - uses: actions/upload-artifact/merge@v4
        with:
          name: ellipsa-for-love
          pattern: part-*
          delete-merged: true
