import { groupBy } from '../../../runtime/collections.js';
import { judge, type MeasureWeights } from '../measures.js';
import { THRESHOLD_STEPS, type Calibration } from '../model.js';
import { fitLogistic } from './logistic.js';
import type { Trial, TrialKind } from './trials.js';

/**
 * Where training starts, and stays if the corpus is too small to show better: weights fitted on the bundled model's
 * background speakers, rounded. A line each for the fine view, the envelope and the other measures.
 */
// prettier-ignore
export const PRIOR_CALIBRATION: MeasureWeights = {
  voice: Float32Array.of(
    7, 39, -19, -13, -2, 2, 3, 5,
    -2, -6, -6, -1, 2, 1, -4, -1.5,
    2, 2, 4, 1, 0, -11,
  ),
  phrase: Float32Array.of(
    0, -2, -6, -13, 1, -3, 2.5, 2.5,
    30, -14, -12, 11, -1, 1.5, -9, 0.5,
    8, 17, 1, 0.7, -0.7, -22,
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
