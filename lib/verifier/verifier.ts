import type { AudioInput } from '../audio/index.js';
import { invalidArgument, messageOf, VoxproofError } from '../runtime/error.js';
import {
  checkedBoolean,
  checkedInteger,
  checkName,
  checkOptions,
  copyAudio,
  copyTakes,
  copyWords,
  copyVoiceprint,
} from './arguments.js';
import { decide } from './attempts.js';
import { issueChallenge, type Challenge } from './challenges.js';
import type { Context } from './context.js';
import type { Decision } from './decision.js';
import { describeEnrolment, notEnrolled, saveVoiceprint, type Enrolment, type EnrolOptions } from './enrolments.js';
import { rankCandidates, type Candidate, type IdentifyOptions } from './identification.js';
import type { MadeVoiceprint } from './jobs/enrol.js';
import { NO_FAILURES } from './lockout.js';
import type { Policy } from './options.js';
import { forEachInLanes, throwIfAborted, Turns } from './waiting.js';

export interface VerifyOptions {
  /** The token of the challenge that the recording answers. */
  challenge?: string;
  signal?: AbortSignal;
}

export interface BatchAttempt {
  id: string;
  audio: AudioInput;
  challenge?: string;
}

/** What `verify` would have returned, or the error that it would have thrown. */
export type BatchDecision = Decision | { accepted: false; score: null; reason: 'error'; error: VoxproofError };

// Enough to keep the threads busy while other attempts wait for the store.
const BATCH_LANES_A_THREAD = 8;

function checkCallOptions(options: { signal?: AbortSignal }, others: string[]): void {
  checkOptions(options, 'the options', [...others, 'signal']);
  const { signal } = options;
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw invalidArgument('an AbortSignal', 'signal', signal);
  }
  throwIfAborted(signal);
}

/** Enrols and verifies speakers by id. `createVerifier` makes one. Audio is copied before a call returns. */
export class Verifier {
  readonly #context: Context;
  readonly #release: () => Promise<void>;
  readonly #turns = new Turns();
  readonly #inFlight = new Set<Promise<unknown>>();
  #closing?: Promise<void>;

  constructor(context: Context, release: () => Promise<void>) {
    this.#context = context;
    this.#release = release;
  }

  /** A copy of the settings in force, with the defaults filled in. */
  get policy(): Policy {
    return structuredClone(this.#context.policy);
  }

  get threads(): number {
    return this.#context.threads;
  }

  /** Enrols takes of one speaker saying one pass-phrase. Three takes are enough. */
  enroll(id: string, takes: readonly AudioInput[], options: EnrolOptions = {}): Promise<Enrolment> {
    const { run, setup } = this.#context;
    return this.#enrol(id, options, () => run('enrol', { setup, words: null, takes: [copyTakes(takes, 'takes')] }));
  }

  /** Enrols takes of each of about ten words, for challenges. */
  enrollWords(
    id: string,
    words: Readonly<Record<string, readonly AudioInput[]>>,
    options: EnrolOptions = {},
  ): Promise<Enrolment> {
    const { run, setup } = this.#context;
    return this.#enrol(id, options, () => run('enrol', { setup, ...copyWords(words) }));
  }

  /** A random sequence of the id's words, to be answered once and soon. */
  challenge(id: string): Promise<Challenge> {
    return this.#callFor(id, () => issueChallenge(this.#context, id));
  }

  verify(id: string, audio: AudioInput, options: VerifyOptions = {}): Promise<Decision> {
    return this.#call(() => this.#verify(id, audio, options));
  }

  /** Decisions in the order of the attempts, which are taken a few at a time. A bad one spoils no other. */
  verifyBatch(
    attempts: Iterable<BatchAttempt> | AsyncIterable<BatchAttempt>,
    options: { signal?: AbortSignal } = {},
  ): Promise<BatchDecision[]> {
    return this.#call(async () => {
      checkCallOptions(options, []);
      if (!(Symbol.iterator in Object(attempts) || Symbol.asyncIterator in Object(attempts))) {
        throw invalidArgument('a list of { id, audio }', 'attempts', attempts);
      }
      const decisions: BatchDecision[] = [];
      await forEachInLanes(attempts, BATCH_LANES_A_THREAD * this.#context.threads, async (attempt, index) => {
        decisions[index] = await this.#verifyInBatch(attempt, options.signal);
      });
      return decisions;
    });
  }

  /** Ranks pass-phrase voiceprints, best first. It applies no threshold, defence or lock-out: it never authenticates. */
  identify(audio: AudioInput, options: IdentifyOptions = {}): Promise<Candidate[]> {
    return this.#call(() => {
      checkCallOptions(options, ['ids', 'limit']);
      const { ids, limit = 5, signal } = options;
      if (ids !== undefined && !Array.isArray(ids)) throw invalidArgument('a list of ids', 'ids', ids);
      for (const id of options.ids ?? []) checkName(id, 'each of ids');
      checkedInteger(limit, 'limit', { min: 1, max: 10_000 });
      return rankCandidates(this.#context, copyAudio(audio, 'audio'), { ids: options.ids?.slice(), limit, signal });
    });
  }

  inspect(id: string): Promise<Enrolment | undefined> {
    return this.#callFor(id, async () => {
      const record = await this.#context.records.outline(id);
      return record && describeEnrolment(id, record.state, this.#context.policy);
    });
  }

  /** Ends a lock and forgets the failed attempts. Says whether the id is enrolled. */
  unlock(id: string): Promise<boolean> {
    return this.#callFor(id, () =>
      this.#context.records.update(id, (state) => ({ result: !!state, state: state && { ...state, ...NO_FAILURES } })),
    );
  }

  /** Removes all that is stored about an id. Says whether there was anything. */
  delete(id: string): Promise<boolean> {
    return this.#callFor(id, () => this.#context.records.delete(id));
  }

  async *ids(): AsyncGenerator<string> {
    const pages = this.#context.records.voiceprints();
    for (;;) {
      const page = await this.#call(() => pages.next());
      if (page.done) return;
      yield* page.value.map(({ id }) => id);
    }
  }

  /** Not encrypted, even with a store key. */
  exportVoiceprint(id: string): Promise<Uint8Array> {
    return this.#callFor(id, async () => {
      const record = await this.#context.records.outline(id);
      if (!record) throw notEnrolled(id);
      return new Uint8Array(record.voiceprint());
    });
  }

  importVoiceprint(id: string, voiceprint: Uint8Array, options: EnrolOptions = {}): Promise<Enrolment> {
    const { run, setup } = this.#context;
    return this.#enrol(id, options, () => run('checkVoiceprint', { setup, voiceprint: copyVoiceprint(voiceprint) }));
  }

  /** Finishes the calls in flight, then frees what the verifier opened. A store that was passed in stays open. */
  close(): Promise<void> {
    return (this.#closing ??= Promise.allSettled(this.#inFlight).then(this.#release));
  }

  async #call<Result>(start: () => Promise<Result>): Promise<Result> {
    if (this.#closing) throw new VoxproofError('CLOSED', 'The verifier is closed');
    const work = start();
    this.#inFlight.add(work);
    try {
      return await work;
    } finally {
      this.#inFlight.delete(work);
    }
  }

  #callFor<Result>(id: string, start: () => Promise<Result>): Promise<Result> {
    return this.#call(() => {
      checkName(id, 'id');
      return start();
    });
  }

  #enrol(id: string, options: EnrolOptions, make: () => Promise<MadeVoiceprint>): Promise<Enrolment> {
    return this.#callFor(id, () => {
      checkCallOptions(options, ['replace']);
      const { replace = false, signal } = options;
      checkedBoolean(replace, 'replace');
      return saveVoiceprint(this.#context, id, make(), { replace, signal });
    });
  }

  #verify(id: string, audio: AudioInput, options: VerifyOptions): Promise<Decision> {
    checkName(id, 'id');
    checkCallOptions(options, ['challenge']);
    const { challenge, signal } = options;
    if (challenge !== undefined && typeof challenge !== 'string') {
      throw invalidArgument("a challenge's token", 'challenge', challenge);
    }
    const attempt = { id, audio: copyAudio(audio, 'audio'), challenge, signal, receivedAt: Date.now() };
    const work = (): Promise<Decision> => decide(this.#context, attempt);
    // Each acceptance changes the history, so attempts on one id that ran side by side would have to run again.
    return this.#context.policy.defences.replay ? this.#turns.take(id, signal, work) : work();
  }

  async #verifyInBatch(attempt: BatchAttempt, signal: AbortSignal | undefined): Promise<BatchDecision> {
    try {
      checkOptions(attempt, 'an attempt', ['id', 'audio', 'challenge']);
      return await this.#verify(attempt.id, attempt.audio, { challenge: attempt.challenge, signal });
    } catch (cause) {
      throwIfAborted(signal);
      const error = cause instanceof VoxproofError ? cause : new VoxproofError('INTERNAL', messageOf(cause), { cause });
      return { accepted: false, score: null, reason: 'error', error };
    }
  }
}
