import { estimateTokenCount } from 'tokenx';
import { findBlockingErrors, runRules, createStoreContext } from '../lint/check.js';
import type { Config } from '../model/config.js';
import { type Finding, isError } from '../model/finding.js';
import type { Store } from '../store/load/store.js';
import { deduplicate } from '../util/collections.js';
import { UserError } from '../util/errors.js';
import type { CountTokens, ModelSettings } from './budget.js';

/** Loaded tokenizers by path. */
export type Tokenizers = ReadonlyMap<string, { json: string; count: CountTokens }>;

/** A validated store and the tokenizers that its config names. */
export interface ServableMemory {
  store: Store;
  tokenizers: Tokenizers;
}

export const isStoreEmpty = ({ files, core }: Store): boolean => files.size === 0 && core === undefined;

/**
 * Returns the errors that prevent serving `store` to a model. Generated files are not served, so they are not checked.
 */
export async function findServingErrors(store: Store, now: number): Promise<Finding[]> {
  const context = { ...createStoreContext(store, now), generation: () => ({ outputs: [], problems: [] }) };
  const blockingErrors = await findBlockingErrors(context);
  return [...blockingErrors, ...(await runRules(context, ['hidden-text', 'secret'])).filter(isError)];
}

export const listTokenizerPaths = (models: readonly Config['models'][string][]): string[] =>
  deduplicate(models.flatMap(({ tokenizer }) => tokenizer ?? []));

/** Loads `paths` through the snapshot, which rejects paths outside the repository. Reuses unchanged `previous` ones. */
export async function loadTokenizers({ snapshot }: Store, paths: string[], previous?: Tokenizers): Promise<Tokenizers> {
  const loaded = new Map<string, { json: string; count: CountTokens }>();
  for (const path of paths) {
    const json = snapshot.read(path);
    if (json === undefined) throw new UserError(`The config names the tokenizer ${path}, which does not exist.`);
    const known = previous?.get(path);
    const count = known?.json === json ? known.count : (await import('./tokenizer.js')).createTokenCounter(path, json);
    loaded.set(path, { json, count });
  }
  return loaded;
}

export const getTokenCounter = (
  { tokenizer = '' }: Pick<ModelSettings, 'tokenizer'>,
  tokenizers: Tokenizers,
): CountTokens => tokenizers.get(tokenizer)?.count ?? estimateTokenCount;
