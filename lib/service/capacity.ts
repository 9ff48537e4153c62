import { Refusal } from './errors.js';

const MAX_HELD_BYTES = 128 * 2 ** 20;

// Made once: under overload, a stack trace for each refusal would take time from the work.
const OVERLOADED = new Refusal('OVERLOADED', 'The service is at capacity: try again shortly');

/**
 * What the callers with one key may occupy at once. An upload holds only memory, so slow clients do not keep the
 * threads idle. A request takes one of the `maxPending` places once its body has come.
 */
export class Capacity {
  pending = 0;
  heldBytes = 0;

  constructor(readonly maxPending: number) {}

  checkRoom(): void {
    if (this.pending >= this.maxPending) throw OVERLOADED;
  }

  hold(bytes: number): void {
    if (this.heldBytes + bytes > MAX_HELD_BYTES) throw OVERLOADED;
    this.heldBytes += bytes;
  }

  free(bytes: number): void {
    this.heldBytes -= bytes;
  }

  /** Work keeps its place even if its client hangs up, since it is still in the threads' queue. */
  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    this.checkRoom();
    this.pending++;
    try {
      return await work();
    } finally {
      this.pending--;
    }
  }
}
