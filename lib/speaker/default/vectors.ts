import { zeroMatrix, type Matrix } from '../../runtime/arrays.js';

export function mean(values: ArrayLike<number>, start = 0, end = values.length): number {
  let sum = 0;
  for (let i = start; i < end; i++) sum += values[i];
  return sum / (end - start);
}

export const asRow = (data: Float32Array): Matrix => ({ data, rows: 1, cols: data.length });

export function transpose({ data, rows, cols }: Matrix): Matrix {
  const result = zeroMatrix(cols, rows);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) result.data[col * rows + row] = data[row * cols + col];
  }
  return result;
}
