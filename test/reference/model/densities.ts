import type { DiagonalGmm, FullGmm, Gmm } from '../../../lib/dsp/model/index.js';
import type { Matrix } from '../../../lib/runtime/arrays.js';

/** Fills `terms` with ln(weight × density) under each Gaussian, for the frame that starts at `data[start]`. */
export type Densities = (data: Float32Array, start: number, terms: Float64Array) => void;

const LOG_TWO_PI = Math.log(2 * Math.PI);

function diagonalDensities({ weights, means, variances }: DiagonalGmm): Densities {
  const { data: centres, rows: gaussians, cols: size } = means;
  const precisions = new Float64Array(gaussians * size);
  const constants = new Float64Array(gaussians);
  for (let k = 0; k < gaussians; k++) {
    constants[k] = Math.log(weights[k]) - 0.5 * size * LOG_TWO_PI;
    for (let i = k * size; i < (k + 1) * size; i++) {
      precisions[i] = 1 / variances.data[i];
      constants[k] -= 0.5 * Math.log(variances.data[i]);
    }
  }
  return (data, start, terms) => {
    for (let k = 0, i = 0; k < gaussians; k++) {
      let distance = 0;
      for (let d = 0; d < size; d++, i++) {
        const deviation = data[start + d] - centres[i];
        distance += deviation * deviation * precisions[i];
      }
      terms[k] = constants[k] - 0.5 * distance;
    }
  };
}

/** The lower triangular L with L Lᵀ = matrix. */
export function cholesky(matrix: ArrayLike<number>, size: number) {
  const factor = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix[i * size + j];
      for (let m = 0; m < j; m++) rest -= factor[i * size + m] * factor[j * size + m];
      factor[i * size + j] = i === j ? Math.sqrt(rest) : rest / factor[j * size + j];
    }
  }
  return factor;
}

/** Replaces `vector` by L⁻¹ vector. */
export function solveLower(factor: Float64Array, vector: Float64Array) {
  const size = vector.length;
  for (let i = 0; i < size; i++) {
    let rest = vector[i];
    for (let j = 0; j < i; j++) rest -= factor[i * size + j] * vector[j];
    vector[i] = rest / factor[i * size + i];
  }
}

export const rowOf = ({ data, cols }: Matrix, row: number) => data.subarray(row * cols, (row + 1) * cols);

function fullDensities({ weights, means, covariances }: FullGmm): Densities {
  const { data: centres, rows: gaussians, cols: size } = means;
  const factors = Array.from(weights, (_, k) => cholesky(rowOf(covariances, k), size));
  const constants = Float64Array.from(factors, (factor, k) => {
    let constant = Math.log(weights[k]) - 0.5 * size * LOG_TWO_PI;
    for (let d = 0; d < size; d++) constant -= Math.log(factor[d * size + d]);
    return constant;
  });
  const whitened = new Float64Array(size);
  return (data, start, terms) => {
    for (let k = 0; k < gaussians; k++) {
      for (let d = 0; d < size; d++) whitened[d] = data[start + d] - centres[k * size + d];
      solveLower(factors[k], whitened);
      let distance = 0;
      for (let d = 0; d < size; d++) distance += whitened[d] * whitened[d];
      terms[k] = constants[k] - 0.5 * distance;
    }
  };
}

export const densitiesOf = (gmm: Gmm) => ('covariances' in gmm ? fullDensities(gmm) : diagonalDensities(gmm));

/** Turns terms into posteriors, and returns the frame's log-likelihood. */
export function normalise(terms: Float64Array) {
  let largest = -Infinity;
  for (let k = 0; k < terms.length; k++) if (terms[k] > largest) largest = terms[k];
  let sum = 0;
  for (let k = 0; k < terms.length; k++) sum += terms[k] = Math.exp(terms[k] - largest);
  const scale = 1 / sum;
  for (let k = 0; k < terms.length; k++) terms[k] *= scale;
  return largest + Math.log(sum);
}
