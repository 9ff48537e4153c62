import { zeroMatrix, type Matrix } from '../../runtime/arrays.js';

export function mean(values: ArrayLike<number>, start = 0, end = values.length): number {
  let sum = 0;
  for (let i = start; i < end; i++) sum += values[i];
  return sum / (end - start);
}

/** The dot product of row `i` of `a` and row `j` of `b`. */
export function dotRows(a: Matrix, i: number, b: Matrix, j: number): number {
  const { data: first, cols } = a;
  const second = b.data;
  let sum = 0;
  for (let col = 0; col < cols; col++) sum += first[i * cols + col] * second[j * cols + col];
  return sum;
}

/** Scales each row to length 1, in place, and gives the lengths that they had. */
export function normaliseRows(matrix: Matrix): Float32Array {
  const { data, rows, cols } = matrix;
  const lengths = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    lengths[row] = Math.sqrt(dotRows(matrix, row, matrix, row)) + 1e-12;
    const scale = 1 / lengths[row];
    for (let i = row * cols; i < (row + 1) * cols; i++) data[i] *= scale;
  }
  return lengths;
}

export const asRow = (data: Float32Array): Matrix => ({ data, rows: 1, cols: data.length });

export function transpose({ data, rows, cols }: Matrix): Matrix {
  const result = zeroMatrix(cols, rows);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) result.data[col * rows + row] = data[row * cols + col];
  }
  return result;
}
