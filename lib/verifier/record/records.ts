import { messageOf, VoxproofError } from '../../runtime/error.js';
import type { Change, ListedVoiceprint, Store } from '../stores/store.js';
import type { Cipher } from './cipher.js';
import { decodeState, encodeState, type State } from './state.js';

/** The voiceprint and the pages of the history, by name. */
export type LargeParts = Record<string, Uint8Array>;

export interface Snapshot {
  state: State;
  parts: LargeParts;
}

/** A record's state. Its voiceprint is decrypted only when asked for, so that damage there can be survived. */
export interface Outline {
  state: State;
  voiceprint: () => Uint8Array;
}

/** What an update returns, and what it writes. With no `state` it writes nothing. */
export interface Step<Result> extends Partial<Snapshot> {
  result: Result;
}

const PAGE_SIZE = 32;
const RECORDS_TO_TRY_KEY_ON = 3;

function mapParts(parts: LargeParts, convert: Cipher['seal']): LargeParts {
  return Object.fromEntries(Object.entries(parts).map(([name, bytes]) => [name, convert(name, bytes)]));
}

/** A user's store may throw anything. */
function storeFailure(cause: unknown): never {
  if (cause instanceof VoxproofError) throw cause;
  throw new VoxproofError('STORE_FAILED', `The store failed: ${messageOf(cause)}`, { cause });
}

/** Whether a verdict that was reached on `earlier` still holds: the voiceprint and the history are the same. */
export function isUnchanged(earlier: State | undefined, now: State | undefined): boolean {
  return earlier?.enrolment === now?.enrolment && earlier?.heard === now?.heard;
}

/** A store's bytes as decrypted, typed records. */
export class Records {
  readonly #store: Store;
  readonly #cipherOf: (id: string) => Cipher;

  constructor(store: Store, cipherOf: (id: string) => Cipher) {
    this.#store = store;
    this.#cipherOf = cipherOf;
  }

  /** Fails at the start for a wrong or missing key, before records under two keys can mix. */
  async checkKey(): Promise<void> {
    let refusal: Error | undefined;
    for (const listed of await this.#store.list('', RECORDS_TO_TRY_KEY_ON).catch(storeFailure)) {
      try {
        return void this.#open(listed);
      } catch (error) {
        refusal = error as Error;
      }
    }
    if (refusal) throw refusal;
  }

  async read(id: string): Promise<Snapshot | undefined> {
    const stored = await this.#store.get(id).catch(storeFailure);
    if (!stored) return undefined;
    const cipher = this.#cipherOf(id);
    const { state, ...parts } = mapParts(stored, cipher.open);
    return { state: decodeState(state), parts };
  }

  async outline(id: string): Promise<Outline | undefined> {
    const stored = await this.#store.get(id).catch(storeFailure);
    if (!stored) return undefined;
    const { open } = this.#cipherOf(id);
    return { state: decodeState(open('state', stored.state)), voiceprint: () => open('voiceprint', stored.voiceprint) };
  }

  /** Atomic. `step` may run more than once, so it must have no other effect. */
  async update<Result>(id: string, step: (state: State | undefined) => Step<Result>): Promise<Result> {
    const cipher = this.#cipherOf(id);
    let last: Step<Result> | undefined;
    const change = (stored: Uint8Array | undefined): Change => {
      last = step(stored ? decodeState(cipher.open('state', stored)) : undefined);
      if (!last.state) return undefined;
      return { ...mapParts(last.parts ?? {}, cipher.seal), state: cipher.seal('state', encodeState(last.state)) };
    };
    await this.#store.update(id, change).catch(storeFailure);
    return last!.result;
  }

  /** Reads nothing, so that a damaged record can be deleted too. */
  async delete(id: string): Promise<boolean> {
    let existed = false;
    const change = (stored: Uint8Array | undefined): Change => {
      existed = Boolean(stored);
      return existed ? null : undefined;
    };
    await this.#store.update(id, change).catch(storeFailure);
    return existed;
  }

  /** Every voiceprint, a page at a time. */
  async *voiceprints(): AsyncGenerator<ListedVoiceprint[]> {
    for (let after = ''; ;) {
      const page = await this.#store.list(after, PAGE_SIZE).catch(storeFailure);
      if (page.length === 0) return;
      yield page.map((listed) => this.#open(listed));
      after = page[page.length - 1].id;
    }
  }

  #open({ id, voiceprint }: ListedVoiceprint): ListedVoiceprint {
    return { id, voiceprint: this.#cipherOf(id).open('voiceprint', voiceprint) };
  }
}
