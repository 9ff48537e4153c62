import { affineTransform } from '../../dsp/index.js';
import { zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { PLACE_FEATURES } from './places.js';

export interface Layer {
  /** inputs × outputs */
  weights: Matrix;
  bias: Float32Array;
}

/** The first layers see one place at a time. The rest see the mean over a recording's places. */
const WIDTHS = [PLACE_FEATURES, 128, 32, 16, 1];
export const PLACE_LAYERS = 2;

export function emptyLayers(): Layer[] {
  return WIDTHS.slice(1).map((width, i) => ({ weights: zeroMatrix(WIDTHS[i], width), bias: new Float32Array(width) }));
}

function rectify({ data }: Matrix): void {
  for (let i = 0; i < data.length; i++) data[i] = (data[i] + Math.abs(data[i])) / 2;
}

function meansOf({ data, cols }: Matrix, counts: readonly number[]): Matrix {
  const means = zeroMatrix(counts.length, cols);
  let at = 0;
  counts.forEach((count, recording) => {
    for (let place = 0; place < count; place++) {
      for (let c = 0; c < cols; c++) means.data[recording * cols + c] += data[at++] / count;
    }
  });
  return means;
}

/**
 * What each layer puts out, for the stacked places of recordings that have `counts` places each.
 * The last is recordings × 1: the log odds that each is genuine.
 */
export function activations(
  layers: readonly Layer[],
  places: Matrix,
  counts: readonly number[],
): { input: Matrix; output: Matrix }[] {
  let output = places;
  return layers.map(({ weights, bias }, depth) => {
    const input = depth === PLACE_LAYERS ? meansOf(output, counts) : output;
    output = affineTransform(input, weights, bias);
    if (depth < layers.length - 1) rectify(output);
    return { input, output };
  });
}

/** The log odds that a recording is genuine. With no place to judge, it is not. */
export function logOdds(layers: readonly Layer[], places: Matrix): number {
  return places.rows === 0 ? -Infinity : activations(layers, places, [places.rows]).at(-1)!.output.data[0];
}
