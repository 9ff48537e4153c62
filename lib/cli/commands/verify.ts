import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { notEnrolled } from '../../verifier/enrolments.js';
import { REASONS, type Decision } from '../../verifier/index.js';
import { finiteNumber } from '../options.js';
import { verifierOptions, withStoreOptions, withVerifier, type StoreOptions } from '../verifier-options.js';

interface Options extends StoreOptions {
  falseAcceptRate?: number;
  defences: boolean;
  lockout: boolean;
  json?: boolean;
}

const EXIT_REJECTED = 1;

function describe({ score, reason, retryAfterSeconds }: Decision): string {
  const verdict = reason ? `rejected (${reason}): ${REASONS[reason]}` : 'accepted';
  const wait = retryAfterSeconds ? `; try again in ${retryAfterSeconds} s` : '';
  return `${verdict}${wait}${score === null ? '' : `; score ${score.toFixed(2)}`}`;
}

export function define(command: Command): void {
  withStoreOptions(command)
    .description('verify a recording against an id: exits with 0 if accepted, 1 if rejected and 2 on an error')
    .argument('<id>', 'an enrolled id')
    .argument('<recording>', 'an audio file')
    .option('--false-accept-rate <fraction>', 'sets the threshold (default: 0.01)', finiteNumber)
    .option('--no-defences', 'for measuring: accept replayed and synthetic speech')
    .option('--no-lockout', 'for measuring: neither count failures nor heed a lock')
    .option('--json', 'print one JSON object')
    .action(async (id: string, path: string, options: Options) => {
      const { store, falseAcceptRate, defences, lockout } = options;
      if (!store.includes('://') && !existsSync(store)) command.error(`error: there is no store at ${store}`);
      const settings = { ...verifierOptions(options), falseAcceptRate, defences, lockout };
      const decision = await withVerifier(settings, (verifier) => verifier.verify(id, { path }));
      // Here that is a mistyped id or store far more often than a verdict on a voice.
      if (decision.reason === 'not-enrolled') throw notEnrolled(id);
      console.log(options.json ? JSON.stringify(decision) : describe(decision));
      if (!decision.accepted) process.exitCode = EXIT_REJECTED;
    });
}
