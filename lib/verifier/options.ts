import { resolve } from 'node:path';
import { invalidArgument } from '../runtime/error.js';
import { checkedBoolean, checkedInteger, checkedNumber, checkOptions, LIMITS } from './arguments.js';
import type { Lockout } from './lockout.js';
import type { Store } from './stores/store.js';

export interface Defences {
  /** Rejects a recording that was enrolled or accepted before. */
  replay: boolean;
  /** Rejects converted and vocoded speech. */
  synthetic: boolean;
}

export interface ChallengePolicy {
  /** How many words a challenge asks for. */
  words: number;
  /** How long it can be answered. */
  seconds: number;
}

export interface VerifierOptions {
  /** Model files. The first enrols, and each verifies the voiceprints that it made. The default is the bundled model. */
  model?: string | readonly string[];
  /** A file with a detector of synthetic speech. The default is the bundled one. */
  detector?: string;
  /** A SQLite file's path, a postgres:// URL, or a store. Without one, everything ends with the process. */
  store?: string | Store;
  /** Encrypts records at rest: 32 or more random characters or bytes. */
  storeKey?: string | Uint8Array;
  /** The share of other speakers, saying the right phrase, whom the threshold may accept. The default is 0.01. */
  falseAcceptRate?: number;
  defences?: boolean | Partial<Defences>;
  lockout?: boolean | Partial<Lockout>;
  challenge?: Partial<ChallengePolicy>;
  /** Threads for this verifier alone. By default, all verifiers share one thread a core. */
  threads?: number;
}

export interface Policy {
  falseAcceptRate: number;
  defences: Defences;
  lockout: Lockout | false;
  challenge: ChallengePolicy;
}

const OPTIONS = [
  'model',
  'detector',
  'store',
  'storeKey',
  'falseAcceptRate',
  'defences',
  'lockout',
  'challenge',
  'threads',
];
const YEAR_SECONDS = 365 * 86_400;

function resolveDefences(option: VerifierOptions['defences'] = true): Defences {
  if (typeof option === 'boolean') return { replay: option, synthetic: option };
  checkOptions(option, 'defences', ['replay', 'synthetic']);
  const { replay = true, synthetic = true } = option;
  return {
    replay: checkedBoolean(replay, 'defences.replay'),
    synthetic: checkedBoolean(synthetic, 'defences.synthetic'),
  };
}

function resolveLockout(option: VerifierOptions['lockout'] = true): Lockout | false {
  if (typeof option === 'boolean') return option && resolveLockout({});
  checkOptions(option, 'lockout', ['attempts', 'seconds']);
  const { attempts = 5, seconds = 300 } = option;
  return {
    attempts: checkedInteger(attempts, 'lockout.attempts', { min: 1, max: 1_000_000 }),
    seconds: checkedNumber(seconds, 'lockout.seconds', { min: 0.001, max: YEAR_SECONDS }),
  };
}

function resolveChallenge(option: VerifierOptions['challenge'] = {}): ChallengePolicy {
  checkOptions(option, 'challenge', ['words', 'seconds']);
  const { words = 4, seconds = 60 } = option;
  return {
    words: checkedInteger(words, 'challenge.words', { min: 3, max: LIMITS.words.min }),
    seconds: checkedNumber(seconds, 'challenge.seconds', { min: 1, max: 3600 }),
  };
}

export function resolvePolicy(options: VerifierOptions): Policy {
  checkOptions(options, 'the options of createVerifier', OPTIONS);
  const { falseAcceptRate = 0.01 } = options;
  return {
    falseAcceptRate: checkedNumber(falseAcceptRate, 'falseAcceptRate', { min: 0.000001, max: 0.5 }),
    defences: resolveDefences(options.defences),
    lockout: resolveLockout(options.lockout),
    challenge: resolveChallenge(options.challenge),
  };
}

/** `undefined` stands for the bundled file. */
function resolvePath(path: unknown, name: string): string | undefined {
  if (path === undefined || typeof path === 'string') return path && resolve(path);
  throw invalidArgument("a file's path", name, path);
}

export function resolveFiles({ model, detector }: VerifierOptions): {
  models: (string | undefined)[];
  detector?: string;
} {
  const models = [model].flat().map((path) => resolvePath(path, 'model'));
  if (models.length === 0) throw invalidArgument('at least one path', 'model', model);
  return { models, detector: resolvePath(detector, 'detector') };
}

export function checkedStore(store: Store): Store {
  if ((['get', 'update', 'list'] as const).every((method) => typeof store?.[method] === 'function')) return store;
  throw invalidArgument('a path, a postgres:// URL, or an object with get, update and list', 'store', store);
}
