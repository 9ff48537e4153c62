import type { Gmm, GmmStatistics, RefinedGmm } from '../../../lib/dsp/model/index.js';
import { zeroMatrix, type Matrix } from '../../../lib/runtime/arrays.js';
import { densitiesOf, normalise } from './densities.js';

/** Far below the native cut-off, so the twin checks that too, and still skips most of the work. */
const NEGLIGIBLE = 1e-9;

export function frameLogLikelihoods(gmm: Gmm, { data, rows, cols }: Matrix) {
  const densities = densitiesOf(gmm);
  const terms = new Float64Array(gmm.weights.length);
  const logLikelihoods = new Float64Array(rows);
  for (let t = 0; t < rows; t++) {
    densities(data, t * cols, terms);
    logLikelihoods[t] = normalise(terms);
  }
  return logLikelihoods;
}

/** Sums of posterior × 1, d and d dᵀ (its lower triangle, or its diagonal), where d = frame − the Gaussian's mean. */
function moments(gmm: Gmm, { data, rows, cols: size }: Matrix) {
  const full = 'covariances' in gmm;
  const gaussians = gmm.weights.length;
  const densities = densitiesOf(gmm);
  const counts = new Float64Array(gaussians);
  const first = new Float64Array(gaussians * size);
  const second = new Float64Array(gaussians * size * (full ? size : 1));
  const posteriors = new Float64Array(gaussians);
  const deviation = new Float64Array(size);
  let logLikelihood = 0;
  for (let t = 0; t < rows; t++) {
    densities(data, t * size, posteriors);
    logLikelihood += normalise(posteriors) / rows;
    for (let k = 0; k < gaussians; k++) {
      if (posteriors[k] < NEGLIGIBLE) continue;
      counts[k] += posteriors[k];
      for (let d = 0, i = k * size; d < size; d++, i++) {
        deviation[d] = data[t * size + d] - gmm.means.data[i];
        const weighted = posteriors[k] * deviation[d];
        first[i] += weighted;
        if (full) for (let e = 0; e <= d; e++) second[i * size + e] += weighted * deviation[e];
        else second[i] += weighted * deviation[d];
      }
    }
  }
  return { counts, first, second, logLikelihood };
}

export function gmmStatistics(gmm: Gmm, frames: Matrix): GmmStatistics {
  const { counts, first } = moments(gmm, frames);
  const data = gmm.means.data.map((mean, i) => first[i] + counts[Math.floor(i / frames.cols)] * mean);
  return { counts: Float32Array.from(counts), sums: { ...gmm.means, data } };
}

export function adaptMeans(gmm: Gmm, frames: Matrix, relevance: number): Matrix {
  const { counts, first } = moments(gmm, frames);
  const data = gmm.means.data.map((mean, i) => mean + first[i] / (counts[Math.floor(i / frames.cols)] + relevance));
  return { ...gmm.means, data };
}

function columnVariances({ data, rows, cols }: Matrix) {
  const sums = new Float64Array(cols);
  const squares = new Float64Array(cols);
  for (let t = 0; t < rows; t++) {
    for (let d = 0; d < cols; d++) {
      const value = data[t * cols + d] - data[d];
      sums[d] += value;
      squares[d] += value * value;
    }
  }
  return squares.map((square, d) => square / rows - (sums[d] / rows) ** 2);
}

/** One EM iteration, for data that gives every Gaussian some frames. */
export function refineGmm<Model extends Gmm>(
  gmm: Model,
  frames: Matrix,
  { varianceFloor = 0.001, shrinkage = 0 } = {},
): RefinedGmm<Model> {
  const full = 'covariances' in gmm;
  const { rows: gaussians, cols: size } = gmm.means;
  const { counts, first, second, logLikelihood } = moments(gmm, frames);
  const floors = columnVariances(frames).map((variance) => variance * varianceFloor);
  const spreads = zeroMatrix(gaussians, second.length / gaussians);
  const scatters = new Float64Array(gaussians);
  for (let entry = 0; entry < spreads.cols; entry++) {
    const row = full ? Math.max(Math.floor(entry / size), entry % size) : entry;
    const col = full ? Math.min(Math.floor(entry / size), entry % size) : entry;
    let pooled = 0;
    for (let k = 0; k < gaussians; k++) {
      const products = second[k * spreads.cols + (full ? row * size + col : entry)];
      scatters[k] = products - (first[k * size + row] * first[k * size + col]) / counts[k];
      pooled += scatters[k] / frames.rows;
    }
    const floor = row === col ? floors[row] : 0;
    for (let k = 0; k < gaussians; k++) {
      const shrunk = (scatters[k] + shrinkage * pooled) / (counts[k] + shrinkage);
      spreads.data[k * spreads.cols + entry] = full ? shrunk + floor : Math.max(shrunk, floor);
    }
  }
  const weights = Float32Array.from(counts, (count) => count / frames.rows);
  const means = { ...gmm.means, data: gmm.means.data.map((mean, i) => mean + first[i] / counts[Math.floor(i / size)]) };
  return { gmm: { ...gmm, weights, means, [full ? 'covariances' : 'variances']: spreads }, logLikelihood };
}
