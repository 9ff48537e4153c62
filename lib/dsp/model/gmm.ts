import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';

/** K Gaussians in D dimensions. `weights` has K values; `means` and `variances` are K × D. */
export interface DiagonalGmm {
  weights: Float32Array;
  means: Matrix;
  variances: Matrix;
}

/** As `DiagonalGmm`, but each of the K rows of `covariances` is a symmetric D × D matrix. */
export interface FullGmm {
  weights: Float32Array;
  means: Matrix;
  covariances: Matrix;
}

export type Gmm = DiagonalGmm | FullGmm;

export interface RegularisationOptions {
  /**
   * A share of each dimension's variance over all frames: the least that a diagonal Gaussian may have, and what is
   * added to the diagonal of a full one. Default 0.001.
   */
  varianceFloor?: number;
  /** Each covariance is averaged with the pooled one, which counts as this many frames. Default 0: plain EM. */
  shrinkage?: number;
}

export interface GmmTrainingOptions extends RegularisationOptions {
  gaussians: number;
  /** EM iterations after the k-means start. Default 15. */
  iterations?: number;
  /** Default 0. */
  seed?: number;
}

export interface RefinedGmm<Model extends Gmm> {
  gmm: Model;
  /** The mean over the frames, under the model before this iteration. */
  logLikelihood: number;
}

type Train<Model> = (frames: Matrix, options: Required<GmmTrainingOptions>) => Model;
type Refine = <Model extends Gmm>(
  gmm: Model,
  frames: Matrix,
  options: Required<RegularisationOptions>,
) => RefinedGmm<Model>;

const trainDiagonal = nativeRoutine<Train<DiagonalGmm>>('trainGmm');
const trainFull = nativeRoutine<Train<FullGmm>>('trainFullGmm');
const refine = nativeRoutine<Refine>('refineGmm');

function regularisation(options?: RegularisationOptions): Required<RegularisationOptions> {
  return { varianceFloor: options?.varianceFloor ?? 0.001, shrinkage: options?.shrinkage ?? 0 };
}

function training(options: GmmTrainingOptions): Required<GmmTrainingOptions> {
  const { gaussians, iterations = 15, seed = 0 } = { ...options };
  return { gaussians, iterations, seed, ...regularisation(options) };
}

/** ln p(frame) for each frame. */
export const frameLogLikelihoods = nativeRoutine<(gmm: Gmm, frames: Matrix) => Float32Array>('frameLogLikelihoods');

/** A diagonal GMM by seeded k-means and EM. */
export function trainGmm(frames: Matrix, options: GmmTrainingOptions): DiagonalGmm {
  return trainDiagonal(frames, training(options));
}

/** A full-covariance GMM by seeded k-means and EM. */
export function trainFullGmm(frames: Matrix, options: GmmTrainingOptions): FullGmm {
  return trainFull(frames, training(options));
}

/** One EM iteration on either kind of GMM. */
export function refineGmm<Model extends Gmm>(
  gmm: Model,
  frames: Matrix,
  options?: RegularisationOptions,
): RefinedGmm<Model> {
  return refine(gmm, frames, regularisation(options));
}
