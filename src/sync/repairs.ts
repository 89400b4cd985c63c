// Changes that must come before the merge, because they decide which text belongs to which entry.
import { isActive, isRetired } from '../model/entry.js';
import { BEGIN, END, formatNamedMarker, formatShortMarker } from '../model/markers.js';
import { type FileChange, resolveRealPath } from '../model/snapshot.js';
import type { SyncEvent } from '../model/sync.js';
import { resolveTarget, TARGETS } from '../model/targets/catalog.js';
import { StoreEditor } from '../store/edit/store-editor.js';
import { writeSettings } from '../store/import/settings.js';
import type { Store } from '../store/load/store.js';
import { hasManagedBlock, parseHostFile } from '../store/render/block.js';
import { getGeneration } from '../store/render/generate.js';
import { areCommentsStripped } from '../store/render/hidden-comments.js';
import { deduplicate, findFirst, groupBy } from '../util/collections.js';
import { detectLineEnding, isBlank, splitLines, stripBom } from '../util/text.js';
import { listMainFileNames, type Revision, type SyncBase } from './history.js';
import { toLineSignature } from './similarity.js';

interface Repair {
  changes: FileChange[];
  event: SyncEvent;
}

const hasBlock = (revision: Revision, path: string): boolean => hasManagedBlock(revision.read(path));

/** A block that was renamed or copied to another agent's file makes that file a target. Otherwise a build would empty it. */
function adoptRenamedTarget(store: Store, { current, ancestors }: SyncBase): Repair[] {
  const { snapshot, config } = store;
  const listTargetFiles = ({ targets }: Store['config']) => targets.map((name) => resolveTarget(name).file);
  const targetFiles = listTargetFiles(config);
  const writtenPaths = new Set(
    getGeneration(store).outputs.flatMap(({ path, expected }) => (expected?.includes(BEGIN) ? path : [])),
  );
  for (const path of deduplicate(targetFiles)) {
    const file = listMainFileNames(path).find((candidate) => {
      if (
        targetFiles.includes(candidate) ||
        !hasBlock(current, candidate) ||
        writtenPaths.has(resolveRealPath(snapshot, candidate))
      )
        return false;
      const [head] = ancestors;
      if (head && listTargetFiles(head.getStore().config).includes(candidate)) return false;
      const hasOtherMarkers =
        !areCommentsStripped(snapshot, candidate) &&
        current.getBlock(candidate)?.markers.some(({ key }) => key && !key.startsWith('('));
      const beforeRename = hasBlock(current, path)
        ? undefined
        : findFirst(ancestors, (revision) => hasBlock(revision, path));
      return beforeRename ? !hasBlock(beforeRename, candidate) : hasOtherMarkers;
    });
    if (!file) continue;
    const name = [...TARGETS].find(([, target]) => target.file === file)?.[0] ?? file;
    const kept = config.targets.filter((each) => resolveTarget(each).file !== path || current.read(path) !== undefined);
    const change = writeSettings(store, { targets: [...kept, name] });
    const message = `Set \`targets\` to ${[...kept, name].join(', ')} in ${change.path}, since ${file} has the block of ${path}.`;
    return [{ changes: [change], event: { kind: 'repaired', file, line: 1, message } }];
  }
  return [];
}

const listSignatures = (text: string): string[] => splitLines(stripBom(text)).map(toLineSignature).filter(Boolean);

/** A file with fewer new lines than this, and none of its block's, only had the block deleted. */
const MIN_NEW_LINE_COUNT = 2;

/** Puts the begin and end markers back in a file that was rewritten without them. */
function restoreFrames(store: Store, { current, ancestors }: SyncBase): Repair[] {
  const { outputs, problems } = getGeneration(store);
  return [...outputs.map(({ path }) => path), ...problems.map(({ file }) => file)].flatMap((path): Repair[] => {
    const text = current.read(path);
    if (!text || text.includes(BEGIN) || text.includes(END)) return [];
    const former =
      findFirst(ancestors, (revision) => !revision.read(path) || hasBlock(revision, path))?.read(path) ?? '';
    const host = parseHostFile(former);
    if ('message' in host || !host.block) return [];
    const [above, below] = [listSignatures(host.before), listSignatures(host.after)];
    const [known, present] = [new Set(listSignatures(former)), new Set(listSignatures(text))];
    const own = known.difference(new Set([...above, ...below]));
    const firstLines = new Set(
      store.entries.filter(isActive).flatMap(({ content }) => listSignatures(content)[0] ?? []),
    );
    const newLines = present.difference(known);
    // Text that has since left for a topic file shows an old copy, which `generateFiles` refuses.
    const isOldCopy = problems.length > 0 && !newLines.isDisjointFrom(firstLines);
    const isRewrite = newLines.size >= MIN_NEW_LINE_COUNT || !own.isDisjointFrom(present);
    if (isOldCopy || !isRewrite || own.isDisjointFrom(firstLines)) return [];

    // The frame goes next to the hand-written lines, and has the changed lines between those inside.
    const lines = splitLines(stripBom(text));
    const signatures = lines.map(toLineSignature);
    const [first, last] = [
      signatures.findIndex((each) => own.has(each)),
      signatures.findLastIndex((each) => own.has(each)),
    ];
    let from = above.length === 0 ? 0 : signatures.lastIndexOf(above.at(-1) ?? '', first) + 1 || Math.max(first, 0);
    const end = signatures.indexOf(below[0] ?? '\n', Math.max(from, last));
    let to = end >= 0 ? end : below.length > 0 && last >= 0 ? last + 1 : lines.length;
    while (from < to && isBlank(lines[from] ?? '')) from++;
    while (from < to && isBlank(lines[to - 1] ?? '')) to--;
    const original = store.snapshot.read(path) ?? '';
    const framed = lines.toSpliced(to, 0, END).toSpliced(from, 0, BEGIN).join(detectLineEnding(original));
    const message = `Put back memprune's markers in ${path}. They tie the text to its entries.`;
    const change = { path, text: original.slice(0, original.length - stripBom(original).length) + framed };
    return [{ changes: [change], event: { kind: 'reverted', file: path, line: from + 1, message } }];
  });
}

/** Entries that share a key and each have a marker were built on separate branches. All but the first get a new key. */
function renameMergedKeys(store: Store): Repair[] {
  const groups = [
    ...groupBy(
      store.entries.filter((entry) => !isRetired(entry)),
      ({ id }) => id,
    ).values(),
  ];
  const editor = new StoreEditor(store);
  return groups
    .filter((entries) => entries.length > 1 && entries.every(({ origin }) => !origin.vendor))
    .flatMap((entries) => {
      const output = getGeneration(store).outputs.find(({ current = '', fragments }) => {
        let rest = current;
        return entries.every((entry) => {
          const fragment = fragments.find((each) => each.entry === entry);
          const marker =
            fragment && [formatNamedMarker(fragment), formatShortMarker(fragment)].find((each) => rest.includes(each));
          rest = rest.replace(marker ?? '', '');
          return marker;
        });
      });
      if (!output) return [];
      return entries.slice(1).map((entry): Repair => {
        const key = editor.claimKey(entry.key);
        editor.setFields(entry, { key });
        const message = `Renamed \`${entry.key}\` to \`${key}\` in ${entry.origin.file}, since two branches added that key.`;
        return { changes: editor.listChanges(), event: { kind: 'repaired', file: output.path, line: 1, key, message } };
      });
    });
}

export const REPAIRS = [adoptRenamedTarget, restoreFrames, renameMergedKeys];
