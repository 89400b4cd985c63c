name: memprune
description: Keeps a team's CLAUDE.md short and true. Reviews memory changes, commits fixes on request and opens prune pull requests.
branding:
  icon: scissors
  color: green

inputs:
  github-token:
    description: Token for commits, comments and pull requests. With a GitHub App token, checks on the bot's commits start by themselves.
    default: ${{ github.token }}
  workflow-token:
    description: Used when github-token is empty, as a token made from secrets is for forks and Dependabot. Leave it as it is.
    default: ${{ github.token }}
  working-directory:
    description: The project's directory, which holds its CLAUDE.md, and memories/ and .memprune.yaml if it has them.
    default: .
  regenerate:
    description: When to commit generated files. "pr" commits to the pull request, "merge" after the merge, "never" only warns. The default is `regenerate` in .memprune.yaml, or "pr".
  sign-off:
    description: Whether the bot's commits get a Signed-off-by line for DCO checks, "true" or "false".
    default: 'false'
  comment:
    description: Whether to keep a report comment on pull requests, "true" or "false".
    default: 'true'
  fail-on:
    description: What fails the check, "error", "warning" or "never".
    default: error
  slack-webhook:
    description: A Slack incoming webhook, from a secret. Memory changes on the default branch are posted to it.
  confluence-url:
    description: A Confluence Cloud site, such as https://example.atlassian.net. Each push that changes the memory gets a page there.
  confluence-user:
    description: The email address of the Confluence user.
  confluence-token:
    description: That user's API token, with or without scopes, from a secret.
  confluence-space:
    description: The key or id of the space for the pages.
  confluence-parent:
    description: The id of the page to put them under. Optional.

outputs:
  added:
    description: Entries added.
  changed:
    description: Entries changed.
  moved:
    description: Entries moved between always loaded and on demand.
  superseded:
    description: Entries superseded.
  archived:
    description: Entries archived.
  expired:
    description: Entries retired at their end.
  restored:
    description: Entries restored.
  disabled:
    description: Entries disabled.
  deleted:
    description: Entries deleted without archive.
  errors:
    description: Errors reported.
  warnings:
    description: Warnings reported.
  task-types:
    description: The task types affected, as a JSON list.
  report-path:
    description: The path of the JSON report.
  pr-number:
    description: The pull request that was reviewed, opened or updated.

runs:
  using: node24
  main: dist/action/index.js
