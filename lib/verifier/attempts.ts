import type { AudioInput } from '../audio/index.js';
import { isAnswerable } from './challenges.js';
import type { Context } from './context.js';
import { unscored, type Decision } from './decision.js';
import type { Verdict } from './jobs/judge.js';
import { NO_FAILURES, secondsLocked, withFailure } from './lockout.js';
import type { Policy } from './options.js';
import { isUnchanged, type Step } from './record/records.js';
import type { State } from './record/state.js';
import { abortable } from './waiting.js';

export interface Attempt {
  id: string;
  audio: AudioInput;
  challenge?: string;
  signal?: AbortSignal;
  /** A challenge must be open at this time, so that waiting for a thread costs the speaker nothing. */
  receivedAt: number;
}

/** The decision on an attempt that must not be scored. */
function refusal(state: State, { challenge, receivedAt }: Attempt, { lockout }: Policy): Decision | undefined {
  const retryAfterSeconds = secondsLocked(state, lockout);
  if (retryAfterSeconds > 0) return { ...unscored('locked'), retryAfterSeconds };
  const isInOrder = state.words ? isAnswerable(state, challenge, receivedAt) : challenge === undefined;
  return isInOrder ? undefined : unscored('invalid-challenge');
}

function counted(state: State, { decision, history }: Verdict, { lockout }: Policy): Step<Decision> {
  const spent = { ...state, challenge: undefined };
  if (!decision.accepted) return { result: decision, state: withFailure(spent, lockout) };
  const heard = state.heard + (history ? 1 : 0);
  return { result: decision, state: { ...spent, ...NO_FAILURES, heard }, parts: history };
}

/**
 * Scores first, then counts the attempt in one atomic update, and only then reveals the verdict. An attempt that finds
 * the id locked by then reveals nothing. So simultaneous guesses cannot pass the limit, an abort or a crash teaches
 * nothing, and no attempt has to hold a place that could lock out a genuine one.
 */
export async function decide({ policy, records, run, setup }: Context, attempt: Attempt): Promise<Decision> {
  const { id, audio, signal } = attempt;
  for (;;) {
    const record = await abortable(records.read(id), signal);
    if (!record) return unscored('not-enrolled');
    const { state, parts } = record;
    const refused = refusal(state, attempt, policy);
    if (refused) return refused;

    const trial = { setup, id, audio, parts, heard: state.heard, prompt: state.challenge?.prompt };
    const verdict = await abortable(run('judge', trial), signal);
    // Unusable audio says nothing about the voiceprint, so it is no guess.
    if (verdict.decision.score === null) return verdict.decision;
    if (!policy.lockout && !verdict.history && !state.words) return verdict.decision;

    const decision = await records.update(id, (now): Step<Decision | undefined> => {
      if (!now || !isUnchanged(state, now)) return { result: undefined };
      const late = refusal(now, attempt, policy);
      return late ? { result: late } : counted(now, verdict, policy);
    });
    if (decision) return decision;
    // An enrolment, a deletion or another replica's acceptance came between, so judge again.
  }
}
