import { affineTransform } from '../../../dsp/index.js';
import { rowRange, stackRows, zeroMatrix, type Matrix } from '../../../runtime/arrays.js';
import type { Projection } from '../embedding.js';

/**
 * What a projection is learnt from: sums of products over pairs (a, b) that should project alike. Each is
 * (inputs + 1) square, for vectors with a 1 appended, so its last row holds their sum and their count.
 */
export interface Scatter {
  /** Of a + b. */
  sums: Float32Array;
  /** Of a − b. */
  differences: Float32Array;
}

/** Row i of `first` is paired with row i of `second`. */
export interface Pairs {
  first: Matrix;
  second: Matrix;
}

/** Added to every variance, as a share of the mean one: neighbouring bands are nearly copies of each other. */
const RIDGE = 0.002;
/** With few pairs, a stronger ridge keeps chance directions out. */
const RIDGE_PAIRS = 10;
const ROWS_AT_ONCE = 600;

export function emptyScatter(inputs: number): Scatter {
  return { sums: new Float32Array((inputs + 1) ** 2), differences: new Float32Array((inputs + 1) ** 2) };
}

const pairCount = ({ sums }: Scatter): number => sums[sums.length - 1];

export function addScatter(target: Scatter, source: Scatter): void {
  for (const part of ['sums', 'differences'] as const) {
    const [to, from] = [target[part], source[part]];
    for (let i = 0; i < to.length; i++) to[i] += from[i];
  }
}

function products({ data, rows, cols }: Matrix, { data: second }: Matrix, sign: number): Float32Array {
  const vectors = zeroMatrix(rows, cols + 1);
  const transposed = zeroMatrix(cols + 1, rows);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col <= cols; col++) {
      const value = col < cols ? data[row * cols + col] + sign * second[row * cols + col] : 1;
      vectors.data[row * (cols + 1) + col] = transposed.data[col * rows + row] = value;
    }
  }
  return affineTransform(transposed, vectors).data;
}

export function scatterOf(pairs: readonly Pairs[], inputs: number): Scatter {
  const scatter = emptyScatter(inputs);
  if (pairs.length === 0) return scatter;
  const both = [stackRows(pairs.map(({ first }) => first)), stackRows(pairs.map(({ second }) => second))];
  for (let start = 0; start < both[0].rows; start += ROWS_AT_ONCE) {
    const [a, b] = both.map((rows) => rowRange(rows, start, Math.min(start + ROWS_AT_ONCE, rows.rows)));
    addScatter(scatter, { sums: products(a, b, 1), differences: products(a, b, -1) });
  }
  return scatter;
}

/**
 * Linear discriminant analysis: the directions in which the pairs differ least for their total variance, each scaled to
 * a variance of 1.
 */
export async function fitProjection(scatter: Scatter, dimensions: number): Promise<Projection> {
  const { Matrix, CholeskyDecomposition, EigenvalueDecomposition, inverse } = await import('ml-matrix');
  const side = Math.sqrt(scatter.sums.length);
  const inputs = side - 1;
  const count = Math.max(pairCount(scatter), 1);
  const centre = Array.from({ length: inputs }, (_, i) => scatter.sums[inputs * side + i] / (2 * count));
  const square = (at: (i: number, j: number) => number): number[][] =>
    centre.map((_, i) => centre.map((_, j) => (at(i, j) + at(j, i)) / 2));

  const within = new Matrix(square((i, j) => scatter.differences[i * side + j] / (2 * count)));
  within.add(Matrix.eye(inputs).mul((RIDGE + RIDGE_PAIRS / count) * (within.trace() / inputs) + 1e-9));
  const total = new Matrix(square((i, j) => scatter.sums[i * side + j] / (4 * count) - centre[i] * centre[j]));
  total.add(Matrix.div(within, 2));

  const whitening = inverse(new CholeskyDecomposition(total).lowerTriangularMatrix).transpose();
  const whitened = whitening.transpose().mmul(within).mmul(whitening);
  // Eigenvalues of a symmetric matrix come in rising order.
  const { eigenvectorMatrix } = new EigenvalueDecomposition(whitened, { assumeSymmetric: true });
  const weights = whitening.mmul(eigenvectorMatrix.subMatrix(0, inputs - 1, 0, dimensions - 1));
  return {
    weights: { data: Float32Array.from(weights.to1DArray()), rows: inputs, cols: dimensions },
    bias: Float32Array.from(Matrix.rowVector(centre).mmul(weights).mul(-1).to1DArray()),
  };
}
