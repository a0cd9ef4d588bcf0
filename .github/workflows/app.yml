name: Browser app

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm-scm
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/sbin/micromamba
          init-shell: none
      - run: scripts/test-app
      - name: Gather the page, its service worker, and the source of its library under the LGPL
        run: |
          mkdir site
          cp build/sandtable.html build/sandtable-offline.js build-app/tools/sources/libcsv_*.orig.tar.* site
          cp build/sandtable.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  pages:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
