import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';

/** The columns that a distance takes in. `{ firstColumn: 1 }` leaves c0 out. */
export interface ColumnRange {
  /** Default 0. */
  firstColumn?: number;
  /** One past the last. Default: the number of columns. */
  endColumn?: number;
}

/** Step i pairs row `first[i]` of one sequence with row `second[i]` of the other. */
export interface WarpingPath {
  first: Int32Array;
  second: Int32Array;
  /** The sum of the Euclidean distances along the path. */
  cost: number;
}

export interface NearestFrames {
  /** For each query, a row of the candidates: the first, where several are as near. */
  indices: Int32Array;
  /** Euclidean. */
  distances: Float32Array;
}

/** Dynamic time warping from the first rows to the last, in steps of one row in either sequence or in both. */
export const dtw = nativeRoutine<(first: Matrix, second: Matrix, options?: ColumnRange) => WarpingPath>('dtw');

/** An exact search. */
export const nearestFrames =
  nativeRoutine<(queries: Matrix, candidates: Matrix, options?: ColumnRange) => NearestFrames>('nearestFrames');

/** Row i is row `indices[i]` of `frames`. */
export const gatherRows = nativeRoutine<(frames: Matrix, indices: Int32Array) => Matrix>('gatherRows');

/** Two gathers side by side: along a warping path, the joint frames that a JD-GMM trains on. */
export const joinRows =
  nativeRoutine<(first: Matrix, firstIndices: Int32Array, second: Matrix, secondIndices: Int32Array) => Matrix>(
    'joinRows',
  );
