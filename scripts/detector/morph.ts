// A spoof for training only, which keeps a natural waveform and needs no trained conversion.
import { mlsaFilter } from '../../lib/dsp/index.js';
import { zeroMatrix, type Matrix, type Waveform } from '../../lib/runtime/arrays.js';
import type { Random } from '../../lib/runtime/random.js';
import { framesOf } from './spoofs.js';

/** Under a triangle that reaches zero `reach` frames away, and stretched to `rows` frames. The level, c0, is left zero. */
function blurred(frames: Matrix, reach: number, rows = frames.rows): Matrix {
  const { cols } = frames;
  const result = zeroMatrix(rows, cols);
  for (let t = 0; t < rows; t++) {
    const centre = Math.floor((t * frames.rows) / rows);
    for (let lag = 1 - reach; lag < reach; lag++) {
      const from = Math.max(0, Math.min(frames.rows - 1, centre + lag)) * cols;
      const weight = (reach - Math.abs(lag)) / reach ** 2;
      for (let c = 1; c < cols; c++) result.data[t * cols + c] += weight * frames.data[from + c];
    }
  }
  return result;
}

function filterToward(own: Matrix, other: Matrix, random: Random): Matrix {
  const [from, to] = [own, other].map((frames) => blurred(frames, 3 + random.integer(6), own.rows).data);
  const share = random.uniform(0.3, 1);
  const data = own.data.map((value, i) => share * to[i] + (1 - share) * from[i] - value);
  return blurred({ ...own, data }, 2 + random.integer(3));
}

/** Each clip, filtered part of the way to the smoothed spectral envelope of a random one of `others`. */
export function morph(clips: Waveform[], others: Waveform[], random: Random): Waveform[] {
  const filters = clips.map((clip) =>
    filterToward(framesOf(clip).melCepstrum, framesOf(random.pick(others)).melCepstrum, random),
  );
  return mlsaFilter(clips, filters);
}
