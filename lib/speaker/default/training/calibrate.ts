import { groupBy } from '../../../runtime/collections.js';
import { judge, type MeasureWeights } from '../measures.js';
import { THRESHOLD_STEPS, type Calibration } from '../model.js';
import { fitLogistic } from './logistic.js';
import type { Trial, TrialKind } from './trials.js';

/** Where training starts, and where it stays if the corpus is too small to show better. */
export const PRIOR_CALIBRATION: MeasureWeights = {
  voice: Float32Array.of(11, 25, -16, -3.5, -2.7, 6, 0, 0, 0, -7),
  phrase: Float32Array.of(40, 0, 0, 0, 0, 0, 0, 0, 0, -14),
};

/** Few speakers are left out, and new ones may be more alike, so thresholds aim at this share of the target rate. */
const CAUTION = 0.8;

/** The score that `rate` of the impostors pass. Past the last of them, a likelihood ratio grows as the rate falls. */
function scoreAtRate(descending: Float64Array, rate: number): number {
  const rank = rate * descending.length;
  return rank >= 1 ? descending[Math.floor(rank) - 1] : descending[0] - Math.log(rank);
}

/** The strictest of the thresholds for impostors and wrong phrases, as recorded and degraded. */
function thresholdsOf(trials: readonly Trial[], weights: MeasureWeights): Float32Array {
  const wrong = trials.filter(({ kind }) => kind !== 'genuine');
  const conditions = [...groupBy(wrong, ({ kind, degraded }) => `${kind} ${degraded}`).values()].map((some) =>
    Float64Array.from(some, ({ measures }) => judge(measures, weights).score)
      .sort()
      .reverse(),
  );
  return Float32Array.from(THRESHOLD_STEPS, (rate) =>
    conditions.length > 0
      ? Math.max(...conditions.map((scores) => scoreAtRate(scores, CAUTION * rate)))
      : -Math.log(rate),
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
