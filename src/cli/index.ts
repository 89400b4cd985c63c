import { CommanderError } from 'commander';
import { describeFailure } from '../io/failure.js';
import { EXIT, FindingsError, warn } from './output.js';
import './options/index.js';
import { program } from './program.js';

// `memprune list | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') warn([`memprune: ${error.message}`]);
  process.exit(error.code === 'EPIPE' ? undefined : EXIT.failure);
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.clean : EXIT.failure;
  else {
    warn((error instanceof FindingsError ? error.message : `memprune: ${describeFailure(error)}`).split('\n'));
    process.exitCode = error instanceof FindingsError ? EXIT.findings : EXIT.failure;
  }
});
