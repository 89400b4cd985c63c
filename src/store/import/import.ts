import type { Entry } from '../../model/entry.js';
import { FileTree, getParentDirectory } from '../../model/file-tree.js';
import { BEGIN } from '../../model/markers.js';
import { isNestedTarget, getLinkBaseDirectory } from '../../model/nested-targets.js';
import { listGeneratedEntries } from '../../model/route.js';
import { type FileChange, resolveRealPath } from '../../model/snapshot.js';
import { validateTargetName, resolveTarget, TARGETS } from '../../model/targets/catalog.js';
import { createLazyGetter, deduplicate } from '../../util/collections.js';
import { UserError } from '../../util/errors.js';
import { isBlank } from '../../util/text.js';
import type { IsoDateTime } from '../../util/time.js';
import { EditSequence } from '../edit/edit-sequence.js';
import { StoreEditor } from '../edit/store-editor.js';
import type { Store } from '../load/store.js';
import { formatLabel } from '../render/body.js';
import { rebaseLinks } from '../render/links.js';
import { subtractExistingText } from './differences.js';
import { splitIntoDrafts, type Granularity, separateRedLines } from './drafts.js';
import { closeUnterminatedFences } from './fences.js';
import { extractManagedText } from './in-place.js';
import { parseRuleSource, type RuleSource } from './rule-files.js';
import { listChangedSettings, writeSettings } from './settings.js';
import { DraftWriter, type WrittenEntry } from './write-drafts.js';

export interface ImportedFile {
  path: string;
  entries: WrittenEntry[];
  /** A `managed` file becomes a target. A `copied` one stays as it is. */
  mode: 'managed' | 'copied';
  /** The target that serves its agent from now on. */
  target?: string;
  isOnDemand?: boolean;
  /** The front-matter field because of which it was not imported. */
  lostCondition?: string;
  /** The number of lines that another tool's block separates from the managed block. */
  skippedLineCount?: number;
  /** The number of unterminated code fences that were closed before a section. */
  closedFenceCount?: number;
}

export interface ImportPlan {
  files: ImportedFile[];
  edits: FileChange[];
  settings: string[];
}

export interface ImportOptions {
  granularity: Granularity;
  today: IsoDateTime;
}

/** Imports `paths` in order, each into the store that the previous ones produced, so that copies are imported once. */
export function planImport(original: Store, paths: readonly string[], options: ImportOptions): ImportPlan {
  const edits = new EditSequence(original);
  const files = paths.map((path) => {
    const { store } = edits;
    const text = store.snapshot.read(path);
    if (text === undefined)
      throw new UserError(`${path} does not exist. Name a Markdown file or a directory of rule files.`);
    const editor = new StoreEditor(store);
    const rule = parseRuleSource(store.snapshot, path, text);
    const file = rule
      ? importRuleFile(editor, path, text, rule, options)
      : importManagedFile(editor, path, text, options);
    const changes = editor.listChanges();
    if (changes.length === 0) return file;
    const settings = writeSettings(store, { targets: addTarget(store, file.target), order: 'path' });
    edits.add([...changes, settings]);
    return file;
  });
  return { files, edits: edits.changes, settings: listChangedSettings(original.config, edits.store.config) };
}

export const toTargetName = (path: string): string => [...TARGETS].find(([, { file }]) => file === path)?.[0] ?? path;

function addTarget({ config, entries, snapshot }: Store, target: string | undefined): string[] {
  if (target === undefined) return config.targets;
  // The default target is replaced, because it would create a file that the team does not have.
  const [only = '', second] = config.targets;
  const isDefault = !second && entries.length === 0 && !snapshot.read(resolveTarget(only).file)?.includes(BEGIN);
  return isDefault && !isNestedTarget(target) ? [target] : deduplicate([...config.targets, target]);
}

function importManagedFile(editor: StoreEditor, path: string, original: string, options: ImportOptions): ImportedFile {
  const { snapshot, config } = editor.store;
  const target = toTargetName(path);
  if (validateTargetName(target))
    throw new UserError(`${path} cannot be imported: it must be a Markdown file whose name ends in .md.`);
  const { importedLines, text, skippedLineCount } = extractManagedText(path, original);
  const { lines, closedFenceCount } = closeUnterminatedFences(importedLines);
  if (lines.every(isBlank)) return { path, mode: 'managed', entries: [] };
  editor.writeFile(resolveRealPath(snapshot, path), text);
  const scope = isNestedTarget(path) ? [`${getParentDirectory(path)}/`] : undefined;
  // Only an entry with the same scope and no label makes a draft redundant.
  const present = listGeneratedEntries(editor.store).filter(
    (entry) => entry.scope.join() === (scope?.join() ?? '') && formatLabel({ ...entry, scope: [] }, config) === '',
  );
  const entries = writeEntries(editor, { path, target, lines, fields: { scope } }, present, options);
  return { path, mode: 'managed', target, skippedLineCount, closedFenceCount, entries };
}

function importRuleFile(
  editor: StoreEditor,
  path: string,
  text: string,
  rule: RuleSource,
  options: ImportOptions,
): ImportedFile {
  const { body, fields, target, lostCondition } = rule;
  if (text.includes(BEGIN) || lostCondition) return { path, mode: 'copied', entries: [], lostCondition };
  // The file stays, so a rule that was imported and then retired must not come back.
  const present = editor.store.entries.filter(({ scope }) => scope.join() === (fields.scope?.join() ?? ''));
  const entries = writeEntries(
    editor,
    { path, target, lines: closeUnterminatedFences(body).lines, fields },
    present,
    options,
  );
  return { path, mode: 'copied', target, isOnDemand: fields.load !== undefined, entries };
}

interface ImportSource extends Pick<RuleSource, 'fields' | 'target'> {
  path: string;
  lines: readonly string[];
}

function writeEntries(
  editor: StoreEditor,
  source: ImportSource,
  present: readonly Entry[],
  { granularity, today }: ImportOptions,
) {
  const { path, target, lines, fields } = source;
  const linkDirectory = getLinkBaseDirectory(
    { scope: fields.scope ?? [] },
    { targets: addTarget(editor.store, target) },
  );
  const tree = createLazyGetter(() => new FileTree(editor.store.snapshot.paths()));
  const text = rebaseLinks(lines.join('\n'), getParentDirectory(path), linkDirectory, tree);
  const drafts = splitIntoDrafts(text.split('\n'), granularity);
  // A rule that loads on request applies to one task, so it is never a red line.
  const apart = fields.load ? drafts : drafts.flatMap(separateRedLines);
  return new DraftWriter(editor, today, path).write(subtractExistingText(apart, present), fields, present);
}
