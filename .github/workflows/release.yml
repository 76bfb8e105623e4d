# A tag vX.Y.Z that matches package.json publishes. A run started by hand is a dry run: it does all but publish.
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
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: The tag matches the version
        if: github.event_name == 'push'
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"

  build:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64-gnu, runner: ubuntu-24.04 }
          - { platform: linux-arm64-gnu, runner: ubuntu-24.04-arm }
          - { platform: linux-x64-musl, runner: ubuntu-24.04 }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - if: runner.os == 'Linux'
        uses: mlugg/setup-zig@v2
        with: { version: 0.15.2, use-cache: false }
      - run: npm ci --ignore-scripts
      - run: node scripts/prebuild.mjs ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.platform }}", path: prebuilds, if-no-files-found: error }

  pack:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - uses: actions/download-artifact@v5
        with: { path: addons, pattern: "*-*" }
      - run: npm ci --ignore-scripts && node scripts/bundle.mjs
      - run: node scripts/pack-release.mjs addons packages
      - uses: actions/upload-artifact@v4
        with: { name: packages, path: packages }

  test:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        node: [22, 24]
        platform: [linux-x64-gnu, linux-arm64-gnu, linux-x64-musl, darwin-x64, darwin-arm64, win32-x64]
        include:
          - { platform: linux-x64-gnu, runner: ubuntu-24.04 }
          - { platform: linux-arm64-gnu, runner: ubuntu-24.04-arm }
          - { platform: linux-x64-musl, runner: ubuntu-24.04 }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.platform == 'linux-x64-musl' && format('node:{0}-alpine', matrix.node) || '' }}
    steps:
      - uses: actions/checkout@v5
      - if: matrix.platform != 'linux-x64-musl'
        uses: actions/setup-node@v5
        with: { node-version: "${{ matrix.node }}" }
      - uses: actions/download-artifact@v5
        with: { name: packages, path: packages }
      - shell: sh
        run: node scripts/try-release.mjs packages ${{ matrix.platform }}

  publish:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
    env:
      MODE: ${{ github.event_name == 'push' && '--provenance' || '--dry-run' }}
    steps:
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - uses: actions/download-artifact@v5
        with: { name: packages }
      # By trusted publishing, which needs no token. The main package goes last, so that it never lacks its addons.
      - run: for package in ./pi-canopy-[a-z]*.tgz ./pi-canopy-[0-9]*.tgz; do npm publish "$package" --access public "$MODE"; done
