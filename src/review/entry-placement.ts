import { loadInstructionFiles, readResolvedFile } from '../instructions/files.js';
import { parseFilePassage } from '../instructions/plain-file.js';
import type { Passage } from '../markdown/blocks.js';
import { getFileRoles } from '../model/agents.js';
import { type EntryFields, getEntryHeadings, isActive } from '../model/entry.js';
import { getBaseName } from '../model/file-tree.js';
import { getHeadingMark, toHeadingStyle } from '../model/headings.js';
import { isForbiddingLabel } from '../model/prohibition.js';
import type { FileChange, Snapshot } from '../model/snapshot.js';
import { resolveTarget } from '../model/targets/catalog.js';
import { toTargetName } from '../store/import/import.js';
import { findMainFiles } from '../store/import/main-file.js';
import { listMarkedHeadings } from '../store/import/sections.js';
import { hasSetting, writeSettings } from '../store/import/settings.js';
import { parseEntryPassage } from '../store/load/instructions.js';
import type { Store } from '../store/load/store.js';
import { parseHostFile } from '../store/render/block.js';
import { hasVisibleText } from '../store/render/fallback-imports.js';
import { LOOSE_HEADING } from '../store/render/fragments.js';
import { splitLines, stripBom } from '../util/text.js';

/**
 * Returns the config change that sends the first entry to the file in which the team already writes, such as the
 * AGENTS.md that CLAUDE.md only imports. A config that sets `targets` is left as it is.
 */
export function chooseFirstTargets(store: Store): FileChange[] {
  const { snapshot, config, files, core } = store;
  if (files.size > 0 || core !== undefined || hasSetting(store, 'targets')) return [];
  const targets = findFirstTargetFiles(snapshot, resolveTarget(config.targets[0] ?? '').file).map(toTargetName);
  return targets.length === 0 || String(targets) === String(config.targets) ? [] : [writeSettings(store, { targets })];
}

function findFirstTargetFiles(snapshot: Snapshot, defaultFile: string): string[] {
  const mainFiles = findMainFiles(snapshot);
  const defaultText = readResolvedFile(snapshot, defaultFile)?.text;
  if (!hasVisibleText(defaultText)) {
    // A new CLAUDE.md at the root would also hide every nested AGENTS.md from Claude Code.
    const isFallback = (path: string) => getBaseName(path) === 'AGENTS.md' && getFileRoles(path)[0]?.kind === 'main';
    return mainFiles.length === 0 && snapshot.paths().some(isFallback) ? ['AGENTS.md'] : mainFiles;
  }
  // The entry must reach the agent of the default file. Through an imported AGENTS.md it reaches the others too.
  const loadedPaths = loadInstructionFiles(snapshot, [defaultFile]).map(({ path }) => path);
  if (loadedPaths.indexOf('AGENTS.md') > 0) return ['AGENTS.md'];
  return mainFiles.some((path) => path === defaultFile || loadedPaths.includes(path)) ? mainFiles : [];
}

/** Returns `fields` with what the entry needs to keep its meaning and match the headings in the main file. */
export function fitEntryToDocument(store: Store, fields: EntryFields): EntryFields {
  const host = parseHostFile(
    readResolvedFile(store.snapshot, resolveTarget(store.config.targets[0] ?? '').file)?.text ?? '',
  );
  const textAbove = 'message' in host ? '' : host.before;
  const headingsAbove = listMarkedHeadings(splitLines(stripBom(textAbove)));
  const chapters = headingsAbove.filter(({ level }, index) => index > 0 || level > 1);

  // With no heading of its own, the entry would read as part of the last hand-written section.
  const needsHeading = chapters.length > 0 && !fields.title && !fields.section?.length && fields.load !== 'on-demand';
  const section = needsHeading ? [LOOSE_HEADING] : (fields.section ?? []);
  const siblings = store.entries.filter(
    (entry) => isActive(entry) && getEntryHeadings(entry).join('\n') === section.join('\n'),
  );
  // A bullet that follows "Never do these:" and its list would read as one more forbidden thing.
  const precedingTexts = [
    ...siblings.map(parseEntryPassage),
    ...(section.length === 0 ? [parseFilePassage(textAbove)] : []),
  ];
  const followsProhibitions = !fields.title && precedingTexts.some(endsWithForbiddenList);

  const topLevel = Math.min(...chapters.map(({ level }) => level));
  const topMark = chapters.findLast(({ level }) => level === topLevel)?.mark;
  return {
    ...fields,
    ...(needsHeading && { section }),
    ...(followsProhibitions && { bullet: false }),
    heading_style:
      fields.heading_style ?? inheritHeadingStyle(store, fields.title ? [...section, fields.title] : section, topMark),
  };
}

function endsWithForbiddenList({ blocks }: Passage): boolean {
  const last = blocks.at(-1);
  return last !== undefined && last.depth > 0 && isForbiddingLabel(last.leadIn?.text ?? '');
}

/** Each heading is written like the same heading in another entry, else like its last sibling. */
function inheritHeadingStyle({ entries }: Store, headings: readonly string[], topMark?: string): string[] | undefined {
  const marks: string[] = [];
  let relatives = entries.filter(isActive);
  headings.forEach((heading, depth) => {
    const siblings = relatives.filter((entry) => getEntryHeadings(entry).length > depth);
    relatives = siblings.filter((entry) => getEntryHeadings(entry)[depth] === heading);
    const model = relatives[0] ?? siblings.at(-1);
    marks.push(
      model
        ? getHeadingMark(model, depth)
        : ((depth === 0 ? topMark : undefined) ?? getHeadingMark({ heading_style: marks }, depth)),
    );
  });
  return toHeadingStyle(marks);
}
