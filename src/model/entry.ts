import type { FromSchema } from 'json-schema-to-ts';
import { addDays, getEndTime, type IsoDateTime, getStartTime } from '../util/time.js';
import type { Config } from './config.js';
import type { collectionSchema, entrySchema } from './schemas.js';

/** The fields of an entry as written in its file. */
export type EntryFields = FromSchema<typeof entrySchema>;

export type ListField = 'section' | 'supersedes' | 'scope' | 'task_types' | 'target_users' | 'target_models' | 'ignore';
type DefaultedFields = Required<Pick<EntryFields, 'key' | 'status'>> & Record<ListField, readonly string[]>;

/** An entry with its aliases resolved and its defaults filled in. An empty list means "all". */
export interface Entry
  extends Omit<EntryFields, keyof DefaultedFields | 'id' | 'description' | 'archived' | 'priority'>, DefaultedFields {
  /** The result of `normalizeEntryKey(key)`, used for comparisons. */
  id: string;
  priority: number;
  origin: EntryOrigin;
}

export interface EntryOrigin {
  file: string;
  fileText: string;
  line: number;
  /** The zero-based index among the entries of `file`. */
  index: number;
  /** The line of each field's name. */
  fieldLines: Partial<Record<string, number>>;
  /** The first line of the `content` value. If `preservesLines`, each further content line is the next file line. */
  contentLine: number;
  preservesLines: boolean;
  /** The entry defines a YAML anchor, so other entries of its file may depend on it. */
  hasAnchor: boolean;
  /** Set if the entry is inherited from a shared store. */
  vendor?: VendorOrigin;
}

/** The header of a vendored file. `source` is its item of `extends`, and `never_prune_priority` is that store's setting. */
export type VendorOrigin = NonNullable<FromSchema<typeof collectionSchema>['vendored']>;

const NAMED_PRIORITIES = { low: 5, medium: 10, high: 15 };

export const parsePriority = (priority: NonNullable<EntryFields['priority']>): number =>
  typeof priority === 'number' ? priority : NAMED_PRIORITIES[priority];

export const formatPriority = (priority: number): string =>
  Object.entries(NAMED_PRIORITIES).find(([, value]) => value === priority)?.[0] ?? String(priority);

export const normalizeEntryKey = (key: string): string => key.normalize('NFC').toLowerCase();

export const isRetired = (entry: Entry): boolean => entry.status !== 'active';

export const isActive = (entry: Entry): boolean => !isRetired(entry) && !entry.disabled;

export const isOnDemand = (entry: Entry): boolean => entry.load === 'on-demand';

export const isCanary = (entry: Entry): boolean => entry.target_users.length + entry.target_models.length > 0;

/** A vendored entry is inherited through `extends`. Only `memprune update` may change it. */
export const isVendored = (entry: Entry): boolean => entry.origin.vendor !== undefined;

/** Returns the error message for an attempt to change a vendored entry. */
export const describeVendoredEntry = ({ key, origin }: Entry): string =>
  `\`${key}\` is inherited from ${origin.vendor?.source ?? 'a shared store'}. Change it there, and run \`memprune update\`.`;

/** For a vendored entry the source's threshold applies, so that a local setting cannot lift the protection. */
export const isProtected = (entry: Entry, config: Config): boolean =>
  entry.never_prune === true || entry.priority >= (entry.origin.vendor ?? config).never_prune_priority;

/** Returns the expiry from `active_until` or `temporary`, whichever is earlier. */
export function getExpiry({ active_until, temporary, created_at }: Entry, config: Config): IsoDateTime | undefined {
  const temporaryExpiry = temporary && created_at ? addDays(created_at, config.temp_expire_days) : undefined;
  return temporaryExpiry && active_until && getEndTime(temporaryExpiry) < getEndTime(active_until)
    ? temporaryExpiry
    : (active_until ?? temporaryExpiry);
}

export const isKeepUntilActive = (entry: Entry, now: number): boolean =>
  entry.keep_until !== undefined && now < getStartTime(entry.keep_until);

export function hasExpired(entry: Entry, config: Config, now: number): boolean {
  const end = getExpiry(entry, config);
  return end !== undefined && now >= getEndTime(end) && !isKeepUntilActive(entry, now);
}

/** Returns the location of `field`, or of the entry if it lacks that field. */
export const locateField = ({ origin }: Entry, field: keyof EntryFields): { file: string; line: number } => ({
  file: origin.file,
  line: origin.fieldLines[field] ?? origin.line,
});

/** Converts a zero-based line of `content` to a line number of the entry's file. */
export const toFileLine = ({ contentLine, preservesLines }: EntryOrigin, line: number): number =>
  contentLine + (preservesLines ? line : 0);

/** Returns the headings above the content, outermost first. */
export const getEntryHeadings = ({ section, title }: Entry): readonly string[] =>
  title ? [...section, title] : section;

/** Returns the text that an agent reads: the headings and the content. */
export const getEntryText = (entry: Entry): string => [...getEntryHeadings(entry), entry.content].join('\n');
