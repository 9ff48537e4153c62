import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';
import type { Gmm } from './gmm.js';

/** Baum-Welch statistics. Those of several recordings add. */
export interface GmmStatistics {
  /** Each Gaussian's sum of posteriors. */
  counts: Float32Array;
  /** Each Gaussian's sum of posterior × frame, K × D. */
  sums: Matrix;
}

export const gmmStatistics = nativeRoutine<(gmm: Gmm, frames: Matrix) => GmmStatistics>('gmmStatistics');

/** (sum + relevance × prior) / (count + relevance) for each Gaussian. */
export const mapMeans =
  nativeRoutine<(prior: Matrix, statistics: GmmStatistics, relevance: number) => Matrix>('mapMeans');

/** The MAP estimate of a GMM's means. To adapt means that are already adapted, pass `{ ...ubm, means }`. */
export function adaptMeans(gmm: Gmm, frames: Matrix, relevance: number): Matrix {
  const statistics = gmmStatistics(gmm, frames);
  return mapMeans(gmm.means, statistics, relevance);
}
