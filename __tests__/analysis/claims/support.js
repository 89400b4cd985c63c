// Repositories with history, in memory, and the staleness rules run on them.
import { createClaimContext } from '../../../src/analysis/claims/context.js';
import { listReferences } from '../../../src/analysis/claims/references.js';
import findStaleNames from '../../../src/lint/rules/stale-name.js';
import findStaleReferences from '../../../src/lint/rules/stale-reference.js';
import findStaleValues from '../../../src/lint/rules/stale-value.js';
import { parsePassage } from '../../../src/markdown/blocks.js';
import { applyConfigDefaults } from '../../../src/model/config.js';
import { FileTree, getParentDirectory } from '../../../src/model/file-tree.js';
import { createHistory } from '../../../src/model/history.js';
import { createMemorySnapshot } from '../../../src/model/snapshot.js';

const CONFIG = applyConfigDefaults({ targets: ['claude'] });
/** The key under which a commit lists its renames, as new paths by old path. */
const RENAMES = Symbol('renames');

export const joinLines = (...lines) => lines.join('\n');
export const toCodeBlock = (language, ...lines) => joinLines('```' + language, ...lines, '```');
export const toEmptyFiles = (paths) => Object.fromEntries((paths.match(/\S+/g) ?? []).map((path) => [path, '']));
export const toPackageJson = (fields) => ({ 'package.json': JSON.stringify(fields, null, 2) });
export const toDependencies = (dependencies) => toPackageJson({ dependencies });
export const toFiles = (directory, names) =>
  Object.fromEntries(names.split(' ').map((name) => [`${directory}/${name}`, `// ${name}\n`]));
export const repeatLines = (count, formatLine) =>
  Array.from({ length: count }, (_, index) => formatLine(index)).join('');

/** A blob's id is its text after a "#". */
const toBlob = (text) => (typeof text === 'string' ? `#${text}` : undefined);

/**
 * Each of `changes` is a commit that maps paths to texts, where null deletes. The commits are `c0`, then `c1` on
 * 2026-11-01 and so on. With `isReview`, the last one is the change under review.
 */
function createSnapshot(changes, { isReview = false, isShallow = false }) {
  let files = {};
  const steps = changes.map((change, index) => {
    files = Object.fromEntries(Object.entries({ ...files, ...change }).filter(([, text]) => text !== null));
    const day = new Date(Date.UTC(2026, 9, 31 + index)).toISOString().slice(0, 10);
    return { change, files, commit: { id: `c${index}`, day, age: changes.length - 1 - index } };
  });
  const [base, head] = steps.slice(-2);
  const committed = isReview ? [{ ...base, change: base.files, commit: { id: 'base', age: 0 } }] : steps;
  const listPaths = (change, isSelected) => Object.keys(change).filter((path) => isSelected(change[path]));
  const history = createHistory({
    isReview,
    isShallow: () => isShallow,
    listCommits: () => committed.map(({ commit }) => commit).reverse(),
    listDeletions: () =>
      (isReview ? [{ ...head, commit: {} }] : steps.toReversed()).map(({ change, commit }, age) => {
        const renames = change[RENAMES] ?? new Map();
        const added = new FileTree(
          listPaths(change, (text) => text !== null).filter((path) => ![...renames.values()].includes(path)),
        );
        return {
          commit: commit.id,
          day: commit.day,
          age,
          paths: listPaths(change, (text) => text === null),
          getAdditions: () => ({ renames, added }),
        };
      }),
    listVersions: (roots) =>
      committed.flatMap(({ change, commit }) =>
        Object.keys(change).flatMap((path) =>
          roots.some((root) => `${path}/`.startsWith(`${root}/`)) ? { commit, path, blob: toBlob(change[path]) } : [],
        ),
      ),
    listDifferences: (commits) =>
      commits.map((commit) => {
        const old = committed.find((step) => step.commit === commit).files;
        return new Map(
          Object.keys({ ...old, ...files }).flatMap((path) =>
            old[path] === files[path] ? [] : [[path, toBlob(old[path])]],
          ),
        );
      }),
    readBlobs: (ids) => ids.map((id) => id.slice(1)),
  });
  return { ...createMemorySnapshot(files), history: () => history };
}

export const toRename = (from, to, text) => ({ [from]: null, [to]: text, [RENAMES]: new Map([[from, to]]) });

/**
 * Returns the commits that end in `finalFiles`. In each of `descriptions`, oldest first, "a>b" renames a file, "-a"
 * deletes one and "+a" adds one. An object instead has the texts that the commit replaced.
 */
export function toCommits(finalFiles, ...descriptions) {
  const files = typeof finalFiles === 'string' ? toEmptyFiles(finalFiles) : { ...finalFiles };
  const commits = descriptions.toReversed().map((description) => {
    const renames = new Map();
    const previous = typeof description === 'string' ? {} : { ...description };
    for (const word of typeof description === 'string' ? description.match(/\S+/g) : []) {
      const [from, to] = word.split('>');
      if (to) renames.set(from, to);
      Object.assign(
        previous,
        to ? { [from]: files[to] ?? '', [to]: undefined } : { [word.slice(1)]: word[0] === '-' ? '' : undefined },
      );
    }
    const change = Object.fromEntries(Object.keys(previous).map((path) => [path, files[path] ?? null]));
    Object.assign(files, previous);
    return { ...change, [RENAMES]: renames };
  });
  return [Object.fromEntries(Object.entries(files).filter(([, text]) => text !== undefined)), ...commits.reverse()];
}

function toInstruction(text, { file = 'CLAUDE.md', scope = [], ...fields }) {
  const passage = parsePassage(text.replace(/^---[^]*?---/, (frontMatter) => frontMatter.replace(/./g, '')));
  const directory = getParentDirectory(file);
  return { file, fileText: text, passage, audience: { scope }, directory, linkDirectory: directory, ...fields };
}

/** Returns the findings on the instruction file after `commits`, which must write it. */
export async function checkCommits(commits, options = {}) {
  const snapshot = createSnapshot(commits, options);
  const instruction = toInstruction(snapshot.read(options.file ?? 'CLAUDE.md'), options);
  const context = { snapshot, store: { config: CONFIG }, texts: async () => [instruction] };
  const rules = options.rules ?? [findStaleReferences, findStaleNames, findStaleValues];
  return (await Promise.all(rules.map((rule) => rule(context)))).flat();
}

/** Returns the stale references of `text`, which the first of `commits` writes. */
export const checkText = (text, [first, ...later], options = {}) =>
  checkCommits([{ ...first, [options.file ?? 'CLAUDE.md']: text }, ...later], {
    rules: [findStaleReferences],
    ...options,
  });

/** Resolves the references of `text` in a repository of `files` without history. */
export const resolveReferences = (text, files, options = {}) =>
  listReferences(createClaimContext(createMemorySnapshot(files), CONFIG, [toInstruction(text, options)]));

/**
 * Describes the stale names and values of a `text` that was committed with the files `before`, after the change
 * `after`: the characters of each finding, and " → " with its fix. Ten more commits hide the change from the recent ones.
 */
export async function describeFindings(text, before, after, options = {}) {
  const commits = [
    { ...before, [options.file ?? 'CLAUDE.md']: text },
    after,
    ...Array(options.isReview ? 0 : 10).fill({}),
  ];
  const findings = await checkCommits(commits, { rules: [findStaleNames, findStaleValues], ...options });
  return findings
    .map(({ range: { line, column, endColumn }, fix }) => {
      const reported = text.split(/\r?\n/)[line - 1].slice(column - 1, endColumn - 1);
      return fix ? `${reported} → ${fix.text}` : reported;
    })
    .join('; ');
}

export function applyFixes(text, findings) {
  const lines = text.split('\n');
  for (const { range, text: replacement } of findings
    .flatMap(({ fix }) => fix ?? [])
    .sort((a, b) => b.range.column - a.range.column)) {
    const line = lines[range.line - 1];
    lines[range.line - 1] = line.slice(0, range.column - 1) + replacement + line.slice(range.endColumn - 1);
  }
  return lines.join('\n');
}
