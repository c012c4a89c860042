# Publishes the games on each push. Switch it on once: Settings > Pages > Source > GitHub Actions.
name: Deploy to GitHub Pages

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

env:
  # Where pip gets BGC, as git+https://HOST/OWNER/REPOSITORY@COMMIT.
  BGC_SOURCE: {{source}}
  GAMES: {{games}}

jobs:
  build:
    runs-on: ubuntu-latest
    # Whatever cannot be downloaded for the browser is compiled once, which takes Debian and micromamba.
    container: python:3.11-bookworm
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    env:
      BGC_CACHE: /var/cache/bgc
    steps:
      - name: Install BGC
        run: |
          if [ -z "$BGC_SOURCE" ]; then
            echo "::error::Set the repository variable BGC_SOURCE to git+ and the public URL of BGC's repository."
            exit 1
          fi
          pip install "$BGC_SOURCE"
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v5
        with:
          path: ${{ env.BGC_CACHE }}
          # A cache is never saved again under the same key, and this one holds steps of the games' own builds.
          key: bgc-${{ env.BGC_SOURCE }}-${{ github.sha }}
          restore-keys: bgc-${{ env.BGC_SOURCE }}-
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        run: bgc build --games "$GAMES" --out dist --url "$SITE"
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
