import { weigh } from '../measures.js';
import { THRESHOLD_STEPS, type Calibration } from '../model.js';
import { fitLogistic } from './logistic.js';
import type { Trial, TrialKind } from './trials.js';

/** Where training starts, and where it stays if the corpus is too small to show better. */
export const PRIOR_CALIBRATION = {
  voice: [11, 25, -16, -3.5, -2.7, 6, 0, 0, 0, -7],
  phrase: [40, 0, 0, 0, 0, 0, 0, 0, 0, -14],
};

/** Few speakers are left out, and new ones may be more alike, so thresholds aim at this share of the target rate. */
const CAUTION = 0.8;

export const measuresOf = (trials: readonly Trial[], ...kinds: TrialKind[]): number[][] =>
  trials.filter(({ kind }) => kinds.includes(kind)).map(({ measures }) => measures);

/** The score that `rate` of the impostors pass. Past the last of them, a likelihood ratio grows as the rate falls. */
function scoreAtRate(descending: Float64Array, rate: number): number {
  const rank = rate * descending.length;
  if (descending.length === 0) return -Math.log(rate);
  return rank >= 1 ? descending[Math.floor(rank) - 1] : descending[0] - Math.log(rank);
}

/** The stricter of the thresholds for clean and for degraded attempts. */
function thresholdsOf(trials: readonly Trial[], voice: Float32Array): Float32Array {
  const impostors = [false, true].map((condition) => {
    const some = trials.filter(({ degraded }) => degraded === condition);
    return Float64Array.from(measuresOf(some, 'impostor'), (measures) => weigh(measures, voice))
      .sort()
      .reverse();
  });
  return Float32Array.from(THRESHOLD_STEPS, (rate) =>
    Math.max(...impostors.map((scores) => scoreAtRate(scores, CAUTION * rate))),
  );
}

export async function calibrate(
  trials: readonly Trial[],
  prior: Record<'voice' | 'phrase', ArrayLike<number>>,
): Promise<Calibration> {
  const genuine = measuresOf(trials, 'genuine');
  const voice = await fitLogistic(genuine, measuresOf(trials, 'impostor'), prior.voice);
  const phrase = await fitLogistic(genuine, measuresOf(trials, 'wrongPhrase'), prior.phrase);
  return { voice, phrase, thresholds: thresholdsOf(trials, voice) };
}
