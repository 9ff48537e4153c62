import { unique } from '../runtime/collections.js';
import { invalidArgument } from '../runtime/error.js';
import { Random } from '../runtime/random.js';
import { nearestToEqual, scoresAroundGap, type ErrorRates } from './error-rates.js';
import { PairCounts, speakerPairs, type SpeakerTrials } from './pair-counts.js';
import { firstIndex } from './search.js';
import { checkThreshold, sortBoth, type SortedScores } from './sorted-scores.js';

export type Interval = [low: number, high: number];

export interface BootstrapOptions {
  /** Where FAR is measured. */
  threshold: number;
  /** Default 0. */
  seed?: number;
  /** Default 1,000. */
  resamples?: number;
}

const MAX_RESAMPLES = 1_000_000;
// Levels of FRR − FAR on each side of zero. Fewer are used where the table of counts would pass about 128 MB.
const GAP_LEVELS = { most: 100, fewest: 8, timesPairs: 2 ** 23 };

/** Thresholds that lie densest around the EER, where a resample's own EER is likeliest to be. */
function thresholdGrid(genuine: SortedScores, impostor: SortedScores, pairs: number): number[] {
  const levels = Math.max(GAP_LEVELS.fewest, Math.min(GAP_LEVELS.most, Math.floor(GAP_LEVELS.timesPairs / pairs)));
  const gaps = Array.from({ length: 2 * levels + 1 }, (_, level) => (level / levels - 1) ** 3);
  return gaps.flatMap((gap) => scoresAroundGap(genuine, impostor, gap));
}

function central95(rates: number[]): Interval {
  if (rates.length === 0) return [0, 1];
  const sorted = Float64Array.from(rates).sort();
  const tail = Math.floor(0.025 * sorted.length);
  return [sorted[tail], sorted[sorted.length - 1 - tail]];
}

/**
 * 95% percentile intervals for EER, and for FAR at a fixed threshold. Trials that share a speaker are not independent,
 * so it is the speakers that are drawn with replacement: a trial counts once for each draw of its claimed speaker,
 * times each draw of its source speaker if that is someone else.
 */
export function bootstrapIntervals(
  genuine: SpeakerTrials,
  impostor: SpeakerTrials,
  { threshold, seed = 0, resamples = 1000 }: BootstrapOptions,
): { eerInterval: Interval; farInterval: Interval } {
  checkThreshold(threshold);
  if (!Number.isInteger(resamples) || resamples < 1 || resamples > MAX_RESAMPLES) {
    throw invalidArgument(`an integer from 1 to ${MAX_RESAMPLES}`, 'resamples', resamples);
  }
  const classes = sortBoth(genuine.scores, impostor.scores);
  const pairs = [speakerPairs(genuine, 'genuine'), speakerPairs(impostor, 'impostor')];
  const speakers = Uint32Array.from(unique(pairs.flatMap(({ claimed, source }) => claimed.concat(source)))).sort();
  const grid = thresholdGrid(...classes, pairs[0].claimed.length + pairs[1].claimed.length);
  const thresholds = Float64Array.from(unique([threshold, ...grid])).sort();
  const fixed = thresholds.indexOf(threshold);
  const targets = new PairCounts(genuine.scores, pairs[0], thresholds);
  const others = new PairCounts(impostor.scores, pairs[1], thresholds);

  const random = new Random(seed);
  const draws = new Uint32Array(speakers[speakers.length - 1] + 1);
  const eers: number[] = [];
  const fars: number[] = [];
  for (let resample = 0; resample < resamples; resample++) {
    for (const speaker of speakers) draws[speaker] = 0;
    for (let i = 0; i < speakers.length; i++) draws[speakers[random.integer(speakers.length)]]++;
    if (others.resample(draws) === 0) continue;
    fars.push(others.acceptRate(fixed));
    if (targets.resample(draws) > 0) eers.push(resampledEer(targets, others, thresholds.length));
  }
  return { eerInterval: central95(eers), farInterval: central95(fars) };
}

function resampledEer(genuine: PairCounts, impostor: PairCounts, thresholds: number): number {
  // The search always tries the thresholds on both sides of the crossing.
  let before: ErrorRates | undefined;
  let after: ErrorRates | undefined;
  firstIndex(thresholds, (threshold) => {
    const rates = { far: impostor.acceptRate(threshold), frr: 1 - genuine.acceptRate(threshold) };
    if (rates.frr >= rates.far) after = rates;
    else before = rates;
    return rates === after;
  });
  const { far, frr } = nearestToEqual([before, after].filter((rates) => rates !== undefined));
  return (far + frr) / 2;
}
