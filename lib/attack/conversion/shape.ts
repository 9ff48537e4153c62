import { zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import type { VocoderFrames } from '../attack.js';

/** The target's spectral shape (frames × 30) for each frame of one of the source's recordings. */
export type ShapeMap = (recording: VocoderFrames, survey?: Int32Array) => Matrix;

/** frames × 30: the mel-cepstrum without c0, which is its level. */
export function shapeOf({ data, rows, cols }: Matrix): Matrix {
  const shape = zeroMatrix(rows, cols - 1);
  for (let t = 0; t < rows; t++) {
    for (let d = 1; d < cols; d++) shape.data[t * shape.cols + d - 1] = data[t * cols + d];
  }
  return shape;
}

/** frames × 31: the c0 of `melCepstrum`, then `shape`. */
export function withShape({ data, rows, cols }: Matrix, shape: Matrix): Matrix {
  const joined = zeroMatrix(rows, cols);
  for (let t = 0; t < rows; t++) {
    joined.data[t * cols] = data[t * cols];
    for (let d = 1; d < cols; d++) joined.data[t * cols + d] = shape.data[t * shape.cols + d - 1];
  }
  return joined;
}
