# A tag such as v0.2.0 publishes an archive for each system, and the page. docs/releasing.md has the steps.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      matrix:
        include:
          - { target: x86_64-pc-windows-msvc, runner: windows-2022, runs: true }
          - { target: aarch64-apple-darwin, runner: macos-15, runs: true }
          - { target: x86_64-apple-darwin, runner: macos-15, runs: false }
          # The oldest Ubuntu on offer, so that the program starts on the most systems.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-22.04, runs: true }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - name: The tag is the package's version
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: .ci/archive ${{ matrix.target }}
      - if: matrix.runs
        run: .ci/try-program "$PWD/target/${{ matrix.target }}/dist/fingerspell"
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.target }}
          path: target/distrib/fingerspell-${{ matrix.target }}.*

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: assets/web/build
      - run: zip -qr ../fingerspell-page.zip .
        working-directory: target/web
      - uses: actions/upload-artifact@v4
        with:
          name: download-page
          path: target/fingerspell-page.zip
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  publish-downloads:
    needs: [archive, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes fingerspell-*
        env:
          GH_TOKEN: ${{ github.token }}

  publish-page:
    needs: [archive, page]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4
