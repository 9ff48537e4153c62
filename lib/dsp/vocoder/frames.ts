import type { Matrix } from '../../runtime/arrays.js';

/** The all-pass constant that follows the mel scale at 16 kHz. */
export const DEFAULT_ALPHA = 0.42;

/** A recording as a vocoder describes it. Frame t is centred on t × 5 ms, for each such time within the recording. */
export interface VocoderFrames {
  /** frames × (order + 1) */
  melCepstrum: Matrix;
  /** In Hz; 0 where unvoiced. */
  f0: Float32Array;
  /** In Hz. Only the harmonic plus noise vocoder needs it. */
  maxVoicedFrequency?: Float32Array;
  sampleCount: number;
}
