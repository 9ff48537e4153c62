import { logFilterbank, type FilterbankOptions } from '../../dsp/index.js';
import { SPEECH_RATE, TELEPHONE_RATE, zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { bandContexts, harmonicBends, type BandContexts, type ContextOptions, type Harmonics } from './kernels.js';

/** A comparison is narrow when either side is telephone audio. */
export type Bandwidth = 'wide' | 'narrow';

/**
 * Two looks at the spectrum. The fine one resolves the low harmonics, which carry the pitch and the voice's source. The
 * envelope is too brief to show them, and so still matches when the intonation changes.
 */
export type View = 'fine' | 'envelope';

/** The views, and the usual mel filters, for cepstra. */
export type Bank = View | 'mel';

/** Everything that is kept of a recording. It suits every model. */
export interface Features {
  /** frames × bands of log power, a frame every 10 ms, or every 20 ms in the fine view. */
  bands: Record<Bank, Matrix>;
  /** The 10 ms frames that hold speech, in order. */
  speech: Int32Array;
  /** For each of `viewFrames`, the shape of the glottal pulse, as `harmonicBends` gives it. */
  bends: Matrix;
  bandwidth: Bandwidth;
}

export type Speech = Pick<Features, 'bands' | 'speech'>;

export const BANDWIDTHS: readonly Bandwidth[] = ['wide', 'narrow'];
/** How many bands are read: up to 7.6 kHz, or up to 3.6 kHz. */
export const BAND_COUNTS: Record<Bank, Record<Bandwidth, number>> = {
  fine: { wide: 96, narrow: 70 },
  envelope: { wide: 48, narrow: 22 },
  mel: { wide: 40, narrow: 29 },
};
export const SCALES = { fine: 'mel', envelope: 'linear', mel: 'mel' } as const;
export const LOW_HZ = 20;
export const HIGH_HZ = 7600;
export const FRAME_SECONDS = 0.01;
const MEL_FRAME_MS = 25;
/** A band's smoothed level, its slope and its curvature. */
export const KERNEL_COUNT = 3;

/** Cosines under a Hann window, each of length 1. */
function kernelsOf(taps: number): Matrix {
  const kernels = zeroMatrix(KERNEL_COUNT, taps);
  for (let order = 0; order < KERNEL_COUNT; order++) {
    const kernel = Array.from(
      { length: taps },
      (_, tap) => Math.sin((Math.PI * (tap + 1)) / (taps + 1)) ** 2 * Math.cos((Math.PI * order * (tap + 0.5)) / taps),
    );
    kernels.data.set(
      kernel.map((weight) => weight / Math.hypot(...kernel)),
      order * taps,
    );
  }
  return kernels;
}

const KERNELS: Record<Bank, Matrix> = { fine: kernelsOf(7), envelope: kernelsOf(9), mel: kernelsOf(9) };

/**
 * The floors hide the weak detail that noise and coding change. The mean spectrum is part voice and part microphone, so
 * the fine view keeps half of it.
 */
const CONTEXTS: Record<Bank, ContextOptions> = {
  fine: { floor: 0.01, keptMean: 0.5 },
  envelope: { floor: 0.001, keptMean: 0 },
  mel: { floor: 0.003, keptMean: 0 },
};

export function byBandwidth<Value>(make: (bandwidth: Bandwidth) => Value): Record<Bandwidth, Value> {
  return { wide: make('wide'), narrow: make('narrow') };
}

/** Of 16 kHz samples. */
export function filterbanks(samples: Float32Array): Features['bands'] {
  const bank = (name: Bank, start: number, options: FilterbankOptions): Matrix =>
    logFilterbank(
      { samples: samples.subarray(start, samples.length - start), sampleRate: SPEECH_RATE },
      {
        ...options,
        filters: BAND_COUNTS[name].wide,
        scale: SCALES[name],
        window: 'hann',
        lowHz: LOW_HZ,
        highHz: HIGH_HZ,
      },
    );
  return {
    fine: bank('fine', 0, { frameLengthMs: 64, frameShiftMs: 20 }),
    // Without 6.5 ms at each end, these frames have the same centres as the mel ones.
    envelope: bank('envelope', 104, { frameLengthMs: 12 }),
    mel: bank('mel', 0, { frameLengthMs: MEL_FRAME_MS }),
  };
}

/** Of 8 kHz samples. */
export function harmonicsOf(samples: Float32Array, speech: Speech): Harmonics {
  const centres = viewFrames(speech, 'mel').map(
    (frame) => (frame * FRAME_SECONDS + MEL_FRAME_MS / 2000) * TELEPHONE_RATE,
  );
  return harmonicBends(samples, centres);
}

export const reaches = (features: Features, bandwidth: Bandwidth): boolean =>
  features.bandwidth === 'wide' || bandwidth === 'narrow';

/** A bank's rows for every second frame of speech. The rest are in their neighbours' contexts. */
export function viewFrames({ bands, speech }: Speech, bank: Bank): Int32Array {
  const frames = new Int32Array(Math.ceil(speech.length / 2));
  for (let i = 0; i < frames.length; i++) {
    // Fine frame j has the centre of 10 ms frame 2j + 2.
    frames[i] = bank === 'fine' ? Math.min(Math.max((speech[2 * i] >> 1) - 1, 0), bands.fine.rows - 1) : speech[2 * i];
  }
  return frames;
}

/** For each of `viewFrames`, the bands through each kernel. */
export function contextsOf(features: Speech, bank: Bank, bandwidth: Bandwidth, options = CONTEXTS[bank]): BandContexts {
  const width = BAND_COUNTS[bank][bandwidth];
  return bandContexts(features.bands[bank], width, viewFrames(features, bank), KERNELS[bank], options);
}
