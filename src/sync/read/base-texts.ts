import { computeFingerprint, DISABLED_KEY, toMarkerCode } from '../../model/markers.js';
import { formatHeading } from '../../model/headings.js';
import { type Fragment, LOOSE_HEADING } from '../../store/render/fragments.js';
import type { GeneratedFile } from '../../store/render/generate.js';
import { createLazyGetter, groupBy } from '../../util/collections.js';
import type { Revision, SyncBase } from '../history.js';
import { isTextAt, listSuffixes, type Marker, type ParsedBlock, readSignedText } from './parse-block.js';

/** A text that memprune wrote to a file, or would write now: the base against which the file's text is compared. */
export interface BaseText {
  /** Undefined if neither the file nor its history has the text unedited. */
  body?: string[];
  headings: string[];
  /** Set if the store still renders this text. Otherwise the text is stale. */
  fragment?: Fragment;
  /** The marker that it was written with, unless no version of the file had it. */
  marker?: Marker;
  /** `marker` is in the file now, and not only in its history. */
  hasMarker?: boolean;
  /** `body` is below `marker` and hashes to its code. */
  isSigned?: boolean;
  /** The file lost `marker` while its entry still called for it, and not by taking one side of a merge. */
  isDeleted?: boolean;
  /** The file gained other markers when it lost `marker`. */
  isRegenerated?: boolean;
  /** `fragment` belongs to a topic file, from which it may have been pasted. */
  isInTopic?: boolean;
}

interface FileBase {
  texts: BaseText[];
  /** The store has not reordered the fragments since the file was generated, so any other order is a direct edit. */
  hasCurrentOrder: boolean;
}

const getCode = ({ fingerprint }: Fragment): string => toMarkerCode(fingerprint);

/** The other headings that `fragment` can open, as when an entry above it is added or removed, by the resulting code. */
function indexAlternativeHeadings({ entry, body }: Fragment): Map<string, string[]> {
  if (!entry) return new Map();
  const headingRuns = [entry.section, [...entry.section, LOOSE_HEADING]].flatMap((path) =>
    listSuffixes(path.map((text, depth) => formatHeading(entry, text, depth).join('\n'))),
  );
  return new Map(headingRuns.map((headings) => [toMarkerCode(computeFingerprint([...headings, ...body])), headings]));
}

/** Returns the fragments that a marker can stand for, the one with its key first. Equal texts share a code. */
function createFragmentLookup(fragments: readonly Fragment[]): (marker: Marker) => Fragment[] {
  const byCode = groupBy(fragments, getCode);
  const byKey = new Map(fragments.map((fragment) => [fragment.key, fragment]));
  const getAlternatives = createLazyGetter(() => {
    const pairs = fragments.flatMap((fragment) =>
      [...indexAlternativeHeadings(fragment).keys()].map((code) => ({ code, fragment })),
    );
    return groupBy(pairs, ({ code }) => code);
  });
  return ({ key = '', code }) => {
    const named = byKey.get(key);
    if (named) return getCode(named) === code || indexAlternativeHeadings(named).has(code) ? [named] : [];
    const alternatives = byCode.has(code) ? [] : (getAlternatives().get(code) ?? []);
    return byCode.get(code) ?? alternatives.map(({ fragment }) => fragment);
  };
}

const listTextMarkers = ({ markers }: ParsedBlock): Marker[] => markers.filter(({ key }) => key !== DISABLED_KEY);

const isSameSequence = (markers: readonly Marker[], fragments: readonly Fragment[]): boolean =>
  markers.map(({ code }) => code).join() === fragments.map(getCode).join();

/** Links each fragment's base text to a marker, at most once. */
function createMarkerAssigner(fragments: readonly Fragment[]) {
  const findFragments = createFragmentLookup(fragments);
  const byFragment = new Map<Fragment, BaseText>(
    fragments.map((fragment) => [fragment, { body: fragment.body, headings: fragment.headings, fragment }]),
  );
  const isUnmarked = (fragment: Fragment) => !byFragment.get(fragment)?.marker;
  const assignMarker = (
    marker: Marker,
    fields: Partial<BaseText>,
    accepts: (fragment: Fragment) => boolean = () => true,
  ) => {
    const fragment = findFragments(marker).find((each) => isUnmarked(each) && accepts(each));
    const text = fragment && byFragment.get(fragment);
    if (!text) return undefined;
    const former = getCode(fragment) === marker.code ? [] : (indexAlternativeHeadings(fragment).get(marker.code) ?? []);
    return Object.assign(text, { marker, headings: [...text.headings, ...former], ...fields });
  };
  return { texts: [...byFragment.values()], findFragments, isUnmarked, assignMarker };
}

/** The base texts of `block`: one for each marker, and one for each fragment of `file` that has no marker. */
export function findBaseTexts(
  block: ParsedBlock,
  file: GeneratedFile,
  base?: SyncBase,
  files: readonly GeneratedFile[] = [],
): FileBase {
  const { fragments, path } = file;
  const { texts, findFragments, isUnmarked, assignMarker } = createMarkerAssigner(fragments);
  const getAllFragments = createLazyGetter(() =>
    groupBy(
      files.flatMap((each) => each.fragments),
      getCode,
    ),
  );
  const markers = listTextMarkers(block);
  // Of two copies of a marker, the one above unedited text is the original.
  const stale = markers
    .filter((marker) => !assignMarker(marker, { hasMarker: true }, ({ body }) => isTextAt(block, marker.from, body)))
    .filter((marker) => !assignMarker(marker, { hasMarker: true }))
    .flatMap((marker): BaseText[] => {
      const signed = readSignedText(block, marker);
      if (signed) return [{ ...signed, marker, hasMarker: true, isSigned: true }];
      // The entry may have moved to another file with the same text.
      const body = getAllFragments().get(marker.code)?.[0].body;
      return findFragments(marker).length > 0 ? [] : [{ headings: [], body, marker, hasMarker: true }];
    });
  let hasCurrentOrder = isSameSequence(
    markers,
    fragments.filter((fragment) => !isUnmarked(fragment)),
  );
  if (!base) return { texts: [...stale, ...texts], hasCurrentOrder };

  // Walks back through the direct edits, to the commit in which the block was last generated.
  let [newer, newerCodes] = [base.current, new Set(block.markers.map(({ code }) => code))];
  let unmarked = fragments;
  for (const revision of base.ancestors) {
    const older = revision.getBlock(path);
    if (!older) break;
    const isRegenerated = !newerCodes.isSubsetOf(older.codes);
    const wasCurrent = isSameSequence(listTextMarkers(older), fragments);
    // An uncommitted build may have had other entries. A commit that changes the file alone is taken as it is.
    const isFileOnlyStep = () =>
      isRegenerated
        ? newer !== base.current && newer.hasSameSources(revision)
        : wasCurrent || newer.hasSameSources(revision);
    const withoutBody = groupBy(stale, ({ body, marker }) => (body ? undefined : marker?.code));
    for (const marker of listTextMarkers(older)) {
      for (const text of withoutBody.get(marker.code) ?? []) Object.assign(text, readSignedText(older, marker));
      if (newerCodes.has(marker.code) && findFragments(marker).length < 2) continue;
      const text = assignMarker(marker, { isRegenerated });
      if (text)
        text.isDeleted = isFileOnlyStep() && (newer.getFragmentKeys(path)?.has(text.fragment?.key ?? '') ?? true);
      // With all markers stripped, only the history tells outdated text from new text.
      else if (markers.length === 0) stale.push({ headings: [], ...readSignedText(older, marker), marker });
    }
    hasCurrentOrder ||= wasCurrent;
    unmarked = listUnchanged(unmarked.filter(isUnmarked), base.current, revision);
    const needsOlder = unmarked.length > 0 || stale.some(({ body }) => !body);
    if (isRegenerated || !(needsOlder || (!hasCurrentOrder && newer.hasSameSources(revision)))) break;
    [newer, newerCodes] = [revision, older.codes];
  }
  return { texts: [...stale, ...texts], hasCurrentOrder };
}

/** The texts by the index of the first line below their marker. Of adjacent markers, the last one counts. */
export const indexByMarker = (texts: readonly BaseText[]): Map<number, BaseText> =>
  new Map(
    texts.flatMap((text) =>
      text.hasMarker && text.marker && text.marker.to > text.marker.from ? [[text.marker.from, text]] : [],
    ),
  );

/** The fragments whose entry file is the same in both revisions. */
function listUnchanged(fragments: readonly Fragment[], current: Revision, older: Revision): Fragment[] {
  const getSourcePath = ({ entry, topic }: Fragment) =>
    (entry ?? topic?.entries[0])?.origin.file ?? current.getStore().config.core_file;
  older.snapshot.preload(fragments.map(getSourcePath));
  return fragments.filter((fragment) => current.read(getSourcePath(fragment)) === older.read(getSourcePath(fragment)));
}

export const collectHeadingLines = (texts: readonly BaseText[]): Set<string> =>
  new Set(texts.flatMap(({ headings }) => headings.flatMap((heading) => heading.split('\n'))));
