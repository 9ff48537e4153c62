import { weigh } from '../measures.js';

const NEWTON_STEPS = 25;
/** The prior weights count for about as much as this many trials of the rarer class that lie near the threshold. */
const PRIOR_TRIALS = 0.01;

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
  for (let step = 0; rarer > 0 && step < NEWTON_STEPS; step++) {
    const pull = PRIOR_TRIALS / rarer;
    const gradient = weights.map((weight, i) => pull * (weight - prior[i]));
    const hessian = weights.map((_, i) => weights.map((_, j): number => (i === j ? pull : 0)));
    for (const [label, trials] of [negatives, positives].entries()) {
      for (const measures of trials) {
        const chance = 1 / (1 + Math.exp(-weigh(measures, weights)));
        // The floor keeps a step short where the classes lie far apart.
        const curvature = (chance * (1 - chance) + 0.25 * 0.5 ** step) / trials.length;
        for (let i = 0; i < weights.length; i++) {
          gradient[i] += ((chance - label) * measures[i]) / trials.length;
          for (let j = 0; j < weights.length; j++) hessian[i][j] += curvature * measures[i] * measures[j];
        }
      }
    }
    const change = solve(new Matrix(hessian), Matrix.columnVector(gradient)).to1DArray();
    change.forEach((amount, i) => (weights[i] -= amount));
  }
  return Float32Array.from(weights);
}
