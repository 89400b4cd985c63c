import { Option } from 'commander';
import { defineCommand, createFormatOption, createChoiceOption, program } from '../program.js';

program.commandsGroup('Entries:');

defineCommand('build', 'file direct edits, then write the generated files', () => import('../commands/build.js'))
  .option('--check', 'write nothing, and fail if a file is outdated or has direct edits')
  .addOption(new Option('--hook', 'for a commit hook: fail if there is something to stage').conflicts('check'))
  .addOption(new Option('--force', 'discard direct edits in managed blocks').conflicts('check'));

defineCommand(
  'absorb',
  'file the direct edits of generated files in the entries',
  () => import('../commands/absorb.js'),
);

defineCommand('add', 'write a new entry', () => import('../commands/add.js'))
  .requiredOption('--content <markdown>', 'what the agent reads')
  .option('--key <key>', 'default: the first words of its title or content')
  .option('--desc, --why <text>', 'the reason, for reviewers')
  .option('--priority <priority>', 'low, medium, high or 0 to 100')
  .option('--title <text>', 'its heading')
  .option('--section <headings...>', 'the headings above it')
  .option('--load <step>', 'always, or on-demand for a topic file')
  .option('--when <text>', 'when to read it, for its pointer')
  .option('--scope <paths...>', 'directories, globs or modules where it applies')
  .option('--task-type, --task-types <names...>', 'the tasks it applies to')
  .option('--supersedes <keys...>', 'entries that it replaces')
  .option('--active-until <date>', 'its last day')
  .option('--temporary', 'end it after temp_expire_days')
  .option('--keep-until <date>', 'prune it no sooner than this')
  .option('--never-prune', 'make it a red line')
  .option('--disabled', 'write it switched off')
  .option('--target-users <names...>', 'canary: only for these users')
  .option('--target-models <names...>', 'canary: only for these models')
  .option('--entry-version <number>', 'its version field')
  .option('--expect <patterns...>', 'what an answer that follows it matches')
  .option('--reject <patterns...>', 'what such an answer does not match')
  .option('--ignore <warnings...>', 'accepted warnings, as rule or rule:subject');

defineCommand('list', 'list entries with their last use', () => import('../commands/list.js'))
  .addOption(
    createChoiceOption('--status <status>', 'which entries', [
      'active',
      'disabled',
      'retired',
      'archived',
      'expired',
      'superseded',
      'all',
    ]),
  )
  .option('--priority <range>', 'such as high, 15+, 10- or 5-10')
  .option('--scope <path>', 'entries scoped to, within or around this path, or "global"')
  .option('--task-type <name>', 'entries that this task type gets')
  .addOption(createFormatOption('table', 'json'));

defineCommand(
  'explain <key>',
  'say why an entry is in or out, and what happens to it next',
  () => import('../commands/explain.js'),
);

defineCommand(
  'log [subject]',
  'show who changed an entry, a heading or a file, from what to what',
  () => import('../commands/log.js'),
)
  .option('--since <date-or-revision>', 'leave out earlier changes')
  .addOption(createFormatOption('text', 'json', 'csv'));

defineCommand(
  'eject',
  'leave plain Markdown, and remove the store, the config and the markers',
  () => import('../commands/eject.js'),
).option('--dry-run', 'list the changes and write nothing');
