import { VoxproofError } from '../runtime/error.js';

const aborted = (signal: AbortSignal): VoxproofError =>
  new VoxproofError('ABORTED', 'The call was aborted', { cause: signal.reason });

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw aborted(signal);
}

// One listener a signal, as Node warns of a leak when many calls each add their own.
const waiters = new WeakMap<AbortSignal, Set<(error: Error) => void>>();

function waitersOf(signal: AbortSignal): Set<(error: Error) => void> {
  const known = waiters.get(signal);
  if (known) return known;
  const rejecters = new Set<(error: Error) => void>();
  signal.addEventListener('abort', () => rejecters.forEach((reject) => reject(aborted(signal))), { once: true });
  waiters.set(signal, rejecters);
  return rejecters;
}

/** Stops waiting at an abort. The work itself runs on, so it must change nothing. */
export function abortable<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const rejecters = waitersOf(signal).add(reject);
    if (signal.aborted) reject(aborted(signal));
    void work.then(resolve, reject).finally(() => rejecters.delete(reject));
  });
}

/** Runs work that shares a key one piece at a time, in order of arrival. */
export class Turns {
  readonly #lastInLine = new Map<string, Promise<unknown>>();

  async take<Value>(key: string, signal: AbortSignal | undefined, work: () => Promise<Value>): Promise<Value> {
    const ahead = this.#lastInLine.get(key);
    const result = ahead ? abortable(ahead, signal).then(work) : work();
    const done = Promise.allSettled([ahead, result]).then(() => {
      if (this.#lastInLine.get(key) === done) this.#lastInLine.delete(key);
    });
    this.#lastInLine.set(key, done);
    return result;
  }
}

/** Takes the next item only when one of `width` lanes is free. After a failure, waits for the lanes and throws it. */
export async function forEachInLanes<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  width: number,
  work: (item: Item, index: number) => Promise<void>,
): Promise<void> {
  const running = new Set<Promise<void>>();
  const failures: unknown[] = [];
  let wake = (): void => {};
  let index = 0;
  try {
    for await (const item of items) {
      const lane: Promise<void> = work(item, index++)
        .catch((error: unknown) => void failures.push(error))
        .then(() => {
          running.delete(lane);
          wake();
        });
      if (running.add(lane).size >= width) await new Promise<void>((resolve) => (wake = resolve));
      if (failures.length > 0) break;
    }
  } finally {
    await Promise.all(running);
  }
  if (failures.length > 0) throw failures[0];
}
