import type { Problem } from '../../model/finding.js';
import { findMiscasedFiles } from '../../instructions/discover.js';
import type { StoreContext } from '../rule.js';

export default function checkFileNames({ snapshot, store }: StoreContext): Problem[] {
  return findMiscasedFiles(snapshot, store.config).flatMap(({ path, expectedPath }) => {
    const hasBoth = snapshot.paths().includes(expectedPath);
    const message = hasBoth
      ? `${path} and ${expectedPath} differ only by case, so a checkout on macOS or Windows holds just one. Merge them into ${expectedPath}.`
      : `Agents look for ${expectedPath}, and miss ${path} where case counts, as on Linux. Rename it: \`git mv ${path} ${expectedPath}\`.`;
    return { file: path, line: 1, keys: [], message };
  });
}
