import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';

// native/vocoder/cycles.h describes both routines. They take 8 kHz samples, and centres and periods in samples.

export const CYCLE_FEATURES = 214;

export interface Periods {
  periods: Float32Array;
  periodicities: Float32Array;
}

export const findPeriods = nativeRoutine<(samples: Float32Array, centres: Int32Array) => Periods>('findPeriods');

export const describeCycles =
  nativeRoutine<(samples: Float32Array, centres: Int32Array, periods: Float32Array) => Matrix>('describeCycles');
