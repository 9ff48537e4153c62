import { firstIndex } from './search.js';
import { checkThreshold, sortBoth, sortScores, type Scores, type SortedScores } from './sorted-scores.js';

/** Fractions of the impostor trials accepted, and of the genuine trials rejected. */
export interface ErrorRates {
  far: number;
  frr: number;
}

export interface EqualErrorRate extends ErrorRates {
  eer: number;
  threshold: number;
}

/** The fraction of trials whose score is at or above the threshold. */
export function acceptRate(scores: Scores, threshold: number): number {
  checkThreshold(threshold);
  const sorted = sortScores(scores);
  return (sorted.count - sorted.rejectedAt(threshold)) / sorted.count;
}

export function errorRates(genuine: Scores, impostor: Scores, threshold: number): ErrorRates {
  const [targets, others] = sortBoth(genuine, impostor);
  return { far: acceptRate(others, threshold), frr: targets.rejectedAt(threshold) / targets.count };
}

// Rates are ratios of counts, so gaps closer than this differ only by rounding.
const SAME_GAP = 1e-15;

/** The point whose rates are nearest each other: the earliest, if several are. */
export function nearestToEqual<Point extends ErrorRates>(points: readonly Point[]): Point {
  const gap = ({ far, frr }: ErrorRates): number => Math.abs(far - frr);
  return points.reduce((best, point) => (gap(point) < gap(best) - SAME_GAP ? point : best));
}

/** The scores of either class just below and just above where FRR − FAR reaches `gap`, in ascending order. */
export function scoresAroundGap(genuine: SortedScores, impostor: SortedScores, gap: number): number[] {
  const neighbours = [genuine, impostor].flatMap((scores) => {
    const { count, failures } = scores;
    const reached = firstIndex(count - failures, (index) => {
      const { far, frr } = errorRates(genuine, impostor, scores.at(failures + index));
      return frr - far >= gap;
    });
    const ranks = [failures + reached - 1, failures + reached];
    return ranks.filter((rank) => rank >= failures && rank < count).map((rank) => scores.at(rank));
  });
  return neighbours.sort((a, b) => a - b);
}

/** The highest score of any class that `threshold` rejects, or -Infinity. */
export function highestRejected(classes: readonly SortedScores[], threshold: number): number {
  const highest = classes.map((scores) => {
    const rejected = scores.rejectedAt(threshold);
    return rejected > 0 ? scores.at(rejected - 1) : -Infinity;
  });
  return Math.max(...highest);
}

/**
 * The mean of FAR and FRR at the threshold that brings them nearest. That threshold lies midway between the lowest
 * accepted score and the highest rejected one, which leaves new trials the widest margin.
 */
export function equalErrorRate(genuine: Scores, impostor: Scores): EqualErrorRate {
  const classes = sortBoth(genuine, impostor);
  const candidates = scoresAroundGap(...classes, 0);
  // If every trial failed to acquire, any threshold will do.
  const { far, frr, score } = nearestToEqual(
    (candidates.length > 0 ? candidates : [0]).map((score) => ({ score, ...errorRates(...classes, score) })),
  );
  const rejected = highestRejected(classes, score);
  const midway = rejected / 2 + score / 2;
  return { eer: (far + frr) / 2, threshold: midway > rejected ? midway : score, far, frr };
}
