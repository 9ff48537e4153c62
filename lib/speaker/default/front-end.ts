import { logFilterbank } from '../../dsp/index.js';
import type { Matrix, Waveform } from '../../runtime/arrays.js';
import { bandContexts, type BandContexts } from './kernels.js';

/** A comparison is narrow when either side is telephone audio. */
export type Bandwidth = 'wide' | 'narrow';

/** Everything that is kept of a recording. It suits every model. */
export interface Features {
  /** frames × 96 log band powers, a frame every 10 ms. */
  bands: Matrix;
  /** The rows of `bands` that are compared: every other speech frame. Telephone audio has no `wide`. */
  speech: { wide?: Int32Array; narrow: Int32Array };
}

export const BANDWIDTHS: readonly Bandwidth[] = ['wide', 'narrow'];
/** How many bands are read: up to 7.6 kHz, or up to 3.6 kHz. */
export const BAND_COUNTS: Record<Bandwidth, number> = { wide: 96, narrow: 70 };
export const FRAME_SECONDS = 0.01;
/** Speech is compared at every second frame, since each has its neighbours in its context. */
export const FRAME_STEP = 2;

// Over 90 ms: a band's level, its slope and its curvature.
export const CONTEXT_KERNELS: Matrix = {
  data: Float32Array.from(
    [
      [0, 0.002, 0.038, 0.239, 0.442, 0.239, 0.038, 0.002, 0],
      [-0.036, -0.214, -0.405, -0.345, 0, 0.345, 0.405, 0.214, 0.036],
      [0.019, 0.067, 0.093, -0.058, -0.242, -0.058, 0.093, 0.067, 0.019],
    ].flat(),
  ),
  rows: 3,
  cols: 9,
};

// Detail further under a band's mean than this would not survive in a noisy room, so no recording keeps it.
const FLOOR_DB = 25;

/** The bands are narrow enough to resolve the low harmonics, which carry the pitch and the voice's source. */
export function filterbank(audio: Waveform): Matrix {
  return logFilterbank(audio, { frameLengthMs: 32, window: 'hann', filters: BAND_COUNTS.wide, highHz: 7600 });
}

export function contextsOf({ bands, speech }: Features, bandwidth: Bandwidth): BandContexts {
  const frames = speech[bandwidth] ?? speech.narrow;
  return bandContexts(bands, BAND_COUNTS[bandwidth], frames, CONTEXT_KERNELS, 10 ** (-FLOOR_DB / 10));
}
