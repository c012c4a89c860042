name: Set up
description: Python, Node, micromamba and the build cache, inside a Debian container.
runs:
  using: composite
  steps:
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
        key: bgc-${{ hashFiles('web/**', 'games/**', 'tests/node/package-lock.json') }}
        restore-keys: bgc-
