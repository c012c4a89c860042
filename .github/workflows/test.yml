name: Test

on:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 90
    env:
      BGC_CACHE: /var/cache/bgc
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/set-up
      # Firefox refuses to run as root in a home folder that another user owns, as the runner's is.
      - run: HOME=/root .ci/run
