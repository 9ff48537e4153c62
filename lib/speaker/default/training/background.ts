import { adaptMeans, trainGmm, type DiagonalGmm } from '../../../dsp/index.js';
import { stackRows, type Matrix } from '../../../runtime/arrays.js';
import { VoxproofError } from '../../../runtime/error.js';
import { release } from '../../../runtime/memory.js';
import { GAUSSIANS } from '../mixture.js';

const ITERATIONS = 10;
/** In frames: a Gaussian of an adapted model moves halfway once it has heard this many. */
const RELEVANCE = 200;

/** The mixture of everyone's cepstra: a new one, or `base` with its means moved toward them. */
export function fitBackground(cepstra: readonly Matrix[], seed: number, base?: DiagonalGmm): DiagonalGmm {
  if (base && cepstra.length === 0) return base;
  if (!base && cepstra.reduce((sum, { rows }) => sum + rows, 0) < GAUSSIANS) {
    throw new VoxproofError('UNUSABLE_SPEECH', 'The background recordings hold too little usable speech to train on');
  }
  const frames = stackRows(cepstra);
  const background = base
    ? { ...base, means: adaptMeans(base, frames, RELEVANCE) }
    : trainGmm(frames, { gaussians: GAUSSIANS, iterations: ITERATIONS, seed });
  release(frames.data);
  return background;
}
