import { groupBy } from '../../../runtime/collections.js';
import { judge, type MeasureWeights } from '../measures.js';
import { THRESHOLD_STEPS, type Calibration } from '../model.js';
import { fitLogistic } from './logistic.js';
import type { Trial, TrialKind } from './trials.js';

/** Where training starts, and where it stays if the corpus is too small to show better. */
// prettier-ignore
export const PRIOR_CALIBRATION: MeasureWeights = {
  voice: Float32Array.of(
    1, 37, -14, -12, 0, 4, 3, 4,
    6, -4, -4, 1, -1, 0, -4.5, -0.5,
    0, 0, 0, 0.7, -2.5, -8.5,
  ),
  phrase: Float32Array.of(
    1, 2, 0, -8, 3.5, -1.5, 1.5, 2.5,
    25, -10, -10, 8, -3, 0, -7, 0.5,
    6, 14, -5, 0.5, 0, -16,
  ),
};

/** The score that `rate` of the impostors pass. Past the last of them, a likelihood ratio grows as the rate falls. */
function scoreAtRate(descending: Float64Array, rate: number): number {
  const rank = rate * descending.length;
  return rank >= 1 ? descending[Math.floor(rank) - 1] : descending[0] - Math.log(rank);
}

/** The stricter of the thresholds for impostors and for wrong phrases. */
function thresholdsOf(trials: readonly Trial[], weights: MeasureWeights): Float32Array {
  const wrong = trials.filter(({ kind }) => kind !== 'genuine');
  const conditions = [...groupBy(wrong, ({ kind }) => kind).values()].map((some) =>
    Float64Array.from(some, ({ measures }) => judge(measures, weights).score)
      .sort()
      .reverse(),
  );
  return Float32Array.from(THRESHOLD_STEPS, (rate) =>
    conditions.length > 0 ? Math.max(...conditions.map((scores) => scoreAtRate(scores, rate))) : -Math.log(rate),
  );
}

export async function calibrate(trials: readonly Trial[], prior: MeasureWeights): Promise<Calibration> {
  const measuresOf = (wanted: TrialKind): number[][] =>
    trials.filter(({ kind }) => kind === wanted).map(({ measures }) => measures);
  const weights = {
    voice: await fitLogistic(measuresOf('genuine'), measuresOf('impostor'), prior.voice),
    phrase: await fitLogistic(measuresOf('genuine'), measuresOf('wrongPhrase'), prior.phrase),
  };
  return { ...weights, thresholds: thresholdsOf(trials, weights) };
}
