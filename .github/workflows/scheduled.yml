name: Scheduled

on:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:

permissions: {}

jobs:
  rebuild:
    uses: ./.github/workflows/publish.yml
    permissions:
      contents: write
      id-token: write
      pages: write

  binder:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: make check-binder
