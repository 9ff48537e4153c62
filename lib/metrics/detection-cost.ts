import { invalidArgument } from '../runtime/error.js';
import { acceptRate, errorRates } from './error-rates.js';
import { sortBoth, type Scores, type SortedScores } from './sorted-scores.js';

/** DCF = missCost · targetPrior · FRR + falseAcceptCost · (1 − targetPrior) · FAR */
export interface DetectionCosts {
  targetPrior: number;
  missCost: number;
  falseAcceptCost: number;
  /** Whether to divide by the cheaper of accepting all and rejecting all. */
  normalised: boolean;
}

export const DETECTION_COSTS = {
  sre2006: { targetPrior: 0.01, missCost: 10, falseAcceptCost: 1, normalised: false },
  kaldi: { targetPrior: 0.01, missCost: 1, falseAcceptCost: 1, normalised: true },
  asvspoof5: { targetPrior: 0.95, missCost: 1, falseAcceptCost: 10, normalised: true },
} as const satisfies Record<string, DetectionCosts>;

/** A class of trials, with the cost of getting all of them wrong. */
export type WeightedScores = readonly [scores: SortedScores, weight: number];

/** The least weighted sum of the genuine trials' reject rate and each other class's accept rate, over all thresholds. */
export function minimumCost([genuine, missWeight]: WeightedScores, others: readonly WeightedScores[]): number {
  const { count, failures } = genuine;
  const costAt = (first: number, last: number): number =>
    others.reduce(
      (cost, [scores, weight]) => cost + weight * acceptRate(scores, genuine.at(last)),
      (missWeight * first) / count,
    );

  // Raising a threshold to the next genuine score costs nothing, so only those scores, and rejecting all, need trying.
  // No score in a range can beat the misses at its first with the false accepts at its last, which rules most out.
  let least = missWeight;
  const search = (first: number, last: number): void => {
    if (first > last || costAt(first, last) >= least) return;
    const middle = (first + last) >>> 1;
    least = Math.min(least, costAt(genuine.rejectedAt(genuine.at(middle)), middle));
    search(first, middle - 1);
    search(middle + 1, last);
  };
  search(failures, count - 1);
  return least;
}

function weightsOf(costs: DetectionCosts): { miss: number; falseAccept: number } {
  const { targetPrior, missCost, falseAcceptCost, normalised } = { ...costs };
  const miss = missCost * targetPrior;
  const falseAccept = falseAcceptCost * (1 - targetPrior);
  if (![targetPrior, 1 - targetPrior, miss, falseAccept].every((value) => value > 0 && value < Infinity)) {
    throw invalidArgument('a targetPrior between 0 and 1, and a positive missCost and falseAcceptCost', 'costs', costs);
  }
  const scale = normalised ? Math.min(miss, falseAccept) : 1;
  return { miss: miss / scale, falseAccept: falseAccept / scale };
}

/** The detection cost at the best threshold. */
export function minDcf(genuine: Scores, impostor: Scores, costs: DetectionCosts): number {
  const { miss, falseAccept } = weightsOf(costs);
  const [targets, others] = sortBoth(genuine, impostor);
  return minimumCost([targets, miss], [[others, falseAccept]]);
}

/** The detection cost at the threshold that is best if scores are natural-log likelihood ratios. */
export function actualDcf(genuine: Scores, impostor: Scores, costs: DetectionCosts): number {
  const { miss, falseAccept } = weightsOf(costs);
  const { far, frr } = errorRates(genuine, impostor, Math.log(falseAccept / miss));
  return miss * frr + falseAccept * far;
}
