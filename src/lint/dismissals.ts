import { parsePassage } from '../markdown/blocks.js';
import { type Finding, isError } from '../model/finding.js';
import { isIgnored } from '../model/ignore.js';
import type { FileChange } from '../model/snapshot.js';
import { StoreEditor } from '../store/edit/store-editor.js';
import type { Store } from '../store/load/store.js';
import { deduplicate, groupBy, memoizeByIdentity } from '../util/collections.js';
import { computeShortHash, detectLineEnding, splitLines, stripBom } from '../util/text.js';
import { type Entry, isActive, isVendored } from '../model/entry.js';
import { createMemoryContext } from './memory.js';
import type { StoreContext } from './rule.js';
import { countFrontMatterLines } from '../markdown/front-matter.js';
import { parseIgnoreComments } from '../instructions/ignore-comments.js';

/** These describe the whole memory and not one line. The config's limits and `rules` control them. */
const GLOBAL_RULES = ['budget', 'outdated', 'priority-inflation', 'file-name'];

/** The subject of these is a whole sentence, and no name that a person would type. */
const STATEMENT_RULES = ['contradiction', 'near-duplicate', 'drifted-copy'];

/** A subject that an HTML comment with a comma-separated list can hold. */
const SIMPLE_SUBJECT = /^(?!.*--!?$)[^,<>`|\p{C}]{1,120}$/u;

/** An inherited entry can be changed only in its source. */
const indexEditableEntries = memoizeByIdentity(
  ({ entries }: Store) =>
    new Map(entries.filter((entry) => isActive(entry) && !isVendored(entry)).map((entry) => [entry.key, entry])),
);

/** An ignore comment has an effect only in a file that the rules read. */
const listMarkdownPaths = memoizeByIdentity(
  (store: Store) =>
    new Set([store.config.core_file, ...createMemoryContext(store, 0).plainFiles.map(({ path }) => path)]),
);

/** Returns the entry whose `ignore` would hold the dismissal of `finding`. */
function findOwner({ keys, file }: Finding, store: Store): Entry | undefined {
  const entries = keys.flatMap((key) => indexEditableEntries(store).get(key) ?? []);
  return entries.find(({ origin }) => origin.file === file) ?? entries[0];
}

export function isDismissible(finding: Finding, store: Store): boolean {
  if (isError(finding) || GLOBAL_RULES.includes(finding.rule)) return false;
  return finding.keys.length > 0 ? findOwner(finding, store) !== undefined : listMarkdownPaths(store).has(finding.file);
}

/** Identifies a finding across changes of its line number. */
export const getFindingId = ({ rule, file, keys, subject, message }: Finding): string =>
  computeShortHash(JSON.stringify([rule, file, keys, subject ?? (keys.length === 0 && message)]), 12);

/** Whether `item`, as `RULE` or `RULE:SUBJECT`, selects `finding`. The subject may also be its entry's key or its file. */
export const matchesIgnoreItem = ({ rule, subject, keys, file }: Finding, item: string): boolean =>
  [subject ?? file, file, ...keys].some((name) => isIgnored([item], rule, [name]));

export const formatIgnoreItem = ({ rule, subject }: Finding): string =>
  subject !== undefined && !STATEMENT_RULES.includes(rule) && SIMPLE_SUBJECT.test(subject)
    ? `${rule}:${subject}`
    : rule;

/** Returns the edits that silence the dismissible `findings`: an item in the entry's `ignore`, or else a comment in the Markdown file. */
export function planDismissals(store: Store, findings: readonly Finding[]): FileChange[] {
  const editor = new StoreEditor(store);
  const changes: FileChange[] = [];
  for (const [entry, group] of groupBy(findings, (finding) => findOwner(finding, store))) {
    if (entry) {
      const items = group.flatMap((finding) => {
        const { rule, keys, subject } = finding;
        const otherKeys = keys.filter((key) => key !== entry.key);
        if (otherKeys.length > 0) return otherKeys.map((key) => `${rule}:${key}`);
        return subject && !/\p{C}/u.test(subject) ? `${rule}:${subject}` : rule;
      });
      editor.setFields(entry, { ignore: deduplicate([...entry.ignore, ...items]) });
      continue;
    }
    for (const [path, inFile] of groupBy(group, ({ file }) => file)) {
      const markdown = store.snapshot.read(path) ?? '';
      const lines = splitLines(stripBom(markdown));
      changes.push({
        path,
        text: addIgnoreComments(markdown, inFile),
        removed: inFile.flatMap(({ line }) => lines[line - 1] ?? []),
      });
    }
  }
  return [...editor.listChanges(), ...changes];
}

/** Describes each recorded dismissal, with the entry or file that holds it. */
export function listDismissals({ store, plainFiles }: StoreContext): string[] {
  const describe = (items: readonly string[], holder: string) =>
    items.map((item) => `\`${item.trim()}\` is ignored in \`${holder}\``);
  return deduplicate([
    ...store.entries.filter(isActive).flatMap(({ ignore, key }) => describe(ignore, key)),
    ...plainFiles.flatMap(({ path, text }) => {
      const getItems = parseIgnoreComments(text);
      return describe(deduplicate(splitLines(text).flatMap((_, index) => getItems(index + 1))), path);
    }),
  ]);
}

/** A comment ends the finding's line if that is prose or a table row. Elsewhere it would change the content. */
function addIgnoreComments(markdown: string, findings: readonly Finding[]): string {
  const frontMatterLength = countFrontMatterLines(splitLines(stripBom(markdown)));
  const paragraphs = parsePassage(stripBom(markdown)).blocks.filter(
    ({ kind, line }) => (kind === 'paragraph' || kind === 'row') && line >= frontMatterLength,
  );
  const isProse = (index: number) =>
    paragraphs.some(({ line, text }) => index >= line && index < line + splitLines(text).length);
  const byIndex = groupBy(findings, ({ line }) => (isProse(line - 1) ? line - 1 : undefined));
  const formatItems = (group: readonly Finding[]) => deduplicate(group.map(formatIgnoreItem)).join(', ');
  const lines = markdown.split(/(?<=\n|\r(?!\n))/).map((line, index) => {
    const group = byIndex.get(index);
    // Trailing spaces or a backslash are a hard line break, and stay last.
    return group ? line.replace(/\\?\s*$/, (end) => ` <!-- memprune-ignore ${formatItems(group)} -->${end}`) : line;
  });
  const others = byIndex.get(undefined);
  const newline = detectLineEnding(markdown);
  const separator = /[\r\n]$/.test(markdown) ? newline : newline + newline;
  return lines.join('') + (others ? `${separator}<!-- memprune-ignore-file ${formatItems(others)} -->${newline}` : '');
}
