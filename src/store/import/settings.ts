import { isMap } from 'yaml';
import { type Config, CONFIG_FILE, CONFIG_FILES } from '../../model/config.js';
import type { FileChange } from '../../model/snapshot.js';
import { detectLineEnding } from '../../util/text.js';
import { planFieldSplices, toYaml } from '../edit/field-splices.js';
import { applySplices } from '../edit/splice.js';
import type { Store } from '../load/store.js';
import { parseYaml, normalizeYamlText } from '../load/yaml.js';

type Settings = Pick<Config, 'targets' | 'order'>;

const COMMENTS: Record<keyof Settings, string> = {
  targets: 'The files to generate.',
  order: "Entries follow their numbered file names, which keeps the document's own order.",
};

function parseConfigFile({ snapshot }: Store) {
  const path = CONFIG_FILES.find((file) => snapshot.read(file) !== undefined) ?? CONFIG_FILE;
  const original = normalizeYamlText(snapshot.read(path) ?? '');
  return { path, original, node: parseYaml(original).documents[0]?.node };
}

export function hasSetting(store: Store, name: keyof Settings): boolean {
  const { node } = parseConfigFile(store);
  return isMap(node) && node.has(name);
}

export const listChangedSettings = (before: Settings, after: Settings): string[] =>
  (['targets', 'order'] as const)
    .filter((name) => String(before[name]) !== String(after[name]))
    .map((name) => `${name}: ${JSON.stringify(after[name]).replaceAll('"', '')}`);

/** Returns the config file with `settings` applied. Its other lines and comments stay as they are. */
export function writeSettings(store: Store, settings: Partial<Settings>): FileChange {
  const { config } = store;
  const { path, original, node } = parseConfigFile(store);
  const names = Object.keys(settings) as (keyof Settings)[];
  const isWritten = (name: string) => isMap(node) && (node.flow === true || node.has(name));
  const differs = (name: keyof Settings) => JSON.stringify(settings[name]) !== JSON.stringify(config[name]);
  const inPlace = Object.fromEntries(
    names.filter((name) => isWritten(name) && differs(name)).map((name) => [name, settings[name]]),
  );
  const newline = detectLineEnding(original);
  let text = node ? applySplices(original, planFieldSplices(original, node, inPlace)) : original;
  for (const name of names.filter((each) => !isWritten(each)))
    text = `${text.trimEnd()}${text ? newline.repeat(2) : ''}${`# ${COMMENTS[name]}\n${toYaml({ [name]: settings[name] })}`.replaceAll('\n', newline)}`;
  return { path, text };
}
