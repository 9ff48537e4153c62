import { affineTransform, weightedSum } from '../../dsp/index.js';
import type { Matrix } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';
import { byView, type View } from './front-end.js';
import { bestStatePath } from './kernels.js';

/** In cosines. The ends are loose because noise hides more or less of a phrase's first and last sounds. */
const PENALTIES = { step: 0.05, end: 0.1 };
const VIEW_WEIGHTS = Float32Array.of(0.6, 0.4);

export interface Alignment {
  /** For each frame, its state. */
  path: Int32Array;
  /** For each frame, its cosine with that state. */
  cosines: Record<View, Float32Array>;
}

/** Aligns frames (a row each) with states (a column each), by one path for both views. */
export function align(frames: (view: View) => Matrix, states: (view: View) => Matrix): Alignment {
  const all = byView((view) => affineTransform(frames(view), states(view)));
  const gains = weightedSum([all.fine, all.envelope], VIEW_WEIGHTS);
  const path = bestStatePath(gains, PENALTIES);
  const cosines = byView((view) => {
    const { data, rows, cols } = all[view];
    const along = new Float32Array(rows);
    for (let frame = 0; frame < rows; frame++) along[frame] = data[frame * cols + path[frame]];
    return along;
  });
  release(gains.data, all.fine.data, all.envelope.data);
  return { path, cosines };
}
