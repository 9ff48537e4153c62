// What the verify key is told. Its holder may be an impostor, who must learn neither how close an attempt came, nor
// which check stopped it, nor whether an id exists.
import { setTimeout } from 'node:timers/promises';
import { VoxproofError, type ErrorCode } from '../runtime/error.js';
import type { Challenge, Decision, Reason, Verifier } from '../verifier/index.js';
import type { DecoyChallenges } from './decoy-challenges.js';

export const DISCREET_REASONS = Object.freeze({
  rejected: 'the attempt was rejected',
  unusable: 'the recording holds no usable speech: record it again',
});

export interface DiscreetDecision {
  accepted: boolean;
  reason: keyof typeof DISCREET_REASONS | null;
}

/** The verifier gives these without looking at the audio. */
const UNHEARD: (Reason | null)[] = ['not-enrolled', 'locked', 'invalid-challenge'];
const TIME_STEP_MS = 100;

const hasCode = (error: unknown, ...codes: ErrorCode[]): boolean =>
  error instanceof VoxproofError && codes.includes(error.code);

/** Ends at a whole number of steps from its start, which hides the milliseconds by which outcomes differ. */
export async function inWholeSteps<Result>(work: () => Promise<Result>): Promise<Result> {
  let step = setTimeout(TIME_STEP_MS, true);
  const result = work();
  const settled = Promise.allSettled([result]).then(() => false);
  while (await Promise.race([settled, step])) step = setTimeout(TIME_STEP_MS, true);
  await step;
  return result;
}

/** Identifying among no ids decodes and checks the audio as verifying does, with the same errors. */
async function isUsable(verifier: Verifier, audio: Uint8Array): Promise<boolean> {
  try {
    await verifier.identify(audio, { ids: [] });
    return true;
  } catch (error) {
    if (hasCode(error, 'UNUSABLE_SPEECH')) return false;
    throw error;
  }
}

/** Short of an acceptance, the outcome depends on the audio alone. */
export async function withheld(verifier: Verifier, audio: Uint8Array, decision: Decision): Promise<DiscreetDecision> {
  const { accepted, reason, score } = decision;
  if (accepted) return { accepted, reason: null };
  const usable = UNHEARD.includes(reason) ? await isUsable(verifier, audio) : score !== null;
  return { accepted, reason: usable ? 'rejected' : 'unusable' };
}

export async function challengeOrDecoy(verifier: Verifier, decoys: DecoyChallenges, id: string): Promise<Challenge> {
  try {
    return await verifier.challenge(id);
  } catch (error) {
    if (hasCode(error, 'NOT_ENROLLED', 'LOCKED')) return decoys.issue(id);
    throw error;
  }
}
