import { affineTransform } from '../../dsp/index.js';
import { zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';
import { BAND_COUNTS, HIGH_HZ, LOW_HZ, SCALES, type Bandwidth, type Bank, type Features } from './front-end.js';
import { likeness, makeAttempt, match } from './likeness.js';
import { mixtureScores } from './mixture.js';
import type { Space } from './model.js';
import type { Pattern } from './pattern.js';
import { mean } from './vectors.js';

// A decoy is a take with all its frequencies scaled: another voice, but the same phrase, microphone and noise. Where the
// model has heard nothing like those, any two speakers seem alike, and decoys show by how much.

const RATIOS = [1.13, 1 / 1.13];
/** In the proportions that a trial's score has them, and small enough to keep the sum within 1 of zero. */
const WEIGHTS = { likeness: 0.1, envelope: 0.022, cepstra: 0.006 };
/** Below this, among voices like the model's own, the score says nothing about impostors. */
const USUAL_SCORE = 0.2;

const WARPS = { mel: (hz: number) => Math.log1p(hz / 700), linear: (hz: number) => hz };
const UNWARPS = { mel: (pitch: number) => 700 * Math.expm1(pitch), linear: (hz: number) => hz };

/** Interpolates each band from those at its frequency over `ratio`. */
function scaling(bank: Bank, bandwidth: Bandwidth, ratio: number): Matrix {
  const [count, read] = [BAND_COUNTS[bank].wide, BAND_COUNTS[bank][bandwidth]];
  const [warp, unwarp] = [WARPS[SCALES[bank]], UNWARPS[SCALES[bank]]];
  const spacing = (warp(HIGH_HZ) - warp(LOW_HZ)) / (count + 1);
  const weights = zeroMatrix(count, read);
  for (let band = 0; band < read; band++) {
    const hz = unwarp(warp(LOW_HZ) + (band + 1) * spacing) / ratio;
    const source = Math.min(Math.max((warp(hz) - warp(LOW_HZ)) / spacing - 1, 0), read - 1);
    for (const near of [Math.floor(source), Math.ceil(source)]) {
      weights.data[near * read + band] = 1 - Math.abs(source - near);
    }
  }
  return weights;
}

export function decoyOf(take: Features, bandwidth: Bandwidth, ratio: number): Features {
  const scaled = (bank: Bank): Matrix => affineTransform(take.bands[bank], scaling(bank, bandwidth, ratio));
  return { ...take, bands: { fine: scaled('fine'), envelope: scaled('envelope'), mel: scaled('mel') } };
}

/** How well the decoys of an id's takes match it, beyond what is usual. */
export function decoyScore(
  space: Space,
  features: readonly Features[],
  bandwidth: Bandwidth,
  { takes, shifts }: Pick<Pattern, 'takes' | 'shifts'>,
): number {
  const scoreOf = (decoy: Features): number => {
    const attempt = makeAttempt(space, decoy, bandwidth);
    release(decoy.bands);
    const { envelope, cepstra } = mixtureScores(space.mixtures, [shifts], attempt);
    const matches = takes.map((take) => match(attempt, take));
    return (
      WEIGHTS.likeness * likeness(attempt, matches) + WEIGHTS.envelope * envelope[0] + WEIGHTS.cepstra * cepstra[0]
    );
  };
  const scores = features.flatMap((take) => RATIOS.map((ratio) => scoreOf(decoyOf(take, bandwidth, ratio))));
  return Math.max(mean(scores) - USUAL_SCORE, 0);
}
