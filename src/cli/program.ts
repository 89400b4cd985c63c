import { Command, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { ExitCode } from './output.js';

export const program = new Command('memprune')
  .description("Keeps a team's CLAUDE.md short and true.")
  .version(manifest.version)
  .exitOverride();

/** A command's module gets its options, then its arguments. It loads only when the command runs. */
type CommandHandler = (options: never, ...args: never[]) => ExitCode | Promise<ExitCode>;

export function defineCommand(
  usage: string,
  description: string,
  load: () => Promise<{ default: CommandHandler }>,
): Command {
  const defined = program.command(usage).description(description);
  return defined.action(async () => {
    const { default: run } = await load();
    process.exitCode = await run(defined.opts<never>(), ...(defined.processedArgs as never[]));
  });
}

export const createChoiceOption = (flags: string, description: string, choices: readonly string[]) =>
  new Option(flags, description).choices(choices).default(choices[0]);
export const createFormatOption = (...choices: string[]) =>
  createChoiceOption('--format <format>', 'output format', choices);
