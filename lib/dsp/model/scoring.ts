import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';
import type { DiagonalGmm } from './gmm.js';

/**
 * Each state's means (K × D), left to right; weights and variances are the UBM's. A path starts in the first state and
 * ends in the last. With fewer frames than states, the frames are spread evenly over them.
 */
export type Hmm = readonly Matrix[];

export interface ScoringOptions {
  /** Scores each frame on only this many Gaussians, its best under the UBM. Default: all, which is exact. */
  topGaussians?: number;
}

export interface HmmAlignment {
  /** Each frame's state. */
  states: Int32Array;
  /** As `scoreHmms` gives it. */
  score: number;
}

type Scorer<Models, Result> = (ubm: DiagonalGmm, models: Models, frames: Matrix, options?: ScoringOptions) => Result;

function scorer<Models, Result>(name: string): Scorer<Models, Result> {
  const routine = nativeRoutine<(ubm: DiagonalGmm, models: Models, frames: Matrix, top?: number) => Result>(name);
  return (ubm, models, frames, options) => routine(ubm, models, frames, options?.topGaussians);
}

/** For each model's adapted means, the log-likelihood ratio against the UBM, per frame. */
export const scoreMeans = scorer<readonly Matrix[], Float64Array>('scoreMeans');

/** For each HMM, (Viterbi log-likelihood − UBM log-likelihood) per frame. */
export const scoreHmms = scorer<readonly Hmm[], Float64Array>('scoreHmms');

/** The Viterbi path through one HMM. */
export const alignHmm = scorer<Hmm, HmmAlignment>('alignHmm');
