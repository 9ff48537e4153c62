import type { Waveform } from '../runtime/arrays.js';
import type { Awaitable } from '../speaker/system.js';

/** Tells a live, genuine attempt from a spoof. Traces move between threads and into files, so they are plain data. */
export interface Countermeasure<Trace = unknown> {
  name: string;
  /** An attempt passes when its score is at least this. */
  threshold: number;
  /** All that `score` needs to know of a 16 kHz recording. */
  inspect(audio: Waveform): Awaitable<Trace>;
  /** Higher for a genuine attempt. `history` holds the traces of recordings already heard from the claimed id. */
  score(attempt: Trace, history: readonly Trace[]): Awaitable<number>;
}
