import { nativeRoutine } from '../../runtime/addon.js';

export interface SignalLevel {
  mean: number;
  rms: number;
  /** The largest magnitude. */
  peak: number;
}

export const signalLevel = nativeRoutine<(samples: Float32Array) => SignalLevel>('signalLevel');

export const amplify = nativeRoutine<(samples: Float32Array, gain: number) => Float32Array>('amplify');

/** tanh(drive · x) / drive: quiet samples pass unchanged, and none exceeds 1 / drive. */
export const softClip = nativeRoutine<(samples: Float32Array, drive: number) => Float32Array>('softClip');

/** The samples plus `gaussianNoise(samples.length, seed, deviation)`. */
export const addNoise =
  nativeRoutine<(samples: Float32Array, seed: number, deviation: number) => Float32Array>('addNoise');

const nativeGaussianNoise = nativeRoutine<typeof gaussianNoise>('gaussianNoise');

/** White, and the same for a 32-bit seed on every CPU, to rounding. */
export function gaussianNoise(length: number, seed: number, deviation = 1): Float32Array {
  return nativeGaussianNoise(length, seed, deviation);
}
