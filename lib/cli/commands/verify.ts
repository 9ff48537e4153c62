import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { notEnrolled } from '../../verifier/enrolments.js';
import { REASONS, type Decision } from '../../verifier/index.js';
import {
  verifierOptions,
  withPolicyOptions,
  withStoreOptions,
  withVerifier,
  type PolicyOptions,
  type StoreOptions,
} from '../verifier-options.js';

interface Options extends StoreOptions, PolicyOptions {
  json?: boolean;
}

const EXIT_REJECTED = 1;

function describe({ score, reason, retryAfterSeconds }: Decision): string {
  const verdict = reason ? `rejected (${reason}): ${REASONS[reason]}` : 'accepted';
  const wait = retryAfterSeconds ? `; try again in ${retryAfterSeconds} s` : '';
  return `${verdict}${wait}${score === null ? '' : `; score ${score.toFixed(2)}`}`;
}

export function define(command: Command): void {
  withPolicyOptions(withStoreOptions(command))
    .description('verify a recording against an id: exits with 0 if accepted, 1 if rejected and 2 on an error')
    .argument('<id>', 'an enrolled id')
    .argument('<recording>', 'an audio file')
    .option('--json', 'print one JSON object')
    .action(async (id: string, path: string, options: Options) => {
      const { store } = options;
      if (!store.includes('://') && !existsSync(store)) command.error(`error: there is no store at ${store}`);
      const decision = await withVerifier(verifierOptions(options), (verifier) => verifier.verify(id, { path }));
      // Here that is a mistyped id or store far more often than a verdict on a voice.
      if (decision.reason === 'not-enrolled') throw notEnrolled(id);
      console.log(options.json ? JSON.stringify(decision) : describe(decision));
      if (!decision.accepted) process.exitCode = EXIT_REJECTED;
    });
}
