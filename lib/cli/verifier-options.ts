import { Option, type Command } from 'commander';
import { modelPath } from '../speaker/default/model-path.js';
import { createVerifier, type Verifier, type VerifierOptions } from '../verifier/index.js';
import { finiteNumber } from './options.js';

export interface StoreOptions {
  store: string;
  model?: string[];
}

export interface PolicyOptions {
  detector?: string;
  falseAcceptRate?: number;
  defences?: boolean;
  lockout?: boolean;
}

const DEFAULT_STORE = 'voxproof.db';

export function withStoreOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--store <path-or-url>', 'a SQLite file or a postgres:// URL; VOXPROOF_STORE_KEY encrypts it')
        .env('VOXPROOF_STORE')
        .default(DEFAULT_STORE),
    )
    .option(
      '--model <file>',
      "a model's file, or 'bundled' (the default); repeat it for older models that made voiceprints",
      (path: string, earlier: string[] = []) => [...earlier, modelPath(path)],
    );
}

export function withPolicyOptions(command: Command): Command {
  return command
    .option('--false-accept-rate <fraction>', 'sets the threshold (default: 0.01)', finiteNumber)
    .option('--detector <file>', 'a detector of synthetic speech in place of the bundled one')
    .option('--no-defences', 'for measuring: accept replayed and synthetic speech')
    .option('--no-lockout', 'for measuring: neither count failures nor heed a lock');
}

/** The key comes from the environment, as other users of a machine can read a command's arguments. */
export function verifierOptions(options: StoreOptions & PolicyOptions): VerifierOptions {
  const { store, model, detector, falseAcceptRate, defences, lockout } = options;
  return { store, model, detector, falseAcceptRate, defences, lockout, storeKey: process.env.VOXPROOF_STORE_KEY };
}

/** For a command that makes one call. */
export async function withVerifier<Result>(
  options: VerifierOptions,
  use: (verifier: Verifier) => Promise<Result>,
): Promise<Result> {
  const verifier = await createVerifier({ ...options, threads: 1 });
  return use(verifier).finally(() => verifier.close());
}
