#!/usr/bin/env bash
# Runs review, fix and prune against live GitHub. Usage: scripts/smoke.sh OWNER/EMPTY_REPOSITORY OWNER/memprune@REF
# GH_TOKEN needs write access to the first repository's contents, pull requests, actions and workflows.
set -euo pipefail

export GH_REPO=$1
action=$2
project_root=$(cd "$(dirname "$0")/.." && pwd)
TIMEOUT_SECONDS=600

# Runs the command after the description every 10 s until it succeeds.
wait_until() {
  local description=$1 deadline=$((SECONDS + TIMEOUT_SECONDS))
  shift
  until "$@"; do
    if ((SECONDS > deadline)); then
      echo "Timed out after $TIMEOUT_SECONDS s waiting until $description. See the workflow runs of $GH_REPO." >&2
      exit 1
    fi
    sleep 10
  done
  echo "Passed: $description."
}

has_comment() { [[ $(gh pr view "$1" --json comments --jq '.comments[].body') == *"$2"* ]]; }
has_line() { git fetch --quiet origin "$1" 2>/dev/null && git grep --quiet --fixed-strings "$2" FETCH_HEAD -- CLAUDE.md; }
has_pull_request() { [[ -n $(gh pr list --head "$1" --json number --jq '.[].number') ]]; }

# Runs the Nth shell example of the tutorial.
run_tutorial_step() {
  eval "$(awk -v step="$1" '/^```/ { is_open = /sh$/ && ++count == step; next } is_open' "$project_root/docs/tutorial.md")"
}

if [[ $(gh repo view "$GH_REPO" --json isEmpty --jq .isEmpty) != true ]]; then
  echo "$GH_REPO has commits. Pass an empty scratch repository." >&2
  exit 1
fi

export GIT_AUTHOR_NAME='memprune smoke test' GIT_COMMITTER_NAME='memprune smoke test' EMAIL=smoke@example.invalid
cd "$(mktemp -d)"
run_tutorial_step 1
git branch --move main
git config credential.helper '!gh auth git-credential'
git remote add origin "$(gh repo view "$GH_REPO" --json url --jq .url)"
node "$project_root/dist/cli/index.js" init --action "$action"
echo 'max_lines: 10' >.memprune.yaml
git add --all
git commit --quiet --message 'Adopt memprune'
git push --quiet origin main

git switch --quiet --create rename
git mv src/db.js src/pool.js
git commit --quiet --message 'Rename the pool module'
git push --quiet origin rename
gh pr create --base main --head rename --title 'Rename the pool module' --body 'Smoke test.'
wait_until 'the review reports the stale line' has_comment rename stale-reference

gh pr comment rename --body '/memprune fix'
wait_until 'the fix is on the branch' has_line rename src/pool.js

gh workflow run memprune.yml --ref main
wait_until 'the prune pull request is open' has_pull_request memprune/prune
wait_until 'its branch has the pointer' has_line memprune/prune memories/topics/releasing.md
