import { logFilterbank } from '../../dsp/index.js';
import { SPEECH_RATE, zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { bandContexts, type BandContexts } from './kernels.js';

/** A comparison is narrow when either side is telephone audio. */
export type Bandwidth = 'wide' | 'narrow';

/**
 * Two looks at the spectrum. The fine one resolves the low harmonics, which carry the pitch and the voice's source. The
 * envelope blurs them, and so still matches when the intonation changes.
 */
export type View = 'fine' | 'envelope';

/** The views, and the usual mel filters, for the mixture. */
export type Bank = View | 'mel';

/** Everything that is kept of a recording. It suits every model. */
export interface Features {
  /** frames × bands of log power, a frame every 10 ms. */
  bands: Record<Bank, Matrix>;
  /** The frames that hold speech, in order. */
  speech: Int32Array;
  bandwidth: Bandwidth;
}

export const BANDWIDTHS: readonly Bandwidth[] = ['wide', 'narrow'];
export const VIEWS: readonly View[] = ['fine', 'envelope'];
/** How many bands are read: up to 7.6 kHz, or up to 3.6 kHz. */
export const BAND_COUNTS: Record<Bank, Record<Bandwidth, number>> = {
  fine: { wide: 96, narrow: 70 },
  envelope: { wide: 40, narrow: 18 },
  mel: { wide: 40, narrow: 29 },
};
export const FRAME_SECONDS = 0.01;
/** The views take every second frame of speech, since each has its neighbours in its context. */
const FRAME_STEP = 2;

const kernelsOf = (...rows: number[][]): Matrix => ({ data: Float32Array.from(rows.flat()), rows: 3, cols: 9 });

/** Over 90 ms: a band's smoothed level, its slope and its curvature. */
export const CONTEXT_KERNELS = kernelsOf(
  [0, 0.002, 0.038, 0.239, 0.442, 0.239, 0.038, 0.002, 0],
  [-0.036, -0.214, -0.405, -0.345, 0, 0.345, 0.405, 0.214, 0.036],
  [0.019, 0.067, 0.093, -0.058, -0.242, -0.058, 0.093, 0.067, 0.019],
);

/** The level, and the usual five-frame delta applied once and twice. */
const DELTA_KERNELS = kernelsOf(
  [0, 0, 0, 0, 1, 0, 0, 0, 0],
  [0, 0, -0.2, -0.1, 0, 0.1, 0.2, 0, 0],
  [0.04, 0.04, 0.01, -0.04, -0.1, -0.04, 0.01, 0.04, 0.04],
);

/** How far under its mean a band may fall, so that digital silence is no outlier. */
const FLOOR = 1e-5;
const LONGEST_FRAME_MS = 32;

export function byView<Value>(make: (view: View) => Value): Record<View, Value> {
  return { fine: make('fine'), envelope: make('envelope') };
}

export function byBandwidth<Value>(make: (bandwidth: Bandwidth) => Value): Record<Bandwidth, Value> {
  return { wide: make('wide'), narrow: make('narrow') };
}

/** Of 16 kHz samples. */
export function filterbanks(samples: Float32Array): Features['bands'] {
  const bank = (name: Bank, frameLengthMs: number, scale: 'mel' | 'linear'): Matrix => {
    // Without these samples at each end, shorter frames have the same centres as the longest.
    const margin = ((LONGEST_FRAME_MS - frameLengthMs) * SPEECH_RATE) / 2000;
    return logFilterbank(
      { samples: samples.subarray(margin, samples.length - margin), sampleRate: SPEECH_RATE },
      { frameLengthMs, scale, filters: BAND_COUNTS[name].wide, window: 'hann', highHz: 7600 },
    );
  };
  return { fine: bank('fine', 32, 'mel'), envelope: bank('envelope', 16, 'linear'), mel: bank('mel', 25, 'mel') };
}

export const reaches = (features: Features, bandwidth: Bandwidth): boolean =>
  features.bandwidth === 'wide' || bandwidth === 'narrow';

export function viewFrames(speech: Int32Array): Int32Array {
  const frames = new Int32Array(Math.ceil(speech.length / FRAME_STEP));
  for (let i = 0; i < frames.length; i++) frames[i] = speech[FRAME_STEP * i];
  return frames;
}

export function contextsOf({ bands, speech }: Features, bank: Bank, bandwidth: Bandwidth): BandContexts {
  const [frames, kernels] = bank === 'mel' ? [speech, DELTA_KERNELS] : [viewFrames(speech), CONTEXT_KERNELS];
  return bandContexts(bands[bank], BAND_COUNTS[bank][bandwidth], frames, kernels, FLOOR);
}

/** (3 · bands) × Σ counts: turns contexts into the first `counts[k]` cepstra of each kernel's output. */
export function cosineBasis(bands: number, counts: readonly number[]): Matrix {
  const orders = counts.flatMap((count, kernel) => Array.from({ length: count }, (_, order) => [kernel, order]));
  const basis = zeroMatrix(CONTEXT_KERNELS.rows * bands, orders.length);
  orders.forEach(([kernel, order], col) => {
    for (let band = 0; band < bands; band++) {
      const weight = order === 0 ? 0.35 : Math.cos((Math.PI * order * (band + 0.5)) / bands);
      basis.data[(kernel * bands + band) * basis.cols + col] = weight;
    }
  });
  return basis;
}
