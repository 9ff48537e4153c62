import type { State } from './record/state.js';

export interface Lockout {
  /** Failed attempts in a row that lock an id. */
  attempts: number;
  /** How long the first lock lasts. Each further one lasts twice as long, up to a day, until an attempt is accepted. */
  seconds: number;
}

const DAY_SECONDS = 86_400;

export const NO_FAILURES = { failures: 0, lockedUntil: 0 };

/** Whole seconds until the id takes attempts again: 0 if it does now. */
export function secondsLocked({ lockedUntil }: State, lockout: Lockout | false): number {
  return lockout ? Math.max(0, Math.ceil((lockedUntil - Date.now()) / 1000)) : 0;
}

export function withFailure(state: State, lockout: Lockout | false): State {
  if (!lockout) return state;
  const failures = state.failures + 1;
  if (failures % lockout.attempts !== 0) return { ...state, failures };
  const doubled = lockout.seconds * 2 ** (failures / lockout.attempts - 1);
  const seconds = Math.min(doubled, Math.max(DAY_SECONDS, lockout.seconds));
  return { ...state, failures, lockedUntil: Date.now() + 1000 * seconds };
}
