// Random histories of a team's work, checked against a model that only knows which words people typed and deleted.
import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { isActive, isRetired } from '../../src/model/entry.js';
import { findRestoreObstacle, restoreEntry } from '../../src/store/edit/archive.js';
import { StoreEditor } from '../../src/store/edit/store-editor.js';
import { assertProperty, buildFiles, loadStoreFromFiles, syncFiles } from '../support/core.js';
import { pruned } from '../support/prune.js';
import { findMergeBase, listFirstParents, mergeTrees } from './memory-git.js';

const VERBS = ['Format', 'Review', 'Measure', 'Publish', 'Document', 'Translate', 'Compress'];
const NOUNS = [
  'invoices',
  'queues',
  'tables',
  'icons',
  'routes',
  'fixtures',
  'schemas',
  'reports',
  'caches',
  'fonts',
  'logs',
];

/** Each typed line and each rewording has a word of its own, such as "zq12", so that it can be counted anywhere. */
const listWords = (text) => text.replace(/^(<!--|#|key:|.*\.md\b).*/gm, '').match(/\bzq\d+\b/g) ?? [];
const pick = (items, index) => items[index % items.length];
const isMarkdown = (path) => path.endsWith('.md');
const filterFiles = (files, accepts) => Object.fromEntries(Object.entries(files).filter(([path]) => accepts(path)));

class Project {
  files = {};
  /** The words that the agent must be able to read. */
  words = new Set();
  counter = 0;
  branch = 0;
  heads = [];

  async start({ order, targets }) {
    this.files['.memprune.yaml'] = stringify({ order, targets, max_lines: 20 });
    for (const [index, section] of ['Style', 'Style', 'Git'].entries())
      this.files[`memories/${index + 1}0-rule.yaml`] = stringify({
        key: `rule-${index}`,
        section,
        content: this.createRule(),
      });
    const steps = Array.from({ length: 12 }, () => `- ${this.createRule()}`).join('\n');
    this.files['memories/40-releasing.yaml'] = stringify({ key: 'releasing', title: 'Releasing', content: steps });
    this.files = await buildFiles(this.files);
    this.commit();
    this.heads[1] = this.head;
  }

  get head() {
    return this.heads[this.branch];
  }

  createWord() {
    const word = `zq${this.counter++}`;
    this.words.add(word);
    return word;
  }

  createRule() {
    return `${pick(VERBS, this.counter)} the ${pick(NOUNS, this.counter)} with ${this.createWord()}.`;
  }

  /** Calls `edit` with the lines of one file and the index of one of its rules. */
  editLines(accepts, index, edit) {
    const rules = Object.keys(this.files)
      .filter((path) => accepts(path) && !path.includes('archive'))
      .sort()
      .flatMap((path) =>
        this.files[path]
          .split('\n')
          .flatMap((line, at) => (listWords(line).some((word) => this.words.has(word)) ? { path, at } : [])),
      );
    if (rules.length === 0) return;
    // The long section has most lines, so the first ones get extra weight.
    const { path, at } = index % 2 === 0 ? pick(rules, index >> 1) : pick(rules.slice(0, 4), index >> 1);
    const lines = this.files[path].split('\n');
    edit(lines, at);
    this.files[path] = lines.join('\n');
  }

  reword(accepts, index) {
    this.editLines(
      accepts,
      index,
      (lines, at) => (lines[at] = lines[at].replace(/\.(?="?$)/, () => ` and ${this.createWord()}.`)),
    );
  }

  commit(parents = this.head ? [this.head] : []) {
    this.heads[this.branch] = {
      files: { ...this.files },
      words: new Set(this.words),
      parents,
      sequence: this.counter++,
    };
  }

  checkOut() {
    [this.files, this.words] = [{ ...this.head.files }, new Set(this.head.words)];
  }

  /** Applies the change from `base` to `theirs`. A person resolves no conflict other than by a build. */
  async merge(base, theirs, parents) {
    const { files, conflicts } = mergeTrees(base.files, this.files, theirs.files);
    if (conflicts.some(({ path, isDeleted }) => isDeleted || !isMarkdown(path))) return;
    this.files = files;
    this.words = this.words.union(theirs.words.difference(base.words)).difference(base.words.difference(theirs.words));
    if (conflicts.length === 0 || (await this.build())) this.commit(parents);
    else this.checkOut();
  }

  /** Syncs in memory and checks the result. */
  async verify() {
    const result = await syncFiles(this.files, ...listFirstParents(this.head).map(({ files }) => files), {});
    const { entries } = loadStoreFromFiles(result.files);
    const listEntryWords = (accepts) => entries.filter(accepts).flatMap(({ content }) => listWords(content));
    const readable = new Set(Object.values(filterFiles(result.files, isMarkdown)).flatMap(listWords));
    const active = listEntryWords(isActive);
    const kept = result.conflicts.length > 0 ? readable.union(new Set(active)) : readable;
    const reportedKeys = result.events.flatMap(({ kind, key }) => (kind === 'archived' ? key : []));
    const archived = new Set(listEntryWords((entry) => isRetired(entry) && reportedKeys.includes(entry.key)));
    expect({ lost: [...this.words.difference(kept).difference(archived)] }).toEqual({ lost: [] });
    expect({ doubled: active.filter((word, index) => active.indexOf(word) < index) }).toEqual({ doubled: [] });
    return { ...result, readable };
  }

  /** Returns false if a conflict stops the build. */
  async build() {
    const { files, conflicts, readable } = await this.verify();
    if (conflicts.length > 0) return false;
    [this.files, this.words] = [files, readable];
    expect((await this.verify()).files).toEqual(files);
    return true;
  }

  /** Commits the files that `accepts` selects, and goes on in a fresh clone. */
  async commitPartially(accepts) {
    if (!(await this.build())) return;
    this.files = { ...filterFiles(this.head.files, (path) => !accepts(path)), ...filterFiles(this.files, accepts) };
    const committed = new Set(Object.values(filterFiles(this.files, isMarkdown)).flatMap(listWords));
    this.words = this.words.intersection(committed);
    this.commit();
  }
}

const isEntryPath = (path) => path.startsWith('memories/') && !isMarkdown(path);

const STEPS = {
  typeRule: (project, index) =>
    project.editLines(isMarkdown, index, (lines, at) => lines.splice(at + 1, 0, `- ${project.createRule()}`)),
  typeSection: (project, index) =>
    project.editLines(isMarkdown, index, (lines, at) =>
      lines.splice(
        lines.indexOf('', at),
        0,
        '',
        `## ${pick(['Testing', 'Deploying'], index)}`,
        '',
        `- ${project.createRule()}`,
      ),
    ),
  rewordText: (project, index) => project.reword(isMarkdown, index),
  deleteText: (project, index) =>
    project.editLines(isMarkdown, index, (lines, at) => {
      for (const word of listWords(lines[at])) project.words.delete(word);
      const includesMarker = index % 3 === 0 && lines[at - 1].startsWith('<!--') && lines[at + 1] === '';
      lines.splice(at - Number(includesMarker), includesMarker ? 3 : 1);
    }),
  addEntry(project, index) {
    project.files[`memories/${(index % 5) + 1}5-new-${project.counter}.yaml`] = stringify({
      section: pick(['Style', 'Git'], index),
      content: project.createRule(),
    });
  },
  rewordEntry: (project, index) => project.reword(isEntryPath, index),
  build: (project) => project.build(),
  commit: (project) => project.commit(),
  async buildAndCommit(project) {
    if (await project.build()) project.commit();
  },
  commitTrackedFiles: (project) => project.commitPartially((path) => path in project.head.files),
  commitMarkdownFiles: (project) => project.commitPartially(isMarkdown),
  switchBranch(project) {
    project.commit();
    project.branch = 1 - project.branch;
    project.checkOut();
  },
  merge(project) {
    project.commit();
    const theirs = project.heads[1 - project.branch];
    return project.merge(findMergeBase(project.head, theirs), theirs, [project.head, theirs]);
  },
  revert(project, index) {
    project.commit();
    const commit = pick(listFirstParents(project.head).slice(0, -1).slice(0, 4), index);
    // Reverting the commit that synced or built a text takes that text back too.
    const [parentCommit] = commit.parents;
    const collectWords = ({ files }, accepts) => new Set(Object.values(filterFiles(files, accepts)).flatMap(listWords));
    const [stored, rendered] = [isEntryPath, isMarkdown].map((accepts) =>
      collectWords(commit, accepts).difference(collectWords(parentCommit, accepts)),
    );
    const parent = { ...parentCommit, words: parentCommit.words.difference(stored.union(rendered)) };
    return project.merge(commit, parent, [project.head]);
  },
  rename(project) {
    const { 'CLAUDE.md': text, ...others } = project.files;
    if (text && !others['AGENTS.md'] && project.head.files['CLAUDE.md'])
      project.files = { ...others, 'AGENTS.md': text };
  },
  async prune(project) {
    if (await project.build()) project.files = (await pruned(project.files)).files;
  },
  async restore(project, index) {
    if (!(await project.build())) return;
    const store = loadStoreFromFiles(project.files);
    const isAbsent = ({ content }) => listWords(content).every((word) => !project.words.has(word));
    const entry = pick(
      store.entries.filter((each) => isRetired(each) && isAbsent(each) && !findRestoreObstacle(store, each.key)),
      index,
    );
    if (!entry) return;
    const editor = new StoreEditor(store);
    const restored = restoreEntry(editor, entry.key, '2027-03-01').entry;
    project.files = await buildFiles(project.files, editor.listChanges());
    for (const word of listWords(restored.content)) project.words.add(word);
  },
};

const scenario = fc.tuple(
  fc.record({
    order: fc.constantFrom('path', 'priority'),
    targets: fc.constantFrom(['claude'], ['agents'], ['claude', 'agents']),
  }),
  fc.array(fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.nat(99)), { maxLength: 16, size: 'max' }),
);

test('no typed line is lost or doubled by any interleaving of edits, commits, merges, reverts and prunes', () =>
  assertProperty(
    scenario,
    async ([setup, steps]) => {
      const project = new Project();
      await project.start(setup);
      for (const [name, index] of steps) {
        await STEPS[name](project, index);
        await project.verify();
      }
    },
    40,
  ));
