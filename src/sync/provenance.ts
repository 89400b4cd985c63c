import { type Entry, isActive, normalizeEntryKey } from '../model/entry.js';
import type { Store } from '../store/load/store.js';
import type { Fragment } from '../store/render/fragments.js';
import type { GeneratedFile } from '../store/render/generate.js';
import { createLazyGetter, groupBy, memoizeByIdentity } from '../util/collections.js';
import { isBlank } from '../util/text.js';
import type { Revision, SyncBase } from './history.js';
import type { BaseText } from './read/base-texts.js';
import { collectWords, computeWordSimilarity, toLineSignature, toTextSignature } from './similarity.js';

/** Where a stale text came from, and what the store has in its stead. */
export interface Provenance {
  /** An earlier store had the text, so the store is the side that changed. */
  wasStored: boolean;
  /** The revision in which the file gained the marker, and its parent. Undefined if the walk ended before it. */
  step?: { child: Revision; parent: Revision };
  /** The commit that removed it from the store has a newly built file that still holds it, as `git commit -a` leaves a renamed entry. */
  isLeftOut?: boolean;
  key?: string;
  /** The entry that has the text now, which may be retired or belong to another file. */
  entry?: Entry;
  /** The entry's current fragment. */
  successor?: Fragment;
}

const indexEntries = memoizeByIdentity(({ entries }: Store) =>
  groupBy(entries, ({ title = '', content }) => toTextSignature([title, ...content.split('\n')])),
);

function findEntryByText(store: Store, lines: readonly string[] = []): Entry | undefined {
  const entries = indexEntries(store).get(toTextSignature(lines));
  return entries?.find(isActive) ?? entries?.at(-1);
}

const collectLineSignatures = memoizeByIdentity(({ entries, core = '' }: Store) => {
  const texts = entries.filter(isActive).flatMap(({ title = '', content, when = '' }) => [title, content, when]);
  return new Set([core, ...texts].flatMap((text) => text.split('\n')).map(toLineSignature));
});

/** Whether each of `lines` is a line of an active entry or of the core file. */
export const containsAllLines = (store: Store, lines?: readonly string[]): boolean =>
  lines?.every((line) => isBlank(line) || collectLineSignatures(store).has(toLineSignature(line))) ?? false;

function traceMarker({ body, marker }: BaseText, path: string, { current, ancestors }: SyncBase): Provenance {
  // A short marker, or a key in parentheses, may be that of the core text, a pointer or a copied rule.
  const mayBeDerived = marker?.key?.startsWith('(') ?? true;
  let child = current;
  for (const parent of ancestors) {
    const store = parent.getStore();
    const entry = findEntryByText(store, body);
    const key = entry && isActive(entry) ? entry.key : undefined;
    const wasStored = key !== undefined || store.problems.length > 0 || (mayBeDerived && containsAllLines(store, body));
    const isLeftOut =
      wasStored && child !== current && child.getBlock(path)?.sequence !== parent.getBlock(path)?.sequence;
    if (!parent.getBlock(path)?.codes.has(marker?.code ?? ''))
      return { wasStored, isLeftOut, key, step: { child, parent } };
    if (wasStored) return { wasStored, isLeftOut, key };
    child = parent;
  }
  // With no history at all, the marker is trusted.
  return { wasStored: child === current };
}

const MIN_SUCCESSOR_SIMILARITY = 0.5;
/** A committed text that no store had may overwrite its successor, so that takes more evidence. */
const MIN_OVERWRITE_SIMILARITY = 0.7;
const MAX_COMPARISON_COUNT = 250_000;

/**
 * Traces each of `stale`, given with its lines in `file`. One whose key is unknown gets the most similar of `unmarked`
 * as its successor.
 */
export function findProvenances(
  stale: ReadonlyMap<BaseText, readonly string[]>,
  unmarked: readonly Fragment[],
  file: GeneratedFile,
  { store, base, files }: { store: Store; base: SyncBase; files: readonly GeneratedFile[] },
): Map<BaseText, Provenance> {
  const fragments = stale.size > 0 ? [file, ...files].flatMap((each) => each.fragments) : [];
  const byKey = groupBy(fragments, ({ key }) => normalizeEntryKey(key));
  // The same text may have a named marker in another agent's file.
  const getKeysByCode = createLazyGetter(() => {
    const markers = files.flatMap(({ path }) => base.current.getBlock(path)?.markers ?? []);
    return new Map<string | undefined, string>(markers.flatMap(({ code, key }) => (key ? [[code, key]] : [])));
  });
  const traced = [...stale].map(([text, lines]) => {
    const trace = traceMarker(text, file.path, base);
    const entry = findEntryByText(store, text.body);
    const key = text.marker?.key ?? trace.key ?? entry?.key ?? getKeysByCode().get(text.marker?.code);
    const provenance: Provenance = { ...trace, entry, key, successor: byKey.get(normalizeEntryKey(key ?? ''))?.[0] };
    return { text, provenance, lines: text.body ?? lines };
  });
  const taken = new Set(traced.map(({ provenance }) => provenance.successor));
  const unnamed = traced.filter(({ provenance }) => provenance.key === undefined);
  // The entries of a file that is no longer needed are in other files.
  const candidates = (file.fragments.length > 0 ? unmarked : fragments).filter((fragment) => !taken.has(fragment));
  const compared = unnamed.length * candidates.length > MAX_COMPARISON_COUNT ? [] : unnamed;
  const getWords = memoizeByIdentity(collectWords);
  const pairs = compared.flatMap(({ text, provenance, lines }) =>
    candidates.map((fragment) => ({
      provenance,
      hasBody: text.body !== undefined,
      fragment,
      score: computeWordSimilarity(getWords(lines), getWords(fragment.body)),
    })),
  );
  for (const { provenance, hasBody, fragment, score } of pairs.sort((a, b) => b.score - a.score)) {
    const mayOverwrite = hasBody && !provenance.wasStored && provenance.step?.child !== base.current;
    if (score < (mayOverwrite ? MIN_OVERWRITE_SIMILARITY : MIN_SUCCESSOR_SIMILARITY)) continue;
    if (!provenance.successor && !taken.has(fragment)) taken.add((provenance.successor = fragment));
  }
  return new Map(traced.map(({ text, provenance }) => [text, provenance]));
}
