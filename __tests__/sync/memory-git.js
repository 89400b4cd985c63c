// Enough of git, in memory, for thousands of histories. Only a file that both sides changed goes to `git merge-file`.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../support/repo.js';

const directory = createTempDirectory();

function mergeText(base, ours, theirs) {
  for (const [name, text] of Object.entries({ base, ours, theirs })) writeFileSync(join(directory, name), text);
  const { stdout, status } = spawnSync('git', ['merge-file', '-p', 'ours', 'base', 'theirs'], {
    cwd: directory,
    encoding: 'utf8',
  });
  return { text: stdout, hasConflict: status !== 0 };
}

/** Merges three trees. A file with a conflict has conflict markers, or our version if one side deleted it. */
export function mergeTrees(base, ours, theirs) {
  const files = {};
  const conflicts = [];
  for (const path of new Set([ours, theirs].flatMap(Object.keys))) {
    let text = ours[path] === base[path] ? theirs[path] : ours[path];
    if (new Set([base[path], ours[path], theirs[path]]).size === 3) {
      const isDeleted = ours[path] === undefined || theirs[path] === undefined;
      const merged = isDeleted ? { text, hasConflict: true } : mergeText(base[path] ?? '', ours[path], theirs[path]);
      if (merged.hasConflict) conflicts.push({ path, isDeleted });
      text = merged.text;
    }
    if (text !== undefined) files[path] = text;
  }
  return { files, conflicts };
}

/** `commit` and its first parents, newest first. */
export const listFirstParents = (commit) => (commit ? [commit, ...listFirstParents(commit.parents[0])] : []);

function collectAncestors(commit, found = new Set()) {
  if (!found.has(commit)) for (const parent of commit.parents) collectAncestors(parent, found);
  return found.add(commit);
}

export const findMergeBase = (a, b) =>
  [...collectAncestors(a).intersection(collectAncestors(b))].sort((x, y) => y.sequence - x.sequence)[0];
