import { readResolvedFile } from '../instructions/files.js';
import { type RuleId, RULES } from '../lint/catalog.js';
import type { StoreContext } from '../lint/rule.js';
import type { Config } from '../model/config.js';
import type { Store } from '../store/load/store.js';
import { deduplicate } from '../util/collections.js';
import type { EntryChange } from './entry-changes.js';
import { compareProtection } from './protection.js';

/** Lists the changes that are valid but need a reviewer's attention, such as a weakened protected entry. */
export function listAlerts(changes: readonly EntryChange[], base: Store, head: Store): string[] {
  const protection = compareProtection(base, head);
  const alerts = changes.flatMap(({ kind, before, entry, note, handWrittenIn }) => {
    if (!before || kind === 'restored') return [];
    const isGuarded = protection.isGuarded(before);
    const subject = `${isGuarded ? 'Protected entry' : 'Entry'} \`${entry.key}\``;
    if (handWrittenIn !== undefined)
      return isGuarded ? `${subject} is now unprotected text in \`${handWrittenIn}\`.` : [];
    if (kind === 'deleted') return `${subject} deleted ${note}. \`memprune archive\` keeps an entry restorable.`;
    if (!isGuarded) return [];
    const weakenings = kind === 'changed' || kind === 'moved' ? protection.listWeakenings(before, entry) : [kind];
    return weakenings.length > 0 ? `${subject} ${weakenings.join(', ')}.` : [];
  });
  if (base.core !== head.core) {
    const action = head.core === undefined ? 'removed' : base.core === undefined ? 'added' : 'edited';
    alerts.push(`The core file \`${head.config.core_file}\` was ${action}.`);
  }
  const loosened = listLoosenedSettings(
    // Without entries nothing is generated, and the default target only follows the files that exist.
    base.entries.length === 0 ? { ...base.config, targets: [] } : base.config,
    head.config,
  );
  // A first store has no earlier limits to loosen.
  const isAdoption = base.entries.length === 0 && head.entries.length > 0;
  if (loosened.length > 0 && !isAdoption) alerts.push(`Config loosened: ${loosened.join('; ')}.`);
  return alerts;
}

/** Deleting a generated file removes no entry, because people also delete one to have it regenerated. */
export const listDeletedOutputAlerts = (base: Store, head: StoreContext): string[] =>
  head
    .generation()
    .outputs.filter(({ path, current }) => current === undefined && readResolvedFile(base.snapshot, path) !== undefined)
    .map(
      ({ path }) =>
        `\`${path}\` was deleted, but its entries remain, so it is generated again. \`memprune archive\` takes them out.`,
    );

const LOOSER_WHEN_RAISED = [
  'max_active_entries',
  'max_lines',
  'max_tokens',
  'hit_window_days',
  'temp_expire_days',
  'never_prune_priority',
  'max_prune_per_run',
] as const;
const STRICTNESS = ['off', 'warning', 'error'];

function listLoosenedSettings(before: Config, after: Config): string[] {
  const getSeverity = ({ rules }: Config, id: string) => rules[id] ?? RULES[id as RuleId].severity;
  const rules = deduplicate([...Object.keys(before.rules), ...Object.keys(after.rules)]);
  return [
    ...LOOSER_WHEN_RAISED.filter((name) => after[name] > before[name]).map(
      (name) => `\`${name}\` ${before[name]} → ${after[name]}`,
    ),
    ...rules
      .filter((id) => STRICTNESS.indexOf(getSeverity(after, id)) < STRICTNESS.indexOf(getSeverity(before, id)))
      .map((id) => `rule \`${id}\` ${getSeverity(before, id)} → ${getSeverity(after, id)}`),
    ...after.exclude.filter((glob) => !before.exclude.includes(glob)).map((glob) => `\`${glob}\` is no longer checked`),
    ...before.targets
      .filter((target) => !after.targets.includes(target))
      .map((target) => `target \`${target}\` removed`),
  ];
}
