import type { Config } from '../model/config.js';
import { matchesWildcard } from '../util/globs.js';

export type CountTokens = (text: string) => number;

export const DEFAULT_MODEL = 'default';

const DEFAULTS = { context_tokens: 4096, memory_percent: 15, system_tokens: 200 };

export type ModelSettings = typeof DEFAULTS & {
  tokenizer?: string;
  /** The config has no settings for this model, so `context_tokens` is the built-in default. */
  isAssumed: boolean;
};

/** Returns the settings for `model` (by exact name, else by the first matching wildcard), merged over "default". */
export function getModelSettings({ models }: Config, model = DEFAULT_MODEL): ModelSettings {
  const names = Object.keys(models);
  const name =
    names.find((each) => each.toLowerCase() === model.toLowerCase()) ??
    names.find((each) => matchesWildcard(model, each));
  const modelOverrides = models[name ?? DEFAULT_MODEL];
  return { ...DEFAULTS, ...models[DEFAULT_MODEL], ...modelOverrides, isAssumed: modelOverrides === undefined };
}

/** Returns the tokens available to the memory block, anchors included, after reserving the system text's tokens. */
export function computeMemoryBudget(
  { context_tokens, memory_percent, system_tokens }: ModelSettings,
  systemTokenCount = 0,
): number {
  return Math.max(0, Math.floor((context_tokens * memory_percent) / 100) - Math.max(system_tokens, systemTokenCount));
}
