name: Set up
description: Provide what .ci/run and the make targets expect of the machine.
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v7
      with:
        python-version: "3.11"
    - uses: actions/setup-node@v7
      with:
        node-version: 22
    # Ubuntu packages no actionlint, and its chromium is only a stub for a snap.
    - shell: bash
      run: |
        GOBIN="$RUNNER_TEMP/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
        echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
        echo "CHROMIUM=/usr/bin/google-chrome" >> "$GITHUB_ENV"
