import { mean } from '../vectors.js';
import { weigh } from '../verdict.js';

const NEWTON_STEPS = 25;
/** How hard the prior pulls on a measure of variance 1, in trials of the rarer class that lie near the threshold. */
const PRIOR_TRIALS = 30;

/** The variance of each measure. A constant one gets a little, which keeps the fit finite. */
function variancesOf(trials: readonly number[][], count: number): number[] {
  return Array.from({ length: count }, (_, i) => {
    const values = trials.map((measures) => measures[i]);
    const centre = mean(values);
    return mean(values.map((value) => (value - centre) ** 2)) + 1e-4;
  });
}

/**
 * Logistic regression with the classes weighted equally, so that the weighted sum of a trial's measures is a
 * log-likelihood ratio. The fewer the trials, the nearer the weights stay to `prior`.
 */
export async function fitLogistic(
  positives: readonly number[][],
  negatives: readonly number[][],
  prior: ArrayLike<number>,
): Promise<Float32Array> {
  const { Matrix, solve } = await import('ml-matrix');
  const rarer = Math.min(positives.length, negatives.length);
  const weights = Array.from(prior);
  const pulls = variancesOf([...positives, ...negatives], weights.length).map(
    (value) => (PRIOR_TRIALS * value) / rarer,
  );
  for (let step = 0; rarer > 0 && step < NEWTON_STEPS; step++) {
    const gradient = weights.map((weight, i) => pulls[i] * (weight - prior[i]));
    const hessian = weights.map((_, i) => weights.map((_, j): number => (i === j ? pulls[i] : 0)));
    for (const [label, trials] of [negatives, positives].entries()) {
      for (const measures of trials) {
        const chance = 1 / (1 + Math.exp(-weigh(measures, weights)));
        // The floor keeps a step short where the classes lie far apart.
        const curvature = (chance * (1 - chance) + 0.25 * 0.5 ** step) / trials.length;
        for (let i = 0; i < weights.length; i++) {
          gradient[i] += ((chance - label) * measures[i]) / trials.length;
          const [row, scale] = [hessian[i], curvature * measures[i]];
          for (let j = 0; j < weights.length; j++) row[j] += scale * measures[j];
        }
      }
    }
    const change = solve(new Matrix(hessian), Matrix.columnVector(gradient)).to1DArray();
    change.forEach((amount, i) => (weights[i] -= amount));
  }
  return Float32Array.from(weights);
}
