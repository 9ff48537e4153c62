import { selectFrames } from '../../dsp/index.js';
import type { Matrix } from '../../runtime/arrays.js';
import { consuming } from './intermediates.js';

/** One value a column. */
export interface Moments {
  mean: Float64Array;
  variance: Float64Array;
}

function momentsOf({ data, rows, cols }: Matrix): Moments {
  const sums = new Float64Array(cols);
  const squares = new Float64Array(cols);
  for (let t = 0, i = 0; t < rows; t++) {
    for (let d = 0; d < cols; d++, i++) {
      sums[d] += data[i];
      squares[d] += data[i] * data[i];
    }
  }
  const mean = sums.map((sum) => sum / rows);
  return { mean, variance: squares.map((sum, d) => Math.max(0, sum / rows - mean[d] ** 2)) };
}

/** Over the speech frames, or over all frames if none is speech. */
export function speechMoments(frames: Matrix, speech: Uint8Array): Moments {
  return speech.includes(1) ? consuming(selectFrames(frames, speech), momentsOf) : momentsOf(frames);
}

/** Those of a typical utterance. Its variance is what the literature calls the global variance. */
export function averageMoments(utterances: Moments[]): Moments {
  const average = (field: keyof Moments): Float64Array =>
    utterances[0][field].map(
      (_, d) => utterances.reduce((sum, moments) => sum + moments[field][d], 0) / utterances.length,
    );
  return { mean: average('mean'), variance: average('variance') };
}

/** In place: column d becomes `scales[d]` × itself + `offsets[d]`. */
export function rescale({ data, rows, cols }: Matrix, scales: Float64Array, offsets: Float64Array): void {
  for (let t = 0, i = 0; t < rows; t++) {
    for (let d = 0; d < cols; d++, i++) data[i] = scales[d] * data[i] + offsets[d];
  }
}
