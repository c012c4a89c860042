name: Deploy to GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 90
    permissions:
      contents: read
      pages: read
    env:
      BGC_CACHE: /var/cache/bgc
      # The size budgets and the figures in the docs are for the wheel that is built from source.
      BGC_PYGAME: source
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/set-up
      - id: pages
        uses: actions/configure-pages@v6
      - run: python build.py build --url "$SITE"
        env:
          SITE: ${{ steps.pages.outputs.base_url }}
      # Firefox refuses to run as root in a home folder that another user owns, as the runner's is.
      - name: Run the linters and every test, with the browser tests on that build
        run: HOME=/root BGC_SITE=dist .ci/run
      - name: Publish the compiled wheel, for people who have no compiler
        run: .venv/bin/python -m bgc_build.toolchain.pygame dist/runtime "$SITE/runtime"
        env:
          SITE: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
