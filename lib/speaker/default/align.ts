import { affineTransform } from '../../dsp/index.js';
import type { Matrix } from '../../runtime/arrays.js';
import { bestStatePath } from './kernels.js';

/** In cosines. The ends are loose because noise hides more or less of a phrase's first and last sounds. */
const PENALTIES = { step: 0.05, end: 0.1 };

export interface Alignment {
  /** For each frame, its state. */
  path: Int32Array;
  /** For each frame, its cosine with that state. */
  cosines: Float32Array;
}

/** Aligns frames (a row each) with states (a column each). */
export function align(frames: Matrix, states: Matrix): Alignment {
  const all = affineTransform(frames, states);
  const path = bestStatePath(all, PENALTIES);
  const cosines = new Float32Array(path.length);
  for (let frame = 0; frame < path.length; frame++) cosines[frame] = all.data[frame * all.cols + path[frame]];
  return { path, cosines };
}
