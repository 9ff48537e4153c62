import { groupBy } from '../../../runtime/collections.js';
import { judge, type MeasureWeights } from '../verdict.js';
import { THRESHOLD_STEPS, type Calibration } from '../model.js';
import { fitLogistic } from './logistic.js';
import { SHARED_CONDITIONS, type Trial, type TrialKind } from './trials.js';

/**
 * Where training starts, and stays if the corpus is too small to show better: weights fitted on the bundled model's
 * background speakers, rounded.
 */
export const PRIOR_CALIBRATION: MeasureWeights = {
  voice: Float32Array.of(1.6, 8, 5.9, 0.45, 0.1, 6.5, 5.1, -3.3, -2.9, 1.2, 0.9, -3.9, 5.5, -6.6, -23, 0.7),
  phrase: Float32Array.of(0.5, 4.5, 0, 0.17, 0.03, 13, 17, -2.5, -3.6, 2.1, 0.7, -1.2, 6.6, -3, -1.7, 21),
};

/** Voices are harder to tell apart under the shared conditions. This weight makes that cost rejections instead. */
const SHARED_WEIGHT = 6;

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
  const copiesOf = ({ kind, condition }: Trial): number =>
    kind !== 'genuine' && SHARED_CONDITIONS.some((shared) => shared === condition) ? SHARED_WEIGHT : 1;
  const measuresOf = (wanted: TrialKind): number[][] =>
    trials
      .filter(({ kind }) => kind === wanted)
      .flatMap((trial) => Array<number[]>(copiesOf(trial)).fill(trial.measures));
  const weights = {
    voice: await fitLogistic(measuresOf('genuine'), measuresOf('impostor'), prior.voice),
    phrase: await fitLogistic(measuresOf('genuine'), measuresOf('wrongPhrase'), prior.phrase),
  };
  return { ...weights, thresholds: thresholdsOf(trials, weights) };
}
