import { resample } from '../dsp/index.js';
import { nativeRoutine } from '../runtime/addon.js';
import type { Waveform } from '../runtime/arrays.js';
import type { Countermeasure } from './countermeasure.js';

/** How a recording's phases advance in its loudest frames, with no magnitudes. native/dsp/fingerprint.h defines it. */
// A type, unlike an interface, counts as a record of typed arrays.
export type Fingerprint = {
  /** Up to 48 ascending frame numbers, a frame every 32 ms. */
  times: Int32Array;
  /** 64 bytes a frame. */
  signs: Uint8Array;
};

const ANALYSIS_RATE = 8000;
/** Set on the background speakers, for about 1% false rejections against a history of 19. */
const MAX_MATCH = 5.5;

const fingerprintOf = nativeRoutine<(samples: Float32Array) => Fingerprint>('takeFingerprint');

/** Of a recording at any sample rate. At most 3,264 bytes. */
export function takeFingerprint(audio: Waveform): Fingerprint {
  return fingerprintOf(resample(audio, ANALYSIS_RATE).samples);
}

/** For each of `history`: about 2 for another take of the same words, and tens for a copy. */
export const matchFingerprints =
  nativeRoutine<(attempt: Fingerprint, history: readonly Fingerprint[]) => Float64Array>('matchFingerprints');

/** Rejects a recording that is in the history, also after a codec, an edit, or a loudspeaker and a room. */
export const heardBefore = {
  name: 'heard-before',
  threshold: -MAX_MATCH,
  inspect: takeFingerprint,
  score: (attempt: Fingerprint, history: readonly Fingerprint[]): number =>
    -matchFingerprints(attempt, history).reduce((best, match) => Math.max(best, match), 0),
} satisfies Countermeasure<Fingerprint>;
