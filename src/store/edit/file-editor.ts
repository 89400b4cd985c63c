import { computeEntryFingerprint } from '../../model/fingerprint.js';
import { UserError } from '../../util/errors.js';
import { readEntryFile } from '../load/entry-file.js';
import { type EntryFileLayout, parseEntryLayout, type EntryNode } from '../load/entry-nodes.js';
import { normalizeYamlText } from '../load/yaml.js';
import { type FieldEdits, planFieldSplices, toYaml } from './field-splices.js';
import { planInsertionSplice, planRemovalSplices, extractEntryText } from './item-splices.js';
import { type Splice, applySplices } from './splice.js';

/** Collects edits to one entry file, so that it is parsed once however many of its entries change. */
export class FileEditor {
  private readonly path: string;
  private readonly original: string;

  private readonly body: string;
  private readonly layout: EntryFileLayout;
  private readonly splices: Splice[] = [];
  private readonly removed = new Set<EntryNode>();
  private readonly edited = new Map<number, FieldEdits>();
  private insertedAt: number | undefined;

  constructor(path: string, original: string) {
    this.path = path;
    this.original = original;
    this.body = normalizeYamlText(original);
    this.layout = parseEntryLayout(this.body);
  }

  /** Whether the file is one entry and nothing else, so that moving the entry is moving the file. */
  get isOneEntry(): boolean {
    return (
      this.layout.entryNodes.length === 1 && this.layout.documents.length === 1 && !this.layout.entryNodes[0]?.list
    );
  }

  set(index: number, edits: FieldEdits): this {
    this.edited.set(index, { ...this.edited.get(index), ...edits });
    return this;
  }

  /** Removes the entry at `index`, and returns it as the text of a file of its own. */
  remove(index: number): string {
    const getSlot = this.getSlot(index);
    this.removed.add(getSlot);
    if (this.isOneEntry) return this.original;
    const text = extractEntryText(this.body, this.layout, getSlot);
    // An alias refers to an anchor that stays in this file, so its value is expanded.
    return JSON.stringify(parseEntryLayout(text).entryNodes[0]?.value) === JSON.stringify(getSlot.value)
      ? text
      : toYaml(getSlot.value);
  }

  insert(index: number, entryText: string): this {
    this.insertedAt = Math.min(index, this.layout.entryNodes.length);
    this.splices.push(planInsertionSplice(this.body, this.layout, index, normalizeYamlText(entryText)));
    return this;
  }

  /** Returns the new text, or null if no entry is left. Throws if the edits would change another entry. */
  finish(): string | null {
    if (this.isOneEntry && this.removed.size > 0) return null;
    const edits = [...this.edited].filter(([index]) => !this.removed.has(this.getSlot(index)));
    const body = applySplices(this.body, [
      ...this.splices,
      ...edits.flatMap(([index, fields]) => planFieldSplices(this.body, this.getSlot(index).node, fields)),
      ...planRemovalSplices(this.body, this.layout, this.removed),
    ]);
    if (/^[\s[\]-]*$/.test(body)) return null;
    const text = this.original.slice(0, this.original.length - this.body.length) + body;
    if (!this.preservesOtherEntries(text))
      throw new UserError(
        `${this.path} cannot be edited without changing more than is meant. Give the entry a file of its own, without YAML anchors or comments inside its values.`,
      );
    return text;
  }

  private getSlot(index: number): EntryNode {
    const getSlot = this.layout.entryNodes[index];
    if (!getSlot) throw new Error(`${this.path} has no entry ${index}`);
    return getSlot;
  }

  private preservesOtherEntries(text: string): boolean {
    const after = readEntryFile(this.path, text);
    const kept = readEntryFile(this.path, this.original).entries.filter(
      ({ origin }) => !this.removed.has(this.getSlot(origin.index)),
    );
    const entries = after.entries.filter((_, index) => index !== this.insertedAt);
    return (
      after.problems.length === 0 &&
      entries.length === kept.length &&
      kept.every((before, at) => {
        const [entry, edits] = [entries[at], this.edited.get(before.origin.index)];
        if (!entry) return false;
        return edits
          ? entry.content === (edits.content ?? before.content)
          : computeEntryFingerprint(entry) === computeEntryFingerprint(before);
      })
    );
  }
}

/** Returns `text`, a file with one entry, with `edits` applied. */
export const setFileFields = (path: string, text: string, edits: FieldEdits): string =>
  new FileEditor(path, text).set(0, edits).finish() ?? text;
