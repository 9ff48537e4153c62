import { gatherRows } from '../../dsp/index.js';
import { zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { align } from './align.js';
import type { Embedding, Space, ViewEmbedding } from './embedding.js';
import { byView, type View } from './front-end.js';
import { meanShifts } from './mixture.js';
import { dotRows, mean, normaliseRows, transpose } from './vectors.js';

export interface Track {
  /** dimensions × states, each column of about length 1. */
  states: Matrix;
  /** For each state, the mean cosine between two takes. */
  agreement: Float32Array;
}

export interface ViewPattern extends Track {
  /** 1 × dimensions, of length 1. */
  spectrum: Matrix;
  /** The mean of the takes' frames. */
  clarity: number;
}

/** Enrolment takes, aligned and averaged. */
export interface Pattern extends Record<View, ViewPattern> {
  sounds: Track;
  /** Of the background mixture's means. */
  shifts: Float32Array;
}

const TYPICAL_AGREEMENT = 0.6;
const MAX_AGREEMENT = 0.9;

function average(matrices: readonly Matrix[]): Matrix {
  const result = zeroMatrix(matrices[0].rows, matrices[0].cols);
  for (const { data } of matrices) for (let i = 0; i < data.length; i++) result.data[i] += data[i] / matrices.length;
  return result;
}

/** `paths` give each take's frame for each state. */
function averageTrack(takes: readonly Matrix[], paths: readonly Int32Array[]): Track {
  const count = takes.length;
  const states = average(takes.map((frames, index) => gatherRows(frames, paths[index])));
  const agreement = new Float32Array(states.rows);
  for (let state = 0; state < states.rows; state++) {
    const cosine = count > 1 ? (count * dotRows(states, state, states, state) - 1) / (count - 1) : TYPICAL_AGREEMENT;
    agreement[state] = Math.min(Math.max(cosine, 0), MAX_AGREEMENT);
    // The length that a mean of three takes would have, so that one calibration serves any number of them.
    const length = Math.sqrt((1 + 2 * agreement[state]) / 3);
    for (let i = state * states.cols; i < (state + 1) * states.cols; i++) states.data[i] /= length;
  }
  return { states: transpose(states), agreement };
}

function averageView(takes: readonly ViewEmbedding[], paths: readonly Int32Array[]): ViewPattern {
  const frames = takes.map((take) => take.frames);
  const spectrum = average(takes.map((take) => take.spectrum));
  normaliseRows(spectrum);
  return { ...averageTrack(frames, paths), spectrum, clarity: mean(takes.map(({ clarity }) => mean(clarity))) };
}

/** The take of middle length gives the states, and the others are aligned with it. */
export function makePattern(space: Space, takes: readonly Embedding[]): Pattern {
  const middle = takes.toSorted((a, b) => a.fine.frames.rows - b.fine.frames.rows)[takes.length >> 1];
  const states = (view: View): Matrix => middle[view].frames;
  const paths = takes.map((take) => align(states, (view) => transpose(take[view].frames)).path);
  const ofEach = <Key extends keyof Embedding>(key: Key): Embedding[Key][] => takes.map((take) => take[key]);
  return {
    ...byView((view) => averageView(ofEach(view), paths)),
    sounds: averageTrack(ofEach('sounds'), paths),
    shifts: meanShifts(space.background, ofEach('cepstra')),
  };
}
