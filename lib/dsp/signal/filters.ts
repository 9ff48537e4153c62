import { nativeRoutine } from '../../runtime/addon.js';
import type { Waveform } from '../../runtime/arrays.js';

export interface ConvolveOptions {
  /** Samples to drop from the start, such as the response's latency. Default 0. */
  skip?: number;
  /** Samples to return, with zeros past the end. By default, all that are left. */
  length?: number;
}

/** H(z) = (b0 + b1 z⁻¹ + b2 z⁻²) / (1 + a1 z⁻¹ + a2 z⁻²) */
export interface Biquad {
  b0: number;
  b1: number;
  b2: number;
  a1: number;
  a2: number;
}

const nativeResample = nativeRoutine<(waveform: Waveform, sampleRate: number) => Float32Array | undefined>('resample');
const nativeConvolve = nativeRoutine<typeof convolve>('convolve');

/** The same sound at another rate, with no delay. At its own rate, a waveform keeps its samples: they are not copied. */
export function resample(waveform: Waveform, sampleRate: number): Waveform {
  return { samples: nativeResample(waveform, sampleRate) ?? waveform.samples, sampleRate };
}

/** Plays `factor` times as fast: 1 + 50e-6 is a clock that gains 50 ppm. `length` defaults to the whole signal's. */
export const changeSpeed =
  nativeRoutine<(samples: Float32Array, factor: number, length?: number) => Float32Array>('changeSpeed');

export function convolve(samples: Float32Array, response: Float32Array, options: ConvolveOptions = {}): Float32Array {
  return nativeConvolve(samples, response, options);
}

/** Runs stable second-order sections one after another, from rest. */
export const biquadFilter =
  nativeRoutine<(samples: Float32Array, sections: readonly Biquad[]) => Float32Array>('biquadFilter');
