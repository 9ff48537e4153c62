import { randomUUID } from 'node:crypto';
import { VoxproofError } from '../runtime/error.js';
import type { Context } from './context.js';
import type { MadeVoiceprint } from './jobs/enrol.js';
import { NO_FAILURES, secondsLocked } from './lockout.js';
import type { Policy } from './options.js';
import { encodeArrayList, type Arrays } from './record/array-lists.js';
import { FORMER_TAKES } from './record/history.js';
import { isUnchanged, type Outline, type Snapshot } from './record/records.js';
import type { State, VoiceprintSummary } from './record/state.js';
import { decodeVoiceprint, storedFor } from './record/voiceprint.js';
import { abortable } from './waiting.js';

export interface Enrolment extends VoiceprintSummary {
  id: string;
  enrolledAt: Date;
  /** Failed attempts since the last accepted one. */
  failures: number;
  /** `null` unless the id is locked now. */
  lockedUntil: Date | null;
}

export interface EnrolOptions {
  /** Allows a new voiceprint for an id that has one. */
  replace?: boolean;
  signal?: AbortSignal;
}

export function notEnrolled(id: string): VoxproofError {
  return new VoxproofError('NOT_ENROLLED', `"${id}" is not enrolled`);
}

export function describeEnrolment(id: string, state: State, { lockout }: Policy): Enrolment {
  const { model, words, enrolledAt, failures } = state;
  const lockedUntil = secondsLocked(state, lockout) > 0 ? new Date(state.lockedUntil) : null;
  return { id, model, words, enrolledAt: new Date(enrolledAt), failures, lockedUntil };
}

/** None from a damaged voiceprint, as replacing it is the remedy. */
function takesOf(id: string, old: Outline): Arrays[] {
  try {
    return decodeVoiceprint(old.voiceprint(), storedFor(id)).takes;
  } catch (error) {
    if (error instanceof VoxproofError) return [];
    throw error;
  }
}

/** The history stays and gains the old takes, as all of those recordings would match the new voiceprint too. */
function enrolled(id: string, { voiceprint, summary }: MadeVoiceprint, old: Outline | undefined): Snapshot {
  const heard = old?.state.heard ?? 0;
  const formerTakes = old ? takesOf(id, old) : [];
  return {
    state: { ...summary, ...NO_FAILURES, enrolment: randomUUID(), enrolledAt: Date.now(), heard },
    parts: { voiceprint, ...(formerTakes.length > 0 && { [FORMER_TAKES]: encodeArrayList(formerTakes) }) },
  };
}

export async function saveVoiceprint(
  { records, policy }: Context,
  id: string,
  making: Promise<MadeVoiceprint>,
  { replace, signal }: EnrolOptions,
): Promise<Enrolment> {
  const made = await abortable(making, signal);
  for (;;) {
    const old = await abortable(records.outline(id), signal);
    if (old && !replace) {
      throw new VoxproofError(
        'ALREADY_ENROLLED',
        `"${id}" is already enrolled: use the option "replace" to replace it`,
      );
    }
    const record = enrolled(id, made, old);
    const isSaved = await records.update(id, (now) =>
      isUnchanged(old?.state, now) ? { result: true, ...record } : { result: false },
    );
    if (isSaved) return describeEnrolment(id, record.state, policy);
  }
}
