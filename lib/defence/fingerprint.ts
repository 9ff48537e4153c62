import { resample } from '../dsp/index.js';
import { nativeRoutine } from '../runtime/addon.js';
import { TELEPHONE_RATE, type Waveform } from '../runtime/arrays.js';
import type { Countermeasure } from './countermeasure.js';

/** How a recording's phases advance in its loudest frames, with no magnitudes. native/dsp/fingerprint.h defines it. */
export type Fingerprint = {
  /** Up to 48 ascending frame numbers, a frame every 32 ms. */
  times: Int32Array;
  /** 64 bytes a frame. */
  signs: Uint8Array;
};

/** An attempt's fingerprint. Its mask shows where the speech is, so store only what `forStoring` gives. */
export type MaskedFingerprint = Fingerprint & {
  /** 32 bytes a frame: the bins that stand clear of the background, which alone are compared. */
  clear: Uint8Array;
};

/** Between the closest honest takes of the background speakers (7.7) and their faintest simulated replay (10.7). */
const MAX_MATCH = 9;

const fingerprintOf = nativeRoutine<(samples: Float32Array) => MaskedFingerprint>('takeFingerprint');

const inspect = (audio: Waveform): MaskedFingerprint => fingerprintOf(resample(audio, TELEPHONE_RATE).samples);

/** At most 3,264 bytes. */
export const forStoring = ({ times, signs }: Fingerprint): Fingerprint => ({ times, signs });

/** Of a recording at any sample rate, for storing. */
export const takeFingerprint = (audio: Waveform): Fingerprint => forStoring(inspect(audio));

/** For each of `history`: about 2 for another take of the same words, and tens for a copy. A mask sharpens it. */
export const matchFingerprints =
  nativeRoutine<(attempt: Fingerprint, history: readonly Fingerprint[]) => Float64Array>('matchFingerprints');

/** Rejects a recording that is in the history, also after a codec, an edit, a change of speed, or a loudspeaker and a room. */
export const heardBefore = {
  name: 'heard-before',
  threshold: -MAX_MATCH,
  inspect,
  score: (attempt: MaskedFingerprint, history: readonly Fingerprint[]): number =>
    -matchFingerprints(attempt, history).reduce((best, match) => Math.max(best, match), 0),
} satisfies Countermeasure<MaskedFingerprint>;
