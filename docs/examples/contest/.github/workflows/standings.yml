# Verifies every entry again, and publishes the standings on GitHub Pages.
name: standings

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# One run at a time, so that older standings don't replace newer ones.
concurrency:
  group: standings

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/solitaire@COMMIT
        with:
          entries: entries
          like: deals
          require: unassisted
          par: true
          site: _site
          title: Solitaire contest
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  # Only this job may write, and it reads no entry.
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
