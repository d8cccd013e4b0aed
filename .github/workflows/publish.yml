name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:
  workflow_call:

permissions: {}

# One at a time, so that an older site never replaces a newer one.
concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write # for the branch of notebooks
      pages: read
    outputs:
      editions: ${{ steps.editions.outputs.list }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: pages
        uses: actions/configure-pages@v6
      - if: failure() && steps.pages.outcome == 'failure'
        run: echo "::error::Under Settings → Pages, set the source to GitHub Actions. Then run this again."
      - uses: ./.github/actions/set-up
      - run: .ci/run
      - run: make site
        env:
          BOOK_SITE: ${{ steps.pages.outputs.base_url }}
          GITHUB_TOKEN: ${{ github.token }}
      - if: github.run_attempt > 1
        run: make before-deploy
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - run: make notebook-branch
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - id: editions
        run: echo "list=$(cat _build/html/v/editions.json)" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # First attempts run in order. Only a run that is run again can be older than the live site.
      - if: github.run_attempt > 1
        run: make before-deploy
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - id: deploy
        uses: actions/deploy-pages@v5
      - run: make after-deploy
        env:
          BOOK_SITE: ${{ steps.deploy.outputs.page_url }}
          BOOK_EDITIONS: ${{ needs.build.outputs.editions }}
