import type { Problem } from '../../model/finding.js';
import { locateSetting } from '../../store/load/config.js';
import { listUnvendoredSources } from '../../store/load/store.js';
import type { StoreContext } from '../rule.js';

export default function checkExtendsOutdated({ store }: StoreContext): Problem[] {
  if (store.problems.length > 0) return [];
  const unvendored = listUnvendoredSources(store).map((source) => ({
    ...locateSetting(store.snapshot, ['extends', String(store.config.extends.indexOf(source))]),
    keys: [],
    subject: source,
    message: `\`extends\` lists ${source}, whose entries are not vendored yet. Run \`memprune update\`.`,
  }));
  // A changed ref leaves both an unvendored source and an unlisted file, and one finding is enough.
  if (unvendored.length > 0) return unvendored;
  return [...store.files].flatMap(([file, { vendor }]) => {
    if (!vendor || store.config.extends.includes(vendor.source)) return [];
    const message = `\`extends\` does not list ${vendor.source}, but its entries are still vendored. Run \`memprune update\` to remove them.`;
    return { file, line: 1, keys: [], subject: vendor.source, message };
  });
}
