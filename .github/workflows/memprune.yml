name: memprune

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    branches: ['main']
  schedule:
    - cron: '17 6 * * 1'
  workflow_dispatch:
  issue_comment:
    types: [created, edited]
  pull_request_review_comment:
    types: [created]
  issues:
    types: [edited]

permissions: {}

jobs:
  memprune:
    # A comment's job has another name, so that it cannot replace the result of a required check.
    name: ${{ github.event.comment && 'memprune command' || 'memprune' }}
    # A comment or an issue starts the job only with a command or a ticked box.
    if: |-
      !github.event.comment && !github.event.issue ||
      github.event.sender.type != 'Bot' && (
      startsWith(github.event.comment.body, '/memprune') ||
      contains(github.event.comment.body, fromJSON('"\n/memprune"')) ||
      github.event.action == 'edited' &&
      startsWith(github.event.comment.body || github.event.issue.body, '<!-- memprune:'))
    # A newer run cancels a pending one of its group, so each typed command has a group of its own.
    concurrency:
      group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.event.comment && !startsWith(github.event.comment.body, '<!-- memprune:') && github.run_id || github.event.comment.id || github.event.issue.number || github.ref }}
    runs-on: ubuntu-latest
    permissions:
      contents: write # commit fixes, regenerated files and the bot's branches
      pull-requests: write # comment, and open pull requests
      issues: write # keep the dashboard, and answer commands in issues
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./
