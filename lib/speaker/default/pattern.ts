import { gatherRows } from '../../dsp/index.js';
import { zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { align } from './align.js';
import type { Embedding } from './embedding.js';
import { dotRows, normaliseRows, transpose } from './vectors.js';

/** Enrolment takes, aligned and averaged. */
export interface Pattern {
  /** FRAME_DIMENSIONS × states, each column of about length 1. */
  states: Matrix;
  /** For each state, the mean cosine between two takes. */
  agreement: Float32Array;
  /** 1 × SPECTRUM_DIMENSIONS, of length 1. */
  spectrum: Matrix;
}

const TYPICAL_AGREEMENT = 0.6;
const MAX_AGREEMENT = 0.9;
const ALIGNMENT_ROUNDS = 2;

function average(matrices: readonly Matrix[]): Matrix {
  const result = zeroMatrix(matrices[0].rows, matrices[0].cols);
  for (const { data } of matrices) for (let i = 0; i < data.length; i++) result.data[i] += data[i] / matrices.length;
  return result;
}

export function makePattern(takes: readonly Embedding[]): Pattern {
  const count = takes.length;
  let states = takes.map(({ frames }) => frames).sort((a, b) => a.rows - b.rows)[count >> 1];
  for (let round = 0; round < ALIGNMENT_ROUNDS; round++) {
    states = average(takes.map(({ frames }) => gatherRows(frames, align(states, transpose(frames)).path)));
  }

  const agreement = new Float32Array(states.rows);
  for (let state = 0; state < states.rows; state++) {
    const cosine = count > 1 ? (count * dotRows(states, state, states, state) - 1) / (count - 1) : TYPICAL_AGREEMENT;
    agreement[state] = Math.min(Math.max(cosine, 0), MAX_AGREEMENT);
    // The length that a mean of three takes would have, so that one calibration serves any number of them.
    const length = Math.sqrt((1 + 2 * agreement[state]) / 3);
    for (let i = state * states.cols; i < (state + 1) * states.cols; i++) states.data[i] /= length;
  }

  const spectrum = average(takes.map((take) => take.spectrum));
  normaliseRows(spectrum);
  return { states: transpose(states), agreement, spectrum };
}
