import { locateField } from '../../model/entry.js';
import type { Problem } from '../../model/finding.js';
import { locateSetting } from '../../store/load/config.js';
import { loadHitFiles } from '../../store/load/hit-files.js';
import type { Store } from '../../store/load/store.js';
import { formatSuggestion } from '../../util/suggest.js';
import type { StoreContext } from '../rule.js';

export default function checkSchema(context: StoreContext): Problem[] {
  const { problems, entries } = context.store;
  const ids = context.rules;
  const unknownRules = entries.flatMap((entry) =>
    entry.ignore
      .map((item) => item.split(':')[0]?.trim().toLowerCase() ?? '')
      .filter((id) => !ids.includes(id))
      .map((id) => ({
        ...locateField(entry, 'ignore'),
        keys: [entry.key],
        message: `\`ignore\` names the unknown rule \`${id}\`.${formatSuggestion(id, ids) || ' Remove it.'}`,
      })),
  );
  return [
    ...problems,
    ...findUnknownConfigRules(context.store, ids),
    ...unknownRules,
    ...loadHitFiles(context.store).problems,
    ...context.generation().problems,
  ].map((each) => ({ ...each, subject: each.message }));
}

function findUnknownConfigRules({ config, snapshot }: Store, ids: readonly string[]): Problem[] {
  return Object.keys(config.rules)
    .filter((id) => !ids.includes(id))
    .map((id) => ({
      ...locateSetting(snapshot, ['rules', id]),
      keys: [],
      message: `Unknown rule \`${id}\`.${formatSuggestion(id, ids) || ' Remove it.'}`,
    }));
}
