import { UserError } from '../util/errors.js';
import { computeShortHash } from '../util/text.js';

/** `index` is from 1 to `count`. */
export interface Shard {
  index: number;
  count: number;
}

export function parseShard(input: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(input)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UserError(`--shard must be I/N with I from 1 to N, such as 1/4, not "${input}".`);
}

/** Depends on `name` alone, so a repository that is created between two jobs moves no other to a different shard. */
export const isInShard = (name: string, { index, count }: Shard): boolean =>
  parseInt(computeShortHash(name.toLowerCase(), 8), 16) % count === index - 1;

/** Throws unless `reports` are of one owner and have each shard exactly once. */
export function assertCompleteShards(reports: readonly { file: string; owner: string; shard?: Shard }[]): void {
  const [first] = reports;
  const count = first?.shard?.count ?? 1;
  const missing = new Set(Array.from({ length: count }, (_, index) => index + 1));
  for (const { file, owner, shard = { index: 1, count: 1 } } of reports) {
    if (owner.toLowerCase() !== first?.owner.toLowerCase() || shard.count !== count)
      throw new UserError(
        `${file} has another owner or shard count than ${first?.file ?? ''}. Merge one run's reports.`,
      );
    if (!missing.delete(shard.index))
      throw new UserError(`${file} repeats shard ${shard.index}/${count}. Give each shard's report once.`);
  }
  const names = [...missing].map((index) => `${index}/${count}`);
  if (names.length > 0)
    throw new UserError(`--merge lacks the report of shard ${names.join(', ')}. Give all ${count}.`);
}
