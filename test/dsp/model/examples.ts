import fc from 'fast-check';
import type { DiagonalGmm, FullGmm } from '../../../lib/dsp/model/index.js';
import { zeroMatrix, type Matrix } from '../../../lib/runtime/arrays.js';
import { Random } from '../../../lib/runtime/random.js';
import { noiseMatrix } from '../../support/numeric.js';

export const matrixOf = (rows: number[][]): Matrix => ({
  data: Float32Array.from(rows.flat()),
  rows: rows.length,
  cols: rows[0].length,
});

export const mapValues = (matrix: Matrix, change: (value: number, index: number) => number): Matrix => ({
  ...matrix,
  data: matrix.data.map(change),
});

/** The Gaussians overlap in any number of dimensions, so that posteriors are soft. */
export function randomGmm(gaussians: number, size: number, seed = 1): DiagonalGmm {
  const random = new Random(seed);
  const weights = Float32Array.from({ length: gaussians }, () => random.uniform(1, 2));
  const total = weights.reduce((sum, weight) => sum + weight);
  const means = mapValues(zeroMatrix(gaussians, size), () => random.normal(0, 2 / Math.sqrt(size)));
  const variances = mapValues(means, () => random.uniform(0.7, 1.4));
  return { weights: weights.map((weight) => weight / total), means, variances };
}

/** Each covariance is a diagonal one plus an outer product. */
export function randomFullGmm(gaussians: number, size: number, seed = 1): FullGmm {
  const { weights, means, variances } = randomGmm(gaussians, size, seed);
  const directions = noiseMatrix(gaussians, size, seed + 1).data;
  const covariances = mapValues(zeroMatrix(gaussians, size * size), (_, i) => {
    const row = Math.floor(i / size);
    const col = row - (row % size) + (i % size);
    return 0.3 * directions[row] * directions[col] + (row === col ? variances.data[row] : 0);
  });
  return { weights, means, covariances };
}

/** Unit noise around each of the means in turn. */
export function framesAround(means: Matrix, rows: number, seed = 1) {
  return mapValues(noiseMatrix(rows, means.cols, seed + 2), (noise, i) => noise + means.data[i % means.data.length]);
}

export function perturbed(means: Matrix, seed: number) {
  const random = new Random(seed);
  return mapValues(means, (mean) => mean + random.normal(0, 0.3));
}

/** Sizes on both sides of every vector width. */
export const shapes = fc.record({
  gaussians: fc.integer({ min: 1, max: 20 }),
  size: fc.integer({ min: 1, max: 40 }),
  rows: fc.integer({ min: 1, max: 70 }),
  seed: fc.nat(1000),
});
