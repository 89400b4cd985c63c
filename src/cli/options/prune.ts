import { defineCommand, createFormatOption, program } from '../program.js';

program.commandsGroup('Prune:');

defineCommand(
  'prune',
  'correct, archive, and move to topic files until the budget is met',
  () => import('../commands/prune.js'),
)
  .option('--dry-run', 'show the plan and write nothing')
  .option('--scope <path>', 'only entries scoped to, within or around this path, or "global"')
  .addOption(createFormatOption('text', 'markdown', 'json'));

defineCommand('archive <keys...>', 'retire entries', () => import('../commands/archive.js')).option(
  '--reason <text>',
  'why, for the audit trail',
);

defineCommand(
  'restore <names...>',
  'bring back topic files, or entries from the archive or a topic',
  () => import('../commands/restore.js'),
);
