import type { Problem } from '../../model/finding.js';
import { findUnreadableFiles } from '../../instructions/discover.js';

import { isWithinLimit, TOO_LONG_MESSAGE } from '../../instructions/plain-file.js';
import type { StoreContext } from '../rule.js';

export default function checkUnreadableFiles(context: StoreContext): Problem[] {
  const { snapshot, store, plainFiles } = context;
  const reported = new Set(context.generation().problems.map(({ file }) => file));
  return [
    ...findUnreadableFiles(snapshot, store.config).filter(({ file }) => !reported.has(file)),
    ...plainFiles.filter((file) => !isWithinLimit(file)).map(({ path }) => ({ file: path, reason: TOO_LONG_MESSAGE })),
  ].map(({ file, reason }) => ({ file, line: 1, keys: [], message: reason }));
}
