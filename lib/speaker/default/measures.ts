import type { Clarity } from './embedding.js';
import { bestOfThree, likeness, match, type Attempt } from './likeness.js';
import { mixtureScores } from './mixture.js';
import type { Space } from './model.js';
import type { Pattern } from './pattern.js';
import { mean } from './vectors.js';

export const MEASURE_COUNT = 16;

/** An unclear attempt is allowed a poorer match, but only down to this, or a buzz would need no match at all. */
const LEAST_CLARITY: Clarity = { voice: -0.8, sounds: -0.5 };

const bounded = ({ voice, sounds }: Clarity): number[] => [
  Math.max(voice, LEAST_CLARITY.voice),
  Math.max(sounds, LEAST_CLARITY.sounds),
];

function measureOne(attempt: Attempt, pattern: Pattern, mixtureRatios: number[]): number[] {
  const matches = pattern.takes.map((take) => match(attempt, take));
  const closeness = matches.map(({ distance }) => -distance);
  return [
    likeness(attempt, matches),
    bestOfThree(matches.map(({ second }) => mean(second))),
    mean(matches.map(({ bendCosine }) => bendCosine)),
    ...mixtureRatios,
    bestOfThree(closeness),
    mean(closeness),
    // A match means less where the attempt is clearer than the takes, they agreed closely or were noisy, or decoys match too.
    ...bounded(attempt.clarity),
    ...bounded(pattern.clarity),
    pattern.voiceAgreement,
    pattern.soundSpread,
    pattern.noisiness,
    pattern.decoyScore,
    1,
  ];
}

/** Describes how a recording matches each pattern. The last measure is a constant, for the bias. */
export function measure(space: Space, attempt: Attempt, patterns: readonly Pattern[]): number[][] {
  const shifts = patterns.map((pattern) => pattern.shifts);
  const { envelope, cepstra } = mixtureScores(space.mixtures, shifts, attempt);
  return patterns.map((pattern, index) => measureOne(attempt, pattern, [envelope[index], cepstra[index]]));
}
