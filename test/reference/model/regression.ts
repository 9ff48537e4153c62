import type { FullGmm, GaussianFrames } from '../../../lib/dsp/model/index.js';
import { zeroMatrix, type Matrix } from '../../../lib/runtime/arrays.js';
import { cholesky, densitiesOf, normalise, solveLower } from './densities.js';

/** Replaces `vector` by (L Lᵀ)⁻¹ vector. */
function solve(factor: Float64Array, vector: Float64Array) {
  solveLower(factor, vector);
  const size = vector.length;
  for (let i = size - 1; i >= 0; i--) {
    for (let j = i + 1; j < size; j++) vector[i] -= factor[j * size + i] * vector[j];
    vector[i] /= factor[i * size + i];
  }
}

/** The mixture over x, and for each Gaussian and dimension of y: a row of C_yx C_xx⁻¹, mean_y and 1 / Var[y | x]. */
export function prepareMapping({ weights, means, covariances }: FullGmm, { reverse = false } = {}) {
  const { rows: gaussians, cols: width } = means;
  const size = width / 2;
  const [x, y] = reverse ? [size, 0] : [0, size];
  const source = { weights, means: zeroMatrix(gaussians, size), covariances: zeroMatrix(gaussians, size * size) };
  const slopes = new Float64Array(gaussians * size * size);
  const targetMeans = new Float64Array(gaussians * size);
  const precisions = new Float64Array(gaussians * size);
  for (let k = 0; k < gaussians; k++) {
    const entry = (row: number, col: number) => covariances.data[(k * width + row) * width + col];
    const corner = Float32Array.from({ length: size * size }, (_, i) =>
      entry(x + Math.floor(i / size), x + (i % size)),
    );
    source.covariances.data.set(corner, k * size * size);
    const factor = cholesky(corner, size);
    for (let d = 0, i = k * size; d < size; d++, i++) {
      source.means.data[i] = means.data[k * width + x + d];
      targetMeans[i] = means.data[k * width + y + d];
      const slope = slopes.subarray(i * size, (i + 1) * size);
      for (let e = 0; e < size; e++) slope[e] = entry(y + d, x + e);
      solve(factor, slope);
      precisions[i] = 1 / slope.reduce((rest, value, e) => rest - value * entry(y + d, x + e), entry(y + d, y + d));
    }
  }
  return { densities: densitiesOf(source), sourceMeans: source.means, slopes, targetMeans, precisions };
}

type Mapping = ReturnType<typeof prepareMapping>;

/** Averages each frame's conditional means, weighing each value by posterior × `emphasis`. */
function regress(mapping: Mapping, { data, rows, cols: size }: Matrix, emphasis: Float64Array): GaussianFrames {
  const { densities, sourceMeans, slopes, targetMeans } = mapping;
  const means = zeroMatrix(rows, size);
  const precisions = zeroMatrix(rows, size);
  const posteriors = new Float64Array(sourceMeans.rows);
  const deviation = new Float64Array(size);
  for (let start = 0; start < data.length; start += size) {
    densities(data, start, posteriors);
    normalise(posteriors);
    for (let k = 0; k < posteriors.length; k++) {
      if (posteriors[k] < 1e-9) continue;
      for (let d = 0; d < size; d++) deviation[d] = data[start + d] - sourceMeans.data[k * size + d];
      for (let d = 0, i = k * size; d < size; d++, i++) {
        let mean = targetMeans[i];
        for (let e = 0; e < size; e++) mean += slopes[i * size + e] * deviation[e];
        means.data[start + d] += posteriors[k] * emphasis[i] * mean;
        precisions.data[start + d] += posteriors[k] * emphasis[i];
      }
    }
    for (let i = start; i < start + size; i++) means.data[i] /= precisions.data[i];
  }
  return { means, precisions };
}

export const conditionalFrames = (mapping: Mapping, frames: Matrix) => regress(mapping, frames, mapping.precisions);

export function convertFrames(mapping: Mapping, frames: Matrix) {
  return regress(mapping, frames, new Float64Array(mapping.precisions.length).fill(1)).means;
}

/** Cholesky's method on the band of Wᵀ P W, a dimension at a time. `band[3t + i]` is the entry (t, t + i). */
export function mlpg({ means, precisions }: GaussianFrames): Matrix {
  const { rows, cols: width } = means;
  const size = width / 2;
  const trajectory = zeroMatrix(rows, size);
  const band = new Float64Array(3 * (rows + 2));
  const right = new Float64Array(rows + 2);
  for (let d = 0; d < size; d++) {
    band.fill(0);
    right.fill(0);
    for (let t = 0, i = d; t < rows; t++, i += width) {
      band[3 * t] += precisions.data[i];
      right[t] += precisions.data[i] * means.data[i];
      if (rows === 1) break;
      const previous = Math.max(t - 1, 0);
      const next = Math.min(t + 1, rows - 1);
      const precision = precisions.data[i + size];
      band[3 * previous] += precision / 4;
      band[3 * next] += precision / 4;
      band[3 * previous + next - previous] -= precision / 4;
      right[previous] -= (precision * means.data[i + size]) / 2;
      right[next] += (precision * means.data[i + size]) / 2;
    }
    for (let t = 0; t < rows; t++) {
      const root = (band[3 * t] = Math.sqrt(band[3 * t]));
      const near = (band[3 * t + 1] /= root);
      const far = (band[3 * t + 2] /= root);
      right[t] /= root;
      band[3 * t + 3] -= near * near;
      band[3 * t + 4] -= near * far;
      band[3 * t + 6] -= far * far;
      right[t + 1] -= near * right[t];
      right[t + 2] -= far * right[t];
    }
    for (let t = rows - 1; t >= 0; t--) {
      right[t] = (right[t] - band[3 * t + 1] * right[t + 1] - band[3 * t + 2] * right[t + 2]) / band[3 * t];
      trajectory.data[t * size + d] = right[t];
    }
  }
  return trajectory;
}

export function affineTransform({ data, rows, cols }: Matrix, weights: Matrix, bias?: Float32Array): Matrix {
  const { data: factors, cols: outputs } = weights;
  const output = zeroMatrix(rows, outputs);
  for (let t = 0; t < rows; t++) {
    for (let m = 0; m < outputs; m++) {
      let sum = bias ? bias[m] : 0;
      for (let n = 0; n < cols; n++) sum += data[t * cols + n] * factors[n * outputs + m];
      output.data[t * outputs + m] = sum;
    }
  }
  return output;
}
