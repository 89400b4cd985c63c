name: smoke

# Runs this commit's Action against live GitHub. CONTRIBUTING.md has the set-up.
on:
  workflow_dispatch:
    inputs:
      repository:
        description: An empty scratch repository, as owner/name, in which Actions may create pull requests
        required: true

permissions: {}

jobs:
  smoke:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - run: scripts/smoke.sh "$SCRATCH_REPOSITORY" "$GITHUB_REPOSITORY@$GITHUB_SHA"
        env:
          SCRATCH_REPOSITORY: ${{ inputs.repository }}
          GH_TOKEN: ${{ secrets.SMOKE_TOKEN }}
