import { posix } from 'node:path';
import { readResolvedFile } from '../../instructions/files.js';
import { stripComments } from '../../markdown/comments.js';
import { getFileRoles } from '../../model/agents.js';
import { getBaseName, getParentDirectory, joinPath } from '../../model/file-tree.js';
import type { FileChange } from '../../model/snapshot.js';
import { resolveTarget } from '../../model/targets/catalog.js';
import { deduplicate } from '../../util/collections.js';
import { detectLineEnding, isBlank, splitLines, stripBom } from '../../util/text.js';
import type { Store } from '../load/store.js';
import { parseHostFile } from './block.js';

const FALLBACK_FILE = 'AGENTS.md';

/** Claude Code ignores a main file that is empty or only a comment. */
export const hasVisibleText = (markdown = ''): boolean => !stripComments(splitLines(stripBom(markdown))).every(isBlank);

/**
 * Claude Code reads AGENTS.md only while no CLAUDE.md has text. Returns the edits that start each CLAUDE.md that a
 * build is about to fill with an import of the hand-written AGENTS.md beside it.
 */
export function planFallbackImports({ snapshot, config, entries, core }: Store): FileChange[] {
  if (entries.length === 0 && core === undefined) return [];
  return deduplicate(config.targets.map((name) => resolveTarget(name).file)).flatMap((path) => {
    const directory = getFileRoles(path)[0]?.directory;
    if (getBaseName(path) !== 'CLAUDE.md' || directory === undefined) return [];
    const read = (name: string) => readResolvedFile(snapshot, joinPath(directory, name))?.text;
    if (['CLAUDE.md', '.claude/CLAUDE.md'].some((name) => hasVisibleText(read(name)))) return [];
    const host = parseHostFile(read(FALLBACK_FILE) ?? '');
    if ('message' in host || !hasVisibleText(host.before + host.after)) return [];
    const current = snapshot.read(path) ?? '';
    const importPath = posix.relative(`/${getParentDirectory(path)}`, `/${joinPath(directory, FALLBACK_FILE)}`);
    return { path, text: `@${importPath}${detectLineEnding(current)}${stripBom(current)}` };
  });
}
