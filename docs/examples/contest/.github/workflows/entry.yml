# Checks a pull request. It can only read, and gets no secrets.
name: entry

on:
  pull_request:
    branches: [main]

permissions:
  contents: read

jobs:
  check-entry:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          # The test merge and its parents, which show what the pull request changes.
          fetch-depth: 2
          persist-credentials: false
      - uses: OWNER/solitaire@COMMIT
        with:
          entries: entries
          like: deals
          require: unassisted
          organisers: ORGANISER
