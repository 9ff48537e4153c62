import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';
import type { FullGmm } from './gmm.js';

/** A joint GMM over source x and target y, D dimensions each, as K regressions. Every matrix has a Gaussian a row. */
export interface GmmMapping {
  /** ln(weight × density of x) = constant − |whitening x + offset|² / 2. */
  constants: Float32Array;
  offsets: Matrix;
  whitening: Matrix;
  /** E[y | x] = x × slope (D × D) + intercept. */
  slopes: Matrix;
  intercepts: Matrix;
  /** 1 / Var[y | x] in each dimension. */
  precisions: Matrix;
}

/** A diagonal Gaussian for each frame. Both matrices have the same shape. */
export interface GaussianFrames {
  means: Matrix;
  precisions: Matrix;
}

const prepare = nativeRoutine<(joint: FullGmm, reverse: boolean) => GmmMapping>('prepareMapping');

/** Maps the first half of the joint dimensions to the second, or with `reverse` the second to the first. */
export function prepareMapping(joint: FullGmm, options?: { reverse?: boolean }): GmmMapping {
  return prepare(joint, options?.reverse ?? false);
}

/** Each frame's posterior-weighted conditional mean. */
export const convertFrames = nativeRoutine<(mapping: GmmMapping, frames: Matrix) => Matrix>('convertFrames');

/** What `mlpg` takes, from a mapping that was trained on frames with `appendMlpgDeltas`. */
export const conditionalFrames =
  nativeRoutine<(mapping: GmmMapping, frames: Matrix) => GaussianFrames>('conditionalFrames');

/** T × D to T × 2D: each frame, then (next − previous) / 2. The end frames repeat. This is the window `mlpg` assumes. */
export const appendMlpgDeltas = nativeRoutine<(frames: Matrix) => Matrix>('appendMlpgDeltas');

/** The likeliest trajectory (T × D) under Gaussians over its values and deltas (T × 2D). */
export const mlpg = nativeRoutine<(frames: GaussianFrames) => Matrix>('mlpg');

/** frames (T × N) × weights (N × M) + bias (M). */
export const affineTransform =
  nativeRoutine<(frames: Matrix, weights: Matrix, bias?: Float32Array) => Matrix>('affineTransform');
