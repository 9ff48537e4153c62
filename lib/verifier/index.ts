import type { VerifierOptions } from './options.js';
import type { Verifier } from './verifier.js';

export { LIMITS } from './arguments.js';
export type { Challenge } from './challenges.js';
export { REASONS, type Decision, type Reason } from './decision.js';
export type { Enrolment, EnrolOptions } from './enrolments.js';
export type { Candidate, IdentifyOptions } from './identification.js';
export type { Lockout } from './lockout.js';
export type { ChallengePolicy, Defences, Policy, VerifierOptions } from './options.js';
export { memoryStore } from './stores/memory.js';
export { openStore } from './stores/open-store.js';
export type { Change, ListedVoiceprint, OpenedStore, Parts, Store } from './stores/store.js';
export type { BatchAttempt, BatchDecision, Verifier, VerifyOptions } from './verifier.js';

/** Loads the models and opens the store, so that a fault in either shows now and not at the first attempt. */
export async function createVerifier(options: VerifierOptions = {}): Promise<Verifier> {
  // Loaded here, so that importing the package costs next to nothing.
  return (await import('./start-verifier.js')).startVerifier(options);
}
