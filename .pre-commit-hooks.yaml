- id: memprune-build
  name: memprune build
  description: Regenerates CLAUDE.md and the other targets, and stops the commit until they are staged.
  entry: memprune build --hook
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: memprune-check
  name: memprune check
  description: Runs every rule on the store and on every instruction file.
  entry: memprune check
  language: node
  pass_filenames: false
  files: (?i)\.(ya?ml|json|mdc?|cursorrules)$
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: memprune-share
  name: memprune share hits
  description: At most once a week, adds a file of the hits found in your agents' logs to the commit.
  entry: memprune hit --share --weekly
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
