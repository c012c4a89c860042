# Publishes the pygame-ce wheel that a default build downloads, whenever its pinned hash changes.
name: Release the pygame-ce wheel

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wanted:
    runs-on: ubuntu-latest
    outputs:
      sha256: ${{ steps.pin.outputs.sha256 }}
    steps:
      - uses: actions/checkout@v6
      - id: pin
        name: See whether this wheel is published already
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256=$(grep -oE '[0-9a-f]{64}' web/bgc_build/toolchain/pygame/release.py)
          gh release view "pygame-${sha256:0:12}" > /dev/null 2>&1 || echo "sha256=$sha256" >> "$GITHUB_OUTPUT"

  compile:
    needs: wanted
    if: needs.wanted.outputs.sha256
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 30
    env:
      BGC_PYGAME: source
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Compile it, with no cache
        run: |
          python build.py --version
          .venv/bin/python -m bgc_build.toolchain.pygame wheel .
      - uses: actions/upload-artifact@v6
        with:
          name: wheel
          path: wheel/*.whl

  publish:
    needs: [wanted, compile]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: wheel
      - name: Publish it, if it is the pinned one
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          SHA256: ${{ needs.wanted.outputs.sha256 }}
        run: |
          echo "$SHA256 " ./*.whl | sha256sum --check
          gh release create "pygame-${SHA256:0:12}" ./*.whl --target "$GITHUB_SHA" --latest=false \
            --notes "pygame-ce for the browser, compiled from the sources that this commit pins. Its licences are inside it."
