name: memprune org

# A reusable workflow that audits an organisation in parallel shards. See docs/organisations.md.
on:
  workflow_call:
    inputs:
      owner:
        description: The organisation to audit. The default is the owner of the calling repository.
        type: string
        default: ''
      shards:
        description: The number of jobs, from 1 to 250.
        type: number
        default: 4
      app-client-id:
        description: A GitHub App that can read the repositories' contents. Give it with app-private-key, or give token.
        type: string
        default: ''
    secrets:
      app-private-key:
        description: The private key of that App.
        required: false
      token:
        description: A token that can read the repositories' contents. With no token or App, only public ones are audited.
        required: false

permissions: {}

jobs:
  plan:
    runs-on: ubuntu-latest
    outputs:
      shards: ${{ steps.list.outputs.shards }}
    steps:
      - name: List the shards
        id: list
        env:
          SHARD_COUNT: ${{ inputs.shards }}
        run: |
          if ! [[ $SHARD_COUNT =~ ^[1-9][0-9]*$ ]] || ((SHARD_COUNT > 250)); then
            echo '::error::The input shards must be a whole number from 1 to 250.'
            exit 1
          fi
          echo "shards=[$(seq -s , "$SHARD_COUNT")]" >> "$GITHUB_OUTPUT"

  audit:
    needs: plan
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      max-parallel: 8
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    steps:
      - name: Check out memprune at the commit of this workflow
        uses: actions/checkout@v7
        with:
          repository: ${{ job.workflow_repository }}
          ref: ${{ job.workflow_sha }}
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          package-manager-cache: false
      - name: Create the App's token
        id: app
        if: inputs.app-client-id != ''
        uses: actions/create-github-app-token@v3
        with:
          client-id: ${{ inputs.app-client-id }}
          private-key: ${{ secrets.app-private-key }}
          owner: ${{ inputs.owner || github.repository_owner }}
          permission-contents: read
      - name: Audit one shard
        env:
          GH_TOKEN: ${{ steps.app.outputs.token || secrets.token || github.token }}
          OWNER: ${{ inputs.owner || github.repository_owner }}
          SHARD: ${{ matrix.shard }}
          SHARD_COUNT: ${{ inputs.shards }}
        run: node dist/cli/index.js org "$OWNER" --shard "$SHARD/$SHARD_COUNT" --format json > "shard-$SHARD.json"
      - uses: actions/upload-artifact@v7
        with:
          name: memprune-shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
          overwrite: true

  report:
    needs: audit
    runs-on: ubuntu-latest
    steps:
      - name: Check out memprune at the commit of this workflow
        uses: actions/checkout@v7
        with:
          repository: ${{ job.workflow_repository }}
          ref: ${{ job.workflow_sha }}
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          package-manager-cache: false
      - uses: actions/download-artifact@v8
        with:
          pattern: memprune-shard-*
          merge-multiple: true
      - name: Merge the shards
        run: |
          node dist/cli/index.js org --merge shard-*.json --format json > report.json
          node dist/cli/index.js org --merge report.json --format html > report.html
          node dist/cli/index.js org --merge report.json --format markdown > report.md
          # A job summary may have 1 MiB.
          head -c 1000000 report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: memprune-org-report
          path: report.*
          overwrite: true
