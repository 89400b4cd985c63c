import { UserError } from './errors.js';
import { formatNumber } from './text.js';

/** Input limits, far above real use. Input that exceeds one is rejected before it is processed. */
export const LIMITS = {
  fileBytes: 16 * 1024 * 1024,
  storeCharacters: 64 * 1024 * 1024,
  /** For one Markdown file. Claude Code advises 200 lines, which take about a hundredth of this. */
  checkedCharacters: 1_500_000,
  checkedLines: 400_000,
  entries: 50_000,
  yamlTokens: 1_000_000,
  yamlDepth: 32,
  yamlAliases: 1000,
  globCharacters: 1000,
  globAlternatives: 1000,
} as const;

export function enforceStoreLimit(limit: number, count: number, unitName: string): void {
  if (count > limit)
    throw new UserError(`The store has more than ${formatNumber(limit)} ${unitName}. Split it into several projects.`);
}
