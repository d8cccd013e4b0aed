name: Release

on:
  release:
    types: [published]

permissions: {}

jobs:
  freeze:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: pages
        uses: actions/configure-pages@v6
      - uses: ./.github/actions/set-up
      - run: .ci/run
      - run: make edition
        env:
          BOOK_RELEASE: ${{ github.event.release.tag_name }}
          BOOK_RELEASE_DATE: ${{ github.event.release.published_at }}
          BOOK_SITE: ${{ steps.pages.outputs.base_url }}
          GITHUB_TOKEN: ${{ github.token }}
      - run: make notebook-branch
        env:
          GITHUB_TOKEN: ${{ github.token }}

  # This run belongs to a tag, and only the default branch may deploy. So it starts a run there.
  publish:
    needs: freeze
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      actions: write
    steps:
      - run: gh workflow run publish.yml --repo "$GITHUB_REPOSITORY" --ref "$BRANCH"
        env:
          BRANCH: ${{ github.event.repository.default_branch }}
          GH_TOKEN: ${{ github.token }}
