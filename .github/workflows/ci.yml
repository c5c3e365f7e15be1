# Tests on Linux, checks the licences, and makes an installer for each of Linux, macOS and Windows.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  # The oldest that Cargo.toml and ui/package.json accept.
  RUSTUP_TOOLCHAIN: "1.95"
  NODE_VERSION: "20"

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ env.NODE_VERSION }}
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v5
        with:
          path: ~/.cache/rosemary/models
          key: models-${{ hashFiles('models/src/catalog.rs', 'models/src/install/**') }}
      - name: Allow the namespaces in which tests cut the network and fill a disk
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
      - run: make try-package
      - uses: actions/upload-artifact@v6
        with:
          name: rosemary-linux
          path: target/release/bundle/deb/*.deb
          if-no-files-found: error

  licences:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ env.NODE_VERSION }}
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-deny@0.19,cargo-machete@0.9
      - run: make licences
      - name: Check that the list is current
        run: git diff --exit-code
      - name: Look for unused dependencies
        run: cargo machete crates models src-tauri tests

  installer:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: macos
            installer: dmg/*.dmg
          - system: windows
            installer: nsis/*-setup.exe
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 120
    env:
      # Windows builds OpenSSL for SQLCipher, which the Perl of Git's shell cannot configure. macOS uses CommonCrypto.
      OPENSSL_SRC_PERL: C:/Strawberry/perl/bin/perl.exe
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ env.NODE_VERSION }}
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - name: Do what `make package` does, as Windows has no make
        run: |
          npm --prefix ui ci
          npm --prefix ui run build
          cargo build --release --locked --workspace --bin rosemary --bin rosemary-desktop
          npm --prefix packaging ci
          packaging/bundle.sh
      - name: Make a vault, and check it
        run: |
          target/release/rosemary list
          target/release/rosemary check
      - uses: actions/upload-artifact@v6
        with:
          name: rosemary-${{ matrix.system }}
          path: target/release/bundle/${{ matrix.installer }}
          if-no-files-found: error
