import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';
import type { Normalisation } from './feature-options.js';

const nativeAppendDeltas = nativeRoutine<typeof appendDeltas>('appendDeltas');
const nativeCmvn = nativeRoutine<typeof cmvn>('cmvn');

/** Each frame, then `order` orders of its slope over five frames: cols × (1 + order) columns. */
export function appendDeltas(features: Matrix, order = 2): Matrix {
  return nativeAppendDeltas(features, order);
}

/** Band-passes each column along time, with no delay and no start-up transient from its mean. */
export const rasta = nativeRoutine<(features: Matrix) => Matrix>('rasta');

/** Cepstral mean and variance normalisation of each column. A constant column becomes zero. */
export function cmvn(features: Matrix, normalisation: Normalisation = 'mean-variance'): Matrix {
  return nativeCmvn(features, normalisation);
}

/** The rows whose flag is not zero. */
export const selectFrames = nativeRoutine<(features: Matrix, mask: Uint8Array) => Matrix>('selectFrames');
