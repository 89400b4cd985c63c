import { Option } from 'commander';
import { defineCommand, createChoiceOption, program } from '../program.js';

program.commandsGroup('Start:');

defineCommand('init', 'write the workflow and a config with a budget', () => import('../commands/init.js'))
  .option('--import', 'also split the main file into entries')
  .addOption(
    new Option('--plain', 'write only the workflow, so that no text is moved').conflicts([
      'import',
      'name',
      'desc',
      'hooks',
    ]),
  )
  .option('--name <name>', "the store's name")
  .option('--desc <text>', 'what the store is for')
  .option('--action <address>', 'where the workflow finds the Action, such as owner/repo@v3')
  .option('--hooks', 'add a Claude Code hook that records which entries are used')
  .option('--mcp', 'register the MCP server for the agents that the repository uses')
  .addOption(
    new Option(
      '--upgrade-workflow',
      'only add the events for boxes, commands and the dashboard to the existing workflow',
    ).conflicts(['import', 'plain', 'name', 'desc', 'action', 'hooks', 'mcp']),
  );

defineCommand(
  'import [files...]',
  'split a memory file, or a directory of rule files, into entries',
  () => import('../commands/import.js'),
)
  .addOption(createChoiceOption('--by <unit>', 'one entry for each', ['heading', 'item']))
  .option('--auto-memory', "list Claude Code's local notes that the memory lacks, or import the named ones")
  .option('--dry-run', 'show the entries and write nothing');
