import type { Registry } from 'prom-client';
import { invalidArgument } from '../runtime/error.js';
import { checkedInteger, checkedNumber } from '../verifier/arguments.js';
import { Verifier } from '../verifier/verifier.js';
import type { Keys } from './keys.js';

export interface ServiceOptions extends Keys {
  /** Stays open when the service closes. */
  verifier: Verifier;
  /** How many requests of one key may await their answer before the next gets a 503. The default is 64 a thread. */
  maxPending?: number;
  /** How long a body may take to arrive. The default is 30. */
  uploadSeconds?: number;
  /** Where the metrics go, and what `/metrics` shows. The default is a new one. */
  registry?: Registry;
}

const PENDING_A_THREAD = 64;

export function resolveLimits(options: ServiceOptions): { maxPending: number; uploadSeconds: number } {
  const { verifier } = options;
  // Only its type is shown, as options passed here by mistake would hold the store's key.
  if (!(verifier instanceof Verifier)) throw invalidArgument("createVerifier's result", 'verifier', typeof verifier);
  const { maxPending = PENDING_A_THREAD * verifier.threads, uploadSeconds = 30 } = options;
  return {
    maxPending: checkedInteger(maxPending, 'maxPending', { min: 1, max: 1_000_000 }),
    uploadSeconds: checkedNumber(uploadSeconds, 'uploadSeconds', { min: 0.001, max: 3600 }),
  };
}
