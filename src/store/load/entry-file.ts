import { posix } from 'node:path';
import { isMap, isScalar } from 'yaml';
import * as validators from '../../../generated/validators.cjs';
import {
  type Entry,
  type EntryFields,
  type EntryOrigin,
  normalizeEntryKey,
  parsePriority,
  type VendorOrigin,
} from '../../model/entry.js';
import type { Problem } from '../../model/finding.js';
import { collectionSchema, entrySchema } from '../../model/schemas.js';
import { deduplicate } from '../../util/collections.js';
import { LIMITS, enforceStoreLimit } from '../../util/limits.js';
import { isBlank, createLineLookup, splitLines, trimBlankLines } from '../../util/text.js';
import { validateEntry } from './validate-entry.js';
import { isRecord, readFields } from './fields.js';
import { isCollection, parseEntryLayout, getEntryList, type EntryNode } from './entry-nodes.js';
import { describeTypo } from './typos.js';
import { computeVendorChecksum, describeVendorEdit } from './vendor-file.js';
import { getNodeOffset, normalizeYamlText } from './yaml.js';

export interface EntryFile {
  text: string;
  entries: Entry[];
  problems: Problem[];
  /** Set if `memprune update` wrote the file. */
  vendor?: VendorOrigin;
}

const NONE: readonly string[] = [];
const EXAMPLE = 'An entry needs at least `content: The rule.`';

export const getFileStem = (path: string): string => posix.parse(path).name;

export function readEntryFile(file: string, text: string): EntryFile {
  const body = normalizeYamlText(text);
  const { entryNodes, documents, errors } = parseEntryLayout(body);
  enforceStoreLimit(LIMITS.entries, entryNodes.length, 'entries');
  const getLineNumber = createLineLookup(body);
  const entries: Entry[] = [];
  const problems: Problem[] = [];
  const report = (offset: number, message: string, key?: unknown) =>
    problems.push({
      file,
      line: getLineNumber(offset),
      keys: typeof key === 'string' ? [key] : [],
      message: describeTypo(body, offset) ?? message,
    });

  if (isBlank(body)) report(0, `The file is empty. ${EXAMPLE}`);
  for (const { offset, message } of errors) report(offset, message);
  let vendor: VendorOrigin | undefined;
  for (const document of documents) {
    const { node, value } = document;
    if (!isCollection(value)) continue;
    if (value.memories !== null && !getEntryList(document))
      report(getNodeOffset(node, ['memories']), '`memories` must be a list. Start each entry with "- ".');
    const header = readFields({ ...value, memories: [] }, collectionSchema, validators.collectionSchema);
    for (const error of header.errors) report(getNodeOffset(node, error.path), error.message);
    if (header.errors.length === 0) vendor ??= (header.value as { vendored?: VendorOrigin }).vendored;
  }
  if (
    vendor &&
    vendor.checksum !==
      computeVendorChecksum(
        vendor,
        entryNodes.map(({ value }) => value),
      )
  )
    report(0, describeVendorEdit(vendor));

  entryNodes.forEach((entryNode, index) => {
    if (!isRecord(entryNode.value)) {
      report(entryNode.node.range[0], `This is not an entry. ${EXAMPLE}`);
      return;
    }
    const { value, errors: fieldErrors } = readFields(entryNode.value, entrySchema, validators.entrySchema);
    const fields = value as EntryFields;
    const key = fields.key ?? fields.id ?? (entryNodes.length === 1 ? getFileStem(file) : '');
    if (fieldErrors.length === 0) {
      const entry = toEntry(fields, key, createEntryOrigin(entryNode, file, index, body, getLineNumber));
      entry.origin.vendor = vendor;
      entries.push(entry);
      problems.push(...validateEntry(entry));
    }
    for (const error of fieldErrors) report(getNodeOffset(entryNode.node, error.path), error.message, key || undefined);
  });
  return { text, entries, problems, vendor };
}

/** Returns the fields of each entry in the valid file `text`, with no defaults filled in. */
export const readEntryFields = (text: string): EntryFields[] =>
  parseEntryLayout(normalizeYamlText(text)).entryNodes.map(
    ({ value }) => readFields(value, entrySchema, validators.entrySchema).value as EntryFields,
  );

function toEntry(fields: EntryFields, key: string, origin: EntryOrigin): Entry {
  const normalizeList = (values: string[] | undefined, wildcard: RegExp) =>
    !values || values.some((value) => wildcard.test(value)) ? NONE : deduplicate(values);
  return {
    key,
    id: normalizeEntryKey(key),
    content: normalizeContent(fields.content),
    title: fields.title,
    section: fields.section ?? NONE,
    heading_style: fields.heading_style,
    bullet: fields.bullet,
    load: fields.load,
    when: fields.when,
    topic: fields.topic,
    load_with: fields.load_with,
    declined: fields.declined,
    cut_from: fields.cut_from,
    cut_after: fields.cut_after,
    why: fields.why ?? fields.description,
    source: fields.source,
    priority: parsePriority(fields.priority ?? 'medium'),
    status: fields.archived && (fields.status ?? 'active') === 'active' ? 'archived' : (fields.status ?? 'active'),
    disabled: fields.disabled,
    never_prune: fields.never_prune,
    active_until: fields.active_until,
    temporary: fields.temporary,
    keep_until: fields.keep_until,
    supersedes: fields.supersedes ?? NONE,
    scope: normalizeList(fields.scope?.map(normalizeScope), /^(global|\.?|\*\*)$/i),
    task_types: normalizeList(fields.task_types?.map(normalizeEntryKey), /^(all|\*)$/),
    target_users: normalizeList(fields.target_users, /^\*$/),
    target_models: normalizeList(fields.target_models, /^\*$/),
    version: fields.version,
    created_at: fields.created_at,
    updated_at: fields.updated_at,
    last_hit_at: fields.last_hit_at,
    archived_at: fields.archived_at,
    archived_reason: fields.archived_reason,
    archived_from: fields.archived_from,
    archived_fingerprint: fields.archived_fingerprint,
    superseded_by: fields.superseded_by,
    expect: fields.expect,
    reject: fields.reject,
    ignore: fields.ignore ?? NONE,
    origin,
  };
}

const normalizeContent = (content: string): string =>
  /[\r\n]/.test(content) ? trimBlankLines(splitLines(content)).join('\n') : content;

// A backslash before a bracket escapes it in a glob; any other is a Windows path.
const normalizeScope = (scope: string): string => scope.replace(/\\(?![[\]()])/g, '/').replace(/^\.\//, '');

function createEntryOrigin(
  entryNode: EntryNode,
  file: string,
  index: number,
  text: string,
  getLineNumber: (at: number) => number,
): EntryOrigin {
  const line = getLineNumber(entryNode.node.range[0]);
  const origin: EntryOrigin = {
    file,
    fileText: text,
    line,
    index,
    fieldLines: {},
    contentLine: line,
    preservesLines: false,
    hasAnchor: Boolean(entryNode.node.anchor),
  };
  for (const { key, value } of isMap(entryNode.node) ? entryNode.node.items : []) {
    const name = String(key);
    origin.fieldLines[name === 'id' ? 'key' : name] = getLineNumber(key.range[0]);
    if (value?.anchor) origin.hasAnchor = true;
    if (name !== 'content' || !isScalar(value)) continue;
    const [start] = value.range;
    const isBlock = value.type === 'BLOCK_LITERAL' || value.type === 'BLOCK_FOLDED';
    const headerEnd = text.indexOf('\n', start);
    origin.contentLine = getLineNumber(
      isBlock ? headerEnd + text.slice(headerEnd, value.range[1]).search(/\S/) : start,
    );
    origin.preservesLines = value.type === 'BLOCK_LITERAL';
  }
  return origin;
}
