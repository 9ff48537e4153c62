import { nearestFrames } from '../../dsp/index.js';
import { embed, type Embedding } from './embedding.js';
import type { Bandwidth, Features } from './front-end.js';
import { matchFrames, type FrameMatch, type Frames } from './kernels.js';
import type { Space } from './model.js';

/** Frames, 80 ms: pitch and sounds do not keep quite the same time from one saying to the next. */
const REACH = 4;

/** A frame's cosine with the takes counts from this share of its cosine with other people's frames, plus a margin. */
const COMMONNESS_SHARE = 0.8;
const MARGIN = 0.05;
const SHARPNESS = 10;

export interface Attempt extends Embedding {
  /** For each frame, its highest cosine with the model's sample of other voices. */
  commonness: Float32Array;
}

export function makeAttempt(space: Space, features: Features, bandwidth: Bandwidth): Attempt {
  const embedding = embed(space, features, bandwidth);
  const { distances } = nearestFrames(embedding.voice, space.voices);
  return { ...embedding, commonness: distances.map((distance) => 1 - (distance * distance) / 2) };
}

export const match = (first: Frames, second: Frames): FrameMatch => matchFrames(first, second, REACH);

/** The mean of the highest value over every choice of three, so that more takes give an impostor no more chances. */
export function bestOfThree(values: readonly number[]): number {
  const count = values.length;
  if (count <= 3) return Math.max(...values);
  const sum = values.toSorted((a, b) => a - b).reduce((total, value, rank) => total + rank * (rank - 1) * value, 0);
  return (3 * sum) / (count * (count - 1) * (count - 2));
}

/** A frame that matches badly may only be noisy, so it counts for nothing and not against the rest. */
export function likeness({ commonness }: Attempt, matches: readonly FrameMatch[]): number {
  const cosines = new Array<number>(matches.length);
  let sum = 0;
  for (let frame = 0; frame < commonness.length; frame++) {
    for (let take = 0; take < matches.length; take++) cosines[take] = matches[take].first[frame];
    const lead = bestOfThree(cosines) - COMMONNESS_SHARE * commonness[frame] - MARGIN;
    sum += Math.log1p(Math.exp(SHARPNESS * lead));
  }
  return sum / commonness.length;
}
