import { randomBytes, randomInt, timingSafeEqual } from 'node:crypto';
import { VoxproofError } from '../runtime/error.js';
import type { Context } from './context.js';
import { notEnrolled } from './enrolments.js';
import { secondsLocked, withFailure } from './lockout.js';
import type { ChallengePolicy, Policy } from './options.js';
import type { Step } from './record/records.js';
import type { OpenChallenge, State } from './record/state.js';

export interface Challenge {
  /** Goes back to `verify`, as the option `challenge`. */
  token: string;
  /** What to say, in this order. */
  words: string[];
  expiresAt: Date;
}

const TOKEN_BYTES = 16;

export function isAnswerable({ challenge }: State, token: string | undefined, time: number): boolean {
  if (!challenge || token === undefined || time > challenge.expiresAt) return false;
  const [expected, given] = [Buffer.from(challenge.token), Buffer.from(token)];
  return expected.length === given.length && timingSafeEqual(expected, given);
}

/** No word comes twice. */
export function drawChallenge(vocabulary: readonly string[], { words, seconds }: ChallengePolicy): OpenChallenge {
  const unused = [...vocabulary.keys()];
  return {
    token: randomBytes(TOKEN_BYTES).toString('hex'),
    prompt: Array.from({ length: words }, () => unused.splice(randomInt(unused.length), 1)[0]),
    expiresAt: Date.now() + 1000 * seconds,
  };
}

/**
 * Nobody may draw challenges until one fits a recording they hold: asking again soon gives the same challenge, and
 * leaving one unanswered counts as a failed attempt.
 */
function issue(id: string, state: State | undefined, policy: Policy): Step<Challenge | VoxproofError> {
  if (!state) return { result: notEnrolled(id) };
  const { words, challenge: open } = state;
  if (!words) {
    return { result: new VoxproofError('NOT_ENROLLED', `"${id}" has a pass-phrase, and no words for a challenge`) };
  }
  const shown = ({ token, prompt, expiresAt }: OpenChallenge): Challenge => ({
    token,
    words: prompt.map((index) => words[index]),
    expiresAt: new Date(expiresAt),
  });
  const refusalIfLocked = (now: State): VoxproofError | undefined => {
    const seconds = secondsLocked(now, policy.lockout);
    return seconds > 0 ? new VoxproofError('LOCKED', `"${id}" is locked for ${seconds} s more`) : undefined;
  };

  const locked = refusalIfLocked(state);
  if (locked) return { result: locked };
  if (open && open.expiresAt - Date.now() > (1000 * policy.challenge.seconds) / 2) return { result: shown(open) };

  const charged = open ? withFailure(state, policy.lockout) : state;
  const lockedNow = refusalIfLocked(charged);
  if (lockedNow) return { result: lockedNow, state: { ...charged, challenge: undefined } };
  const challenge = drawChallenge(words, policy.challenge);
  return { result: shown(challenge), state: { ...charged, challenge } };
}

export async function issueChallenge({ records, policy }: Context, id: string): Promise<Challenge> {
  const issued = await records.update(id, (state) => issue(id, state, policy));
  if (issued instanceof VoxproofError) throw issued;
  return issued;
}
