import type { Matrix } from '../../runtime/arrays.js';
import { decoyScore } from './decoys.js';
import { embed, type Clarity } from './embedding.js';
import type { Bandwidth, Features } from './front-end.js';
import type { FrameMatch, Frames } from './kernels.js';
import { match } from './likeness.js';
import { meanShifts, type Stream } from './mixture.js';
import type { Space } from './model.js';
import { noisiness } from './noisiness.js';
import { mean } from './vectors.js';

/** What an attempt is measured against. */
export interface Pattern {
  takes: Frames[];
  /** Of each mixture's means. */
  shifts: Record<Stream, Matrix>;
  /** The mean over pairs of takes of their frames' best cosines. */
  voiceAgreement: number;
  /** The mean over pairs of takes of the distance between their sounds. */
  soundSpread: number;
  /** The mean of the takes'. */
  clarity: Clarity;
  noisiness: number;
  decoyScore: number;
}

/** What a lone take is credited with, and the most that takes are, since copies of one would agree wholly. */
const VOICE_AGREEMENT = { typical: 0.6, most: 0.8 };
const SOUND_SPREAD = { typical: 0.75, least: 0.5 };

export function makePattern(space: Space, features: readonly Features[], bandwidth: Bandwidth): Pattern {
  const takes = features.map((take) => embed(space, take, bandwidth));
  const pairs = takes.flatMap((take, index) => takes.slice(0, index).map((earlier) => match(take, earlier)));
  const overPairs = (valueOf: (pair: FrameMatch) => number, typical: number): number =>
    pairs.length > 0 ? mean(pairs.map(valueOf)) : typical;
  const agreement = overPairs(({ first, second }) => (mean(first) + mean(second)) / 2, VOICE_AGREEMENT.typical);
  const spread = overPairs(({ distance }) => distance, SOUND_SPREAD.typical);
  const shifts = meanShifts(space.mixtures, takes);
  return {
    takes,
    shifts,
    voiceAgreement: Math.min(agreement, VOICE_AGREEMENT.most),
    soundSpread: Math.max(spread, SOUND_SPREAD.least),
    clarity: {
      voice: mean(takes.map(({ clarity }) => clarity.voice)),
      sounds: mean(takes.map(({ clarity }) => clarity.sounds)),
    },
    noisiness: noisiness(features),
    decoyScore: decoyScore(space, features, bandwidth, { takes, shifts }),
  };
}
