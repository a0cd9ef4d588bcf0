name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm-scm
    steps:
      - uses: actions/checkout@v7
      - if: github.ref_type == 'tag'
        name: The tag must be the version
        run: grep -F "project(sandtable VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/sbin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: scripts/test-app
      - run: scripts/test-package 3.12 3.13 3.14
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist

  elsewhere:
    needs: build
    strategy:
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - shell: bash
        run: |
          npm install --global ./dist/sandtable-*.tgz
          sandtable run configs/showcase.toml
          cp dist/sandtable-*.tgz sandtable.tgz
      - uses: ./
        with:
          study: configs/showcase.toml
          package: sandtable.tgz

  github:
    if: github.ref_type == 'tag'
    needs: elsewhere
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
      # An immutable release takes no files once it is published. This makes a draft, attaches them, and then publishes.
      - run: gh release create "$GITHUB_REF_NAME" ./* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  npm:
    needs: github
    runs-on: ubuntu-latest
    permissions:
      id-token: write
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          name: dist
      - run: npm publish ./sandtable-*.tgz

  pypi:
    needs: github
    runs-on: ubuntu-latest
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
      - run: mkdir dist && mv ./*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1
