import { posix } from 'node:path';
import type { FromSchema } from 'json-schema-to-ts';
import { normalizeEntryKey, parsePriority } from './entry.js';
import type { configSchema } from './schemas.js';

export const CONFIG_FILE = '.memprune.yaml';
export const CONFIG_FILES = [CONFIG_FILE, '.memprune.yml'];

export type ConfigFields = FromSchema<typeof configSchema>;

export interface TaskType {
  min_priority: number;
  min_version: number;
  keys: readonly string[];
}

type Optional = 'name' | 'description';
type Resolved = { never_prune_priority: number; task_types: Map<string, TaskType> };
export type Config = Required<Omit<ConfigFields, Optional | keyof Resolved>> & Pick<ConfigFields, Optional> & Resolved;

const normalizePath = (path: string): string => posix.normalize(path.replaceAll('\\', '/')).replace(/\/$/, '');

export function applyConfigDefaults(fields: ConfigFields): Config {
  const memories_dir = normalizePath(fields.memories_dir ?? 'memories');
  const taskTypes = Object.entries(fields.task_types ?? {}).map(([name, gate]): [string, TaskType] => [
    normalizeEntryKey(name),
    { min_priority: parsePriority(gate.min_priority ?? 0), min_version: gate.min_version ?? 0, keys: gate.keys ?? [] },
  ]);
  return {
    order: 'priority',
    max_active_entries: 50,
    max_lines: 300,
    max_tokens: 6000,
    regenerate: 'pr',
    exclude: [],
    extends: [],
    dashboard: true,
    hit_window_days: 30,
    temp_expire_days: 7,
    max_prune_per_run: 20,
    models: {},
    fuse: {},
    rules: {},
    ...fields,
    memories_dir,
    archive_dir: normalizePath(fields.archive_dir ?? `${memories_dir}/archive`),
    topics_dir: normalizePath(fields.topics_dir ?? `${memories_dir}/topics`),
    core_file: normalizePath(fields.core_file ?? 'CLAUDE.core.md'),
    targets: (fields.targets ?? ['claude']).map((name) =>
      /\.md$/i.test(name) ? normalizePath(name) : name.toLowerCase(),
    ),
    never_prune_priority: parsePriority(fields.never_prune_priority ?? 'high'),
    task_types: new Map(taskTypes),
  };
}

export const getHitsDirectory = (config: Config): string => `${config.memories_dir}/hits`;

/** The budget that `init` writes, whatever the file's size. */
export const INITIAL_BUDGET = { max_lines: 200, max_tokens: 4000 };
