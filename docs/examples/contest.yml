# A contest on one deal. Copy this to .github/workflows/ in a fork of this repository, and commit the deal:
#   solitaire new klondike --winnable -f challenge.yaml
# Players add a won game to entries/ in a pull request.
name: contest

# This trigger runs the base branch's copy of the workflow, so an entry can't rewrite the check.
# That is safe only while nothing from the pull request is run: here its files are just read.
on:
  pull_request_target:

permissions:
  contents: read

jobs:
  judge:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - name: Get the verifier and the challenge from the base branch
        uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install ./base

      - name: Get the entries
        uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          path: submitted
          sparse-checkout: entries
          persist-credentials: false
      - name: Judge
        working-directory: submitted
        run: |
          # A link could point the verifier at the runner's own files.
          find . -type l -delete
          solitaire verify entries --like ../base/challenge.yaml --require won --github
      - name: Leaderboard
        working-directory: submitted
        run: >-
          solitaire scores entries --like ../base/challenge.yaml --best-per-player --format markdown
          >> "$GITHUB_STEP_SUMMARY"
