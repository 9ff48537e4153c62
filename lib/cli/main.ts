#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VoxproofError } from '../runtime/error.js';
import { unwritable } from '../runtime/files.js';
import { packageVersion } from '../runtime/package.js';

const COMMANDS = [
  'demo',
  'manifest',
  'study',
  'report',
  'metrics',
  'convert',
  'replay',
  'detect',
  'train',
  'enroll',
  'verify',
  'serve',
  'worker',
];

// 1 is kept for "rejected", so that a script can tell a decision from a fault.
const EXIT_ERROR = 2;

const program = new Command('voxproof')
  .description('Voice pass-phrase verification that knows how it can be fooled')
  .version(packageVersion())
  .showHelpAfterError('(add --help for usage)')
  .exitOverride();

// A command starts sooner when it loads only its own code.
const requested = COMMANDS.filter((name) => name === process.argv[2]);
for (const name of requested.length > 0 ? requested : COMMANDS) {
  const { define } = (await import(`./commands/${name}.js`)) as { define: (command: Command) => void };
  define(program.command(name));
}

// A reader that has seen enough, such as head, is no fault. A full disk is.
process.stdout.on('error', (cause: NodeJS.ErrnoException) => {
  if (cause.code === 'EPIPE') return;
  console.error(`error: ${unwritable('standard output', cause).message}`);
  process.exitCode = EXIT_ERROR;
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError))
    console.error(error instanceof VoxproofError ? `error: ${error.message}` : error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_ERROR;
}
