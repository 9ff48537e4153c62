import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';
import type { ColumnRange } from './alignment.js';

export const selectColumns = nativeRoutine<(frames: Matrix, columns: ColumnRange) => Matrix>('selectColumns');

/** A copy of `frames` that has `values` in those columns. */
export const replaceColumns =
  nativeRoutine<(frames: Matrix, values: Matrix, columns: ColumnRange) => Matrix>('replaceColumns');

/** The sum of `weights[i]` × `terms[i]`, over matrices of one shape. */
export const weightedSum = nativeRoutine<(terms: readonly Matrix[], weights: Float32Array) => Matrix>('weightedSum');
