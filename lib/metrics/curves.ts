import { invalidArgument } from '../runtime/error.js';
import { sortBoth, type Scores, type SortedScores } from './sorted-scores.js';

/** From the lowest threshold to the highest: FAR falls and FRR rises. Rates of 0 and 1 occur. */
export interface DetCurve {
  far: number[];
  frr: number[];
}

/** Counts in equal bins from `low` to `high`. */
export interface ScoreHistogram {
  low: number;
  high: number;
  genuine: number[];
  impostor: number[];
}

/** Visits the error counts of every threshold that decides differently, from the lowest up to rejecting all. */
export function forEachOperatingPoint(
  genuine: SortedScores,
  impostor: SortedScores,
  visit: (misses: number, falseAccepts: number) => void,
): void {
  const [targets, others] = [genuine.toArray(), impostor.toArray()];
  let misses = genuine.failures;
  let stopped = impostor.failures;
  visit(misses, impostor.count - stopped);
  while (misses < genuine.count || stopped < impostor.count) {
    const score = Math.min(
      misses < genuine.count ? targets[misses] : Infinity,
      stopped < impostor.count ? others[stopped] : Infinity,
    );
    while (misses < genuine.count && targets[misses] === score) misses++;
    while (stopped < impostor.count && others[stopped] === score) stopped++;
    visit(misses, impostor.count - stopped);
  }
}

// A change of 12% in the odds is at most 0.07 on a probit axis.
const ODDS_STEP = 1.12;

/** The DET curve, thinned to the few hundred points that can be told apart on probit axes. */
export function detCurve(genuine: Scores, impostor: Scores): DetCurve {
  const [targets, others] = sortBoth(genuine, impostor);
  const curve: DetCurve = { far: [], frr: [] };
  let keptMissOdds = -1;
  let keptAcceptOdds = Infinity;
  forEachOperatingPoint(targets, others, (misses, falseAccepts) => {
    const missOdds = misses / (targets.count - misses);
    const acceptOdds = falseAccepts / (others.count - falseAccepts);
    if (missOdds <= keptMissOdds * ODDS_STEP && acceptOdds * ODDS_STEP >= keptAcceptOdds) return;
    curve.far.push(falseAccepts / others.count);
    curve.frr.push(misses / targets.count);
    keptMissOdds = missOdds;
    keptAcceptOdds = acceptOdds;
  });
  return curve;
}

const MAX_BINS = 100_000;

/** Spans the scores of both classes, and leaves out the failures to acquire. */
export function scoreHistogram(genuine: Scores, impostor: Scores, bins = 60): ScoreHistogram {
  if (!Number.isInteger(bins) || bins < 1 || bins > MAX_BINS) {
    throw invalidArgument(`an integer from 1 to ${MAX_BINS}`, 'bins', bins);
  }
  const [targets, others] = sortBoth(genuine, impostor);
  const ends = [targets, others].flatMap((scores) =>
    scores.failures < scores.count ? [scores.at(scores.failures), scores.at(scores.count - 1)] : [],
  );
  const [lowest, highest] = ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : [0, 0];
  const margin = lowest === highest ? 0.5 : 0;
  const [low, high] = [lowest - margin, highest + margin];
  const countsOf = (scores: SortedScores): number[] => {
    const below = (bin: number): number =>
      bin === bins ? scores.count : scores.rejectedAt(low + (high / bins - low / bins) * bin);
    return Array.from({ length: bins }, (_, bin) => below(bin + 1) - below(bin));
  };
  return { low, high, genuine: countsOf(targets), impostor: countsOf(others) };
}
