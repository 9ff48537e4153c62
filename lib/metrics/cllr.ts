import { rocConvexHull } from './convex-hull.js';
import { sortBoth, type Scores, type SortedScores } from './sorted-scores.js';

/** The mean of ln(1 + e^(sign · score)), in a form that cannot overflow. */
function meanLogLoss(scores: SortedScores, sign: 1 | -1): number {
  const values = scores.toArray();
  let mean = 0;
  for (let i = 0; i < values.length; i++) {
    const wrongness = sign * values[i];
    mean += (Math.max(wrongness, 0) + Math.log1p(Math.exp(-Math.abs(wrongness)))) / values.length;
  }
  return mean;
}

/** The cost in bits of taking scores as natural-log likelihood ratios. A genuine failure to acquire makes it infinite. */
export function cllr(genuine: Scores, impostor: Scores): number {
  const [targets, others] = sortBoth(genuine, impostor);
  return (meanLogLoss(targets, -1) / 2 + meanLogLoss(others, 1) / 2) / Math.LN2;
}

/** Cllr after the best order-keeping calibration, which gives one likelihood ratio to each edge of the ROC's hull. */
export function minCllr(genuine: Scores, impostor: Scores): number {
  const bits = (share: number, rival: number): number => (share > 0 ? share * Math.log2(1 + rival / share) : 0);
  // Failures to acquire lie between accepting all and the hull's first corner.
  let previous = { far: 1, frr: 0 };
  let total = 0;
  for (const corner of rocConvexHull(genuine, impostor)) {
    const [targets, others] = [corner.frr - previous.frr, previous.far - corner.far];
    total += bits(targets, others) + bits(others, targets);
    previous = corner;
  }
  return total / 2;
}
