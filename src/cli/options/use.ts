import { type Command, Option } from 'commander';
import { defineCommand, createFormatOption, program } from '../program.js';

program.commandsGroup('Use:');

defineCommand('hit [keys...]', 'record that entries were used', () => import('../commands/hit.js'))
  .option('--transcript <files...>', 'read Claude Code, Codex or audit logs')
  .option('--scan', "find and read this project's logs")
  .option('--share', 'turn the hits from logs into one file to commit')
  .option('--weekly', 'with --share: at most once a week, and stage the file')
  .option('--hook', "read a session hook's JSON from standard input, silently");

defineCommand(
  'mcp [directory]',
  'serve the memory to a coding agent over MCP (stdio)',
  () => import('../commands/mcp.js'),
);

const createPathOption = () =>
  new Option('--path <path>', 'a project, a directory of entries or one file of them').env('CLAUDE_MEM_PATH');

/** Adds the flags that determine which entries a request receives. */
const addRequestOptions = (defined: Command) =>
  defined
    .option('--task-type <name>', 'the task (env: CLAUDE_MEM_TASK_TYPE)')
    .addOption(new Option('--task_type <name>').hideHelp())
    .option('--user <id>', 'who asks, for canaries (env: CLAUDE_MEM_USER_ID)')
    .option('--model <name>', 'the model, for its budget and for canaries')
    .option('--system <text>', 'your own system text, which comes first')
    .option('--editor-file <file>', 'add the entries that its "MEM: key" comments name')
    .addOption(createPathOption());

addRequestOptions(
  defineCommand('inject', 'print the memory for one request to a model', () => import('../commands/inject.js')),
)
  .option('--message <text>', "the user's message")
  .option('--no-stdin', 'do not wait for a JSON request on standard input')
  .addOption(createFormatOption('json', 'text', 'modelfile'))
  .option('--explain', 'say on standard error what became of each entry')
  .option('--audit-log <file>', 'append an audit line to this file');

addRequestOptions(
  defineCommand('verify [answer]', "say which entries a model's answer broke", () => import('../commands/verify.js')),
)
  .option('--keys <list>', 'the entries that the model got, with commas (default: those that inject gives)')
  .addOption(createFormatOption('text', 'json'));

defineCommand('serve', 'inject over HTTP, with health, metrics and feedback', () => import('../commands/serve.js'))
  .option('--host <address>', 'any but loopback needs MEMPRUNE_TOKEN', '127.0.0.1')
  .option('--port <number>', '0 picks a free one', '8000')
  .addOption(createPathOption())
  .option('--allow-origin <origins...>', 'web pages that may call it, such as https://chat.example.com')
  .option('--audit-log <file>', 'append audit lines to this file, not to standard output')
  .option('--poll <milliseconds>', 'how often to look for changes to the store', '1000');

defineCommand(
  'eval [tasks]',
  'compare how well a model follows versions of the memory',
  () => import('../commands/eval.js'),
)
  .option('--init', 'draft the tasks (default: memprune.eval.yaml) from the entries')
  .option('--endpoint <url>', 'an OpenAI-style server, such as http://localhost:11434/v1')
  .option('--model <name>', 'the model to ask')
  .option('--memory <versions...>', 'none, current, a file, a git revision or revision:file', ['none', 'current'])
  .option('--runs <number>', 'how often to ask each task', '3')
  .option('--timeout <seconds>', 'how long to wait for one answer', '300')
  .addOption(createFormatOption('text', 'markdown', 'json'));
