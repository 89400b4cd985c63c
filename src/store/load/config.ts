import * as validators from '../../../generated/validators.cjs';
import {
  type Config,
  CONFIG_FILE,
  CONFIG_FILES,
  type ConfigFields,
  getHitsDirectory,
  applyConfigDefaults,
} from '../../model/config.js';
import type { Problem } from '../../model/finding.js';
import { configSchema } from '../../model/schemas.js';
import { parseSharedSource } from '../../model/shared-source.js';
import { isOffLimits, type Snapshot } from '../../model/snapshot.js';
import { validateTargetName, resolveTarget } from '../../model/targets/catalog.js';
import { createLineLookup } from '../../util/text.js';
import type { FieldError } from './fields.js';
import { readOrReport, parseSchemaFile } from './schema-file.js';
import { getNodeOffset, parseYaml, normalizeYamlText } from './yaml.js';

/** Loads the config. If it is invalid, returns the defaults and its `problems`. */
export function loadConfig(snapshot: Snapshot): { config: Config; problems: Problem[] } {
  const problems: Problem[] = [];
  const [found, second] = CONFIG_FILES.flatMap((file) => {
    const text = readOrReport(snapshot, file, problems);
    return text === undefined ? [] : [{ file, text }];
  });
  if (second) problems.push({ file: second.file, line: 1, keys: [], message: `${CONFIG_FILE} exists too. Keep one.` });
  const read = found && parseSchemaFile(found, configSchema, validators.configSchema, validateConfig);
  return {
    config: applyConfigDefaults({ ...read?.value, targets: read?.value?.targets ?? [detectDefaultTarget(snapshot)] }),
    problems: [...problems, ...(read?.problems ?? [])],
  };
}

/** Prefers an existing main file, because Claude Code stops reading AGENTS.md once a CLAUDE.md is created. */
function detectDefaultTarget(snapshot: Snapshot): string {
  const exists = (name: string) => {
    const unreadable: Problem[] = [];
    return readOrReport(snapshot, resolveTarget(name).file, unreadable) !== undefined || unreadable.length > 0;
  };
  return ['claude', '.claude/CLAUDE.md', 'agents'].find(exists) ?? 'claude';
}

function validateConfig(fields: ConfigFields): FieldError[] {
  const config = applyConfigDefaults(fields);
  const errors: FieldError[] = [];
  const report = (path: string[], message: string) => errors.push({ path, message });
  for (const field of ['memories_dir', 'archive_dir', 'topics_dir', 'core_file'] as const) {
    const path = config[field];
    if (fields[field] && (path === '.' || isOffLimits(path) || isOffLimits(`${path}/workflows`)))
      report([field], `\`${field}\` must be a path inside the repository, apart from .git and .github/workflows.`);
  }
  if (`${config.memories_dir}/`.startsWith(`${config.archive_dir}/`) || config.archive_dir === getHitsDirectory(config))
    report(['archive_dir'], '`archive_dir` must be a directory of its own, such as memories/archive.');
  config.targets.forEach((target, index) => {
    const error = validateTargetName(target);
    if (error) report(['targets', String(index)], error);
  });
  const vendorFiles = new Set<string>();
  config.extends.map(parseSharedSource).forEach(({ isValid, fileName }, index) => {
    const path = ['extends', String(index)];
    // The messages do not quote the item, which may contain a password.
    if (!isValid) report(path, 'An item of `extends` must be owner/repo@ref or GIT_URL#ref, with no credentials.');
    else if (vendorFiles.has(fileName)) report(path, `Two items of \`extends\` are vendored in ${fileName}. Keep one.`);
    vendorFiles.add(fileName);
  });
  if ((config.rules.schema ?? 'error') !== 'error')
    report(
      ['rules', 'schema'],
      '`schema` is always an error: a store that does not load cannot be used. Remove the line.',
    );
  return errors;
}

/** Returns the location of the setting at `path` in the config file. */
export function locateSetting(snapshot: Snapshot, path: readonly string[]): { file: string; line: number } {
  const file = CONFIG_FILES.find((each) => snapshot.read(each) !== undefined) ?? CONFIG_FILE;
  const body = normalizeYamlText(snapshot.read(file) ?? '');
  const [document] = parseYaml(body).documents;
  return { file, line: document ? createLineLookup(body)(getNodeOffset(document.node, path)) : 1 };
}
