import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix, Waveform } from '../../runtime/arrays.js';
import {
  withDefaults,
  type FilterbankOptions,
  type FramingOptions,
  type MfccOptions,
  type SpectrumOptions,
  type SpeechDetectionOptions,
  type SpeechFeatureOptions,
} from './feature-options.js';

export interface SpeechFeatures {
  /** A row for each speech frame; no rows if there is no speech. */
  features: Matrix;
  /** A flag for each frame of the waveform: 1 for those in `features`. */
  speech: Uint8Array;
}

type Analysis<Options, Result> = (waveform: Waveform, options?: Options) => Result;

function analysis<Options extends SpeechFeatureOptions, Result>(name: string): Analysis<Options, Result> {
  const routine = nativeRoutine<Analysis<SpeechFeatureOptions, Result>>(name);
  return (waveform, options) => routine(waveform, withDefaults(options));
}

/** Each frame's variance in dB, from −200 for digital silence. A full-scale sine gives −3. */
export const frameEnergy = analysis<FramingOptions, Float32Array>('frameEnergy');

/** frames × (size / 2 + 1) of |X|², where the FFT's size is the least power of two that holds a frame. */
export const powerSpectrogram = analysis<SpectrumOptions, Matrix>('powerSpectrogram');

/** frames × filters, in natural logarithms. */
export const logFilterbank = analysis<FilterbankOptions, Matrix>('logFilterbank');

/** frames × cepstra, and one more column with `c0`. */
export const mfcc = analysis<MfccOptions, Matrix>('mfcc');

/** A flag for each frame, by its energy. Silence, a constant and stationary noise have no speech. */
export const detectSpeech = analysis<SpeechDetectionOptions, Uint8Array>('detectSpeech');

const nativeSpeechFeatures = nativeRoutine<typeof speechFeatures>('speechFeatures');

/**
 * A verifier's whole front end: cepstra, RASTA, deltas, speech detection and normalisation. A given `speech`, such as
 * that of the recording that this one was converted from, takes the place of detection.
 */
export function speechFeatures(
  waveform: Waveform,
  options?: SpeechFeatureOptions,
  speech?: Uint8Array,
): SpeechFeatures {
  return nativeSpeechFeatures(waveform, withDefaults(options), speech);
}
