import DynamicTimeWarping from 'dynamic-time-warping';
import Fft from 'fft.js';
import meyda from 'meyda';
import type { Matrix, Waveform } from 'voxproof/dsp';
import { rowOf } from '../../test/reference/model/densities.js';
import { PCM_SCALE } from '../../test/reference/vocoder/frames.js';
import { joined, repeat } from '../inputs.js';
import { dataTask, task, type Task } from '../row.js';

// Its typings describe an ES module, but Node loads it as CommonJS.
const Meyda = meyda as unknown as typeof meyda.default;

const rowsOf = (matrix: Matrix): Float32Array[] => repeat(matrix.rows, (row) => rowOf(matrix, row));

export function fftJs({ signals }: { signals: Matrix }): Task {
  const fft = new Fft(signals.cols);
  const inputs = rowsOf(signals);
  const outputs = inputs.map(() => new Float64Array(2 * signals.cols));
  return task(
    () => inputs.forEach((input, i) => fft.realTransform(outputs[i], input)),
    () => joined(outputs.map((output) => output.subarray(0, signals.cols + 2))),
  );
}

/** Meyda takes one frame of a power of two, so it is given them ready: emphasised, windowed and padded. */
export function meydaMfcc({ audio: { samples, sampleRate } }: { audio: Waveform }): Task {
  const [length, shift, size, filters] = [400, 160, 512, 27];
  const frames = repeat(1 + Math.floor((samples.length - length) / shift), (t) =>
    Float32Array.from({ length: size }, (_, n) => {
      if (n >= length) return 0;
      const emphasised = samples[t * shift + n] - 0.97 * samples[t * shift + Math.max(0, n - 1)];
      // It takes log(1 + energy), which is the logarithm only of large values.
      return PCM_SCALE * emphasised * (0.54 - 0.46 * Math.cos((2 * Math.PI * n) / (length - 1)));
    }),
  );
  Object.assign(Meyda, { bufferSize: size, sampleRate, melBands: filters, windowingFunction: 'rect' });
  return task(
    () => frames.map((frame) => Meyda.extract('mfcc', frame) as number[]),
    (cepstra) => cepstra.flatMap((frame) => frame.slice(1).map((value) => value / Math.sqrt(2 * filters))),
  );
}

export function npmDtw({ first, second }: { first: Matrix; second: Matrix }): Task {
  const [a, b] = [rowsOf(first), rowsOf(second)];
  function distance(x: Float32Array, y: Float32Array): number {
    let squares = 0;
    for (let d = 0; d < x.length; d++) squares += (x[d] - y[d]) * (x[d] - y[d]);
    return Math.sqrt(squares);
  }
  return dataTask(() => {
    const warping = new DynamicTimeWarping(a, b, distance);
    return [warping.getDistance(), warping.getPath().length];
  });
}
