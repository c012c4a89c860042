name: Set up
description: Python, Node, micromamba and the build cache, inside a Debian container.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 20
    - uses: mamba-org/setup-micromamba@v2
      with:
        micromamba-binary-path: /usr/local/bin/micromamba
        init-shell: none
    - uses: actions/cache@v4
      with:
        path: ${{ env.BGC_CACHE }}
        key: bgc-${{ hashFiles('web/bgc_build/runtime/**', '**/package-lock.json') }}
        restore-keys: bgc-
