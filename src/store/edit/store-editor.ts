import { posix } from 'node:path';
import {
  describeVendoredEntry,
  type Entry,
  type EntryFields,
  isRetired,
  normalizeEntryKey,
} from '../../model/entry.js';
import type { FileChange } from '../../model/snapshot.js';
import { UserError } from '../../util/errors.js';
import { findUnusedName, appendSuffix } from '../../util/text.js';
import { readEntryFile } from '../load/entry-file.js';
import type { Store } from '../load/store.js';
import { type FieldEdits, toYaml } from './field-splices.js';
import { FileEditor } from './file-editor.js';

/** Collects changes to a store's files. Nothing happens until a shell applies `listChanges()`. */
export class StoreEditor {
  readonly store: Store;

  private readonly editors = new Map<string, FileEditor>();
  private readonly others: FileChange[] = [];
  /** In lower case, since macOS and Windows take "A.yaml" and "a.yaml" for one file. */
  private readonly takenPaths: Set<string>;
  private readonly takenKeys: Set<string>;
  private readonly lastSuffixes = new Map<string, number>();

  constructor(store: Store) {
    this.store = store;
    this.takenPaths = new Set([...store.files.keys()].map(normalizeEntryKey));
    this.takenKeys = new Set(store.entries.filter((entry) => !isRetired(entry)).map(({ id }) => id));
  }

  getFileEditor(path: string): FileEditor {
    const file = this.store.files.get(path);
    if (file?.vendor)
      throw new UserError(
        `${path} is vendored from ${file.vendor.source}. Change its entries there, and run \`memprune update\`.`,
      );
    const editor = this.editors.get(path) ?? new FileEditor(path, file?.text ?? '');
    this.editors.set(path, editor);
    return editor;
  }

  setFields(entry: Entry, edits: FieldEdits): void {
    const { origin } = entry;
    if (origin.vendor) throw new UserError(describeVendoredEntry(entry));
    this.getFileEditor(origin.file).set(origin.index, edits);
  }

  /** Reserves `preferred`, with a numeric suffix if it is taken. */
  claimPath(preferred: string): string {
    const extension = posix.extname(preferred);
    const path =
      findUnusedName(preferred.slice(0, -extension.length), (name) => this.isTaken(name + extension)) + extension;
    this.takenPaths.add(normalizeEntryKey(path));
    return path;
  }

  claimKey(preferred: string): string {
    // Starting at the last suffix keeps thousands of equal keys from taking quadratic time.
    let suffix = this.lastSuffixes.get(preferred) ?? 1;
    while (this.takenKeys.has(normalizeEntryKey(appendSuffix(preferred, suffix)))) suffix++;
    this.lastSuffixes.set(preferred, suffix);
    this.takenKeys.add(normalizeEntryKey(appendSuffix(preferred, suffix)));
    return appendSuffix(preferred, suffix);
  }

  /** A dangling symlink is no entry file, but writing there would follow it. */
  private isTaken(path: string): boolean {
    return this.takenPaths.has(normalizeEntryKey(path)) || this.store.snapshot.readLinkTarget(path) !== undefined;
  }

  writeFile(path: string, text: string | null): void {
    this.others.push({ path, text });
  }

  /** Writes a new entry to a file of its own, and returns that file's path. */
  createEntry(preferredPath: string, { content, ...fields }: EntryFields): string {
    const path = this.claimPath(preferredPath);
    // With a final newline, multi-line content is written as a plain `|` block.
    const text = toYaml({ ...fields, content: content.includes('\n') ? `${content}\n` : content });
    const [problem] = readEntryFile(path, text).problems;
    if (problem) throw new UserError(`The entry \`${fields.key ?? ''}\` would not be valid: ${problem.message}`);
    this.writeFile(path, text);
    return path;
  }

  listChanges(): FileChange[] {
    const edited = [...this.editors].map(([path, editor]) => ({ path, text: editor.finish() }));
    return [...this.others, ...edited.filter(({ path, text }) => text !== this.store.files.get(path)?.text)];
  }
}
