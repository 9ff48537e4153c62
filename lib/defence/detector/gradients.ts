import { affineTransform } from '../../dsp/index.js';
import { zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { activations, PLACE_LAYERS, type Layer } from './network.js';

export interface Batch {
  /** The recordings' places, stacked. */
  places: Matrix;
  counts: number[];
  /** For each recording, the chance of being genuine that the network should give. */
  targets: number[];
}

function transposed({ data, rows, cols }: Matrix): Matrix {
  const result = zeroMatrix(cols, rows);
  for (let r = 0; r < rows; r++) for (let c = 0; c < cols; c++) result.data[c * rows + r] = data[r * cols + c];
  return result;
}

/** Each recording's row, shared out among its places. */
function spread({ data, cols }: Matrix, counts: readonly number[], rows: number): Matrix {
  const shares = zeroMatrix(rows, cols);
  let at = 0;
  counts.forEach((count, recording) => {
    for (let place = 0; place < count; place++) {
      for (let c = 0; c < cols; c++) shares.data[at++] = data[recording * cols + c] / count;
    }
  });
  return shares;
}

/** Of the mean cross-entropy over the batch, by back-propagation. */
export function gradients(layers: readonly Layer[], { places, counts, targets }: Batch): Layer[] {
  const passes = activations(layers, places, counts);
  const odds = passes.at(-1)!.output;
  let error = { ...odds, data: odds.data.map((value, i) => (1 / (1 + Math.exp(-value)) - targets[i]) / odds.rows) };
  const result: Layer[] = [];
  for (let depth = layers.length - 1; ; depth--) {
    const bias = new Float32Array(error.cols);
    for (let r = 0; r < error.rows; r++) for (let c = 0; c < error.cols; c++) bias[c] += error.data[r * error.cols + c];
    result[depth] = { weights: transposed(affineTransform(transposed(error), passes[depth].input)), bias };
    if (depth === 0) return result;

    let before = affineTransform(error, transposed(layers[depth].weights));
    if (depth === PLACE_LAYERS) before = spread(before, counts, places.rows);
    const active = passes[depth - 1].output.data;
    for (let i = 0; i < active.length; i++) before.data[i] *= Number(active[i] > 0);
    error = before as typeof error;
  }
}
