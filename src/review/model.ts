import type { Correction } from '../lint/fixes.js';
import type { Finding } from '../model/finding.js';
import type { FileImpact, TaskImpact } from './impact.js';
import type { PlainChange } from './plain-changes.js';

export const CHANGE_KINDS = [
  'added',
  'changed',
  'moved',
  'superseded',
  'archived',
  'expired',
  'restored',
  'disabled',
  'deleted',
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** Whether agents no longer read an entry after a change of this kind. */
export const isRemoval = (kind: ChangeKind): boolean =>
  ['superseded', 'archived', 'expired', 'disabled', 'deleted'].includes(kind);

export interface ChangeRow {
  kind: ChangeKind;
  key: string;
  file: string;
  priority: string;
  taskTypes: string[];
  note: string;
  diff: string[];
  /** The entry was protected at the base, and other protected entries did not take its text over unchanged. */
  isProtected: boolean;
  /** The file from whose hand-written text it was imported. */
  importedFrom?: string;
}

/** The report on a change, as plain data with secrets masked. */
export interface Review {
  changes: ChangeRow[];
  plainChanges: PlainChange[];
  alerts: string[];
  coreDiff: string[];
  tasks: TaskImpact[];
  files: FileImpact[];
  /** The findings that the change introduces and, if it changes the store, every error in the store. */
  findings: Finding[];
  /** The corrections that `--fix` would apply for `findings`. */
  corrections: Correction[];
  /** If false, the change gets no comment and cannot fail. */
  affectsMemory: boolean;
}

export const NO_CHANGES: Review = {
  changes: [],
  plainChanges: [],
  alerts: [],
  coreDiff: [],
  tasks: [],
  files: [],
  findings: [],
  corrections: [],
  affectsMemory: false,
};
