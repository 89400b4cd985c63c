import { FINDING_FORMATS } from '../../report/findings.js';
import { defineCommand, createFormatOption, program } from '../program.js';

const FIX = 'apply the certain corrections; never deletes';

program.commandsGroup('Review:');

defineCommand(
  'audit [file]',
  'check all that agents read, or one file, and report its size; needs no set-up',
  () => import('../commands/audit.js'),
)
  .option('--fix', FIX)
  .addOption(createFormatOption(...FINDING_FORMATS));

defineCommand('check', 'run every rule on all that agents read', () => import('../commands/check.js'))
  .option('--fix', FIX)
  .addOption(createFormatOption(...FINDING_FORMATS));

defineCommand(
  'diff <base> [head]',
  'report the changes between two revisions, or against the working tree',
  () => import('../commands/diff.js'),
).addOption(createFormatOption('text', 'markdown', 'json', 'html'));
