// Rewrites the generated block of the CLI, config and rule pages from the output of tsc.
import { readFileSync, writeFileSync } from 'node:fs';
import { markdownTable } from 'markdown-table';
import { format, resolveConfig } from 'prettier';

const importCompiled = (path) => import(new URL(`../generated/tsc/src/${path}.js`, import.meta.url));
await importCompiled('cli/options/index');
const { program } = await importCompiled('cli/program');
const { RULES } = await importCompiled('lint/catalog');
const { configSchema } = await importCompiled('model/schemas');

const formatTable = (header, rows) =>
  markdownTable([header, ...rows.map((cells) => cells.map((cell) => cell.replaceAll('|', '\\|')))]);

function formatCommand(command) {
  const help = command.createHelp();
  const usage = help.commandUsage(command).replace(/^memprune | \[options\]/g, '');
  const options = command.options
    .filter(({ hidden }) => !hidden)
    .map((option) => `- \`${option.flags}\`: ${help.optionDescription(option).replaceAll('"', '`')}`);
  const summary = command.description().replace(/^./, (letter) => letter.toUpperCase());
  return [`### \`${usage}\``, `${summary}.`, options.join('\n')].join('\n\n');
}

const formatCommands = () =>
  [...Map.groupBy(program.commands, (command) => command.helpGroup())]
    .flatMap(([group, commands]) => [`## ${group.replace(/:$/, '')}`, ...commands.map(formatCommand)])
    .join('\n\n');

/** Returns a table row for each property of `schema`, and for the properties of its nested objects. */
const listSettings = (schema, prefix = '') =>
  Object.entries(schema.properties ?? {}).flatMap(([name, setting]) => [
    ...(setting.description ? [[`\`${prefix}${name}\``, setting.description]] : []),
    ...listSettings(setting, `${prefix}${name}.`),
    ...listSettings(setting.additionalProperties || {}, `${prefix}${name}.*.`),
  ]);

const BLOCKS = {
  'docs/cli.md': formatCommands(),
  'docs/config.md': formatTable(['Setting', 'Meaning'], listSettings(configSchema)),
  'docs/rules.md': formatTable(
    ['Rule', 'Default', 'Finds', 'What to do'],
    Object.entries(RULES).map(([id, { severity, summary, details = summary, fixHint }]) => [
      `\`${id}\``,
      severity,
      `${details}.`,
      fixHint,
    ]),
  ),
};

for (const [filepath, block] of Object.entries(BLOCKS)) {
  const page = readFileSync(filepath, 'utf8').replace(
    /(?<=<!-- reference:begin .*-->\n)[^]*(?=<!-- reference:end -->)/,
    () => `\n${block}\n\n`,
  );
  writeFileSync(filepath, await format(page, { ...(await resolveConfig(filepath)), filepath }));
}
