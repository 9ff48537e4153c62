import { trainGmm, type DiagonalGmm } from '../../dsp/model/index.js';
import { stackRows, type Matrix } from '../../runtime/arrays.js';
import { Random } from '../../runtime/random.js';

// Far more than a Gaussian needs. Training is the one step of a study that a single core must do, so it is bounded.
const MAX_FRAMES_A_GAUSSIAN = 8000;

export interface UbmSettings {
  gaussians: number;
  iterations: number;
}

/** A universal background model. Given more speech than it needs, it trains on a seeded sample of the recordings. */
export function trainUbm(recordings: Matrix[], { gaussians, iterations }: UbmSettings, seed: number): DiagonalGmm {
  const frames = recordings.reduce((count, { rows }) => count + rows, 0);
  const share = (gaussians * MAX_FRAMES_A_GAUSSIAN) / frames;
  const chosen = share < 1 ? new Random(seed).sample(recordings, Math.ceil(share * recordings.length)) : recordings;
  return trainGmm(stackRows(chosen), { gaussians, iterations, seed });
}
