import { parseDocument } from 'yaml';
import type { ActionRun } from './run.js';

/** Returns the `on` of each workflow at `commit` that runs memprune. */
function listTriggers(run: ActionRun, commit: string): unknown[] {
  const files = run.git.readFields(['ls-tree', '--full-tree', '-z', commit, '.github/workflows/']).flatMap((row) => {
    const [, id, path] = /^100\d+ blob (\w+)\t(.+\.ya?ml)$/s.exec(row) ?? [];
    return id && path ? { id, path } : [];
  });
  run.blobs.load(files.map(({ id }) => id));
  return files.flatMap(({ id, path }) => {
    const text = run.blobs.get(id).toString();
    const isRunning = process.env.GITHUB_WORKFLOW_REF?.includes(`/${path}@`);
    if (!isRunning && !/^[\s-]*uses:.*memprune/im.test(text)) return [];
    const document = parseDocument(text);
    return document.errors.length > 0 ? [] : [(document.toJS() as { on?: unknown } | null)?.on];
  });
}

/**
 * Whether ticking a box, which is an `edited` event of `eventName`, starts memprune. `commit` is of the default branch,
 * whose workflows alone receive these events.
 */
export function isEditHandled(run: ActionRun, commit: string, eventName: 'issue_comment' | 'issues'): boolean {
  return listTriggers(run, commit).some((on) => {
    if ([on].flat().includes(eventName)) return true;
    const filter = (Object(on) as Partial<Record<string, { types?: string | string[] } | null>>)[eventName];
    return filter !== undefined && [filter?.types ?? 'edited'].flat().includes('edited');
  });
}
