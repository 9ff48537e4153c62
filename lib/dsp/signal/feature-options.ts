import { invalidArgument } from '../../runtime/error.js';

/** Frame t starts at t times the shift, and only whole frames count. */
export interface FramingOptions {
  /** Default 25. */
  frameLengthMs?: number;
  /** Default 10. */
  frameShiftMs?: number;
}

export interface SpectrumOptions extends FramingOptions {
  /** From 0 (none) to 1. Default 0.97. */
  preEmphasis?: number;
  /** Default 'hamming'. */
  window?: 'hamming' | 'hann' | 'blackman' | 'rectangular';
}

export interface FilterbankOptions extends SpectrumOptions {
  /** Triangular filters. Default 27. */
  filters?: number;
  /** How the filters are spaced; 'linear' makes LFCC of MFCC. Default 'mel'. */
  scale?: 'mel' | 'linear';
  /** Default 20. */
  lowHz?: number;
  /** Default half the sample rate. */
  highHz?: number;
}

export interface MfccOptions extends FilterbankOptions {
  /** Coefficients from c1 on. Default 12. */
  cepstra?: number;
  /** Puts c0 before them. Default false. */
  c0?: boolean;
}

export interface SpeechDetectionOptions extends FilterbankOptions {
  /** Speech is within this of the loudest frame. Default 30. */
  rangeDb?: number;
  /** Speech is at least this far over the noise floor. Default 6. */
  overFloorDb?: number;
}

export type Normalisation = 'none' | 'mean' | 'mean-variance';

export interface SpeechFeatureOptions extends MfccOptions, SpeechDetectionOptions {
  /** Default false. */
  rasta?: boolean;
  /** Orders of deltas, from 0 to 3. Default 2. */
  deltas?: number;
  /** Over the speech frames. Default 'mean-variance'. */
  normalisation?: Normalisation;
}

export function withDefaults(options: SpeechFeatureOptions = {}): SpeechFeatureOptions {
  if (typeof options !== 'object' || options === null) throw invalidArgument('an object', 'options', options);
  return {
    frameLengthMs: options.frameLengthMs ?? 25,
    frameShiftMs: options.frameShiftMs ?? 10,
    preEmphasis: options.preEmphasis ?? 0.97,
    window: options.window ?? 'hamming',
    filters: options.filters ?? 27,
    scale: options.scale ?? 'mel',
    lowHz: options.lowHz ?? 20,
    highHz: options.highHz,
    cepstra: options.cepstra ?? 12,
    c0: options.c0 ?? false,
    rangeDb: options.rangeDb ?? 30,
    overFloorDb: options.overFloorDb ?? 6,
    rasta: options.rasta ?? false,
    deltas: options.deltas ?? 2,
    normalisation: options.normalisation ?? 'mean-variance',
  };
}
