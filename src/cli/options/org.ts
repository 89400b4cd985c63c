import { createFormatOption, defineCommand, program } from '../program.js';

program.commandsGroup('Share:');

defineCommand(
  'update',
  'vendor the entries of the shared stores that `extends` lists',
  () => import('../commands/update.js'),
).option('--dry-run', 'show the changes and write nothing');

defineCommand('org [owner]', "audit all of an organisation's repositories", () => import('../commands/org.js'))
  .option('--shard <I/N>', 'audit only part I of N, such as 1/4')
  .option('--merge <files...>', 'combine the JSON reports of all shards, and fetch nothing')
  .option('--min-repositories <count>', 'report a rule that this many repositories repeat', '3')
  .addOption(createFormatOption('markdown', 'json', 'html'));
