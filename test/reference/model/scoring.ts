import type { DiagonalGmm, Hmm, HmmAlignment, ScoringOptions } from '../../../lib/dsp/model/index.js';
import type { Matrix } from '../../../lib/runtime/arrays.js';
import { densitiesOf, normalise } from './densities.js';

/** For any means, each frame's log-likelihood ratio against the UBM. */
function ratioScorer(ubm: DiagonalGmm, { data, rows, cols }: Matrix, { topGaussians = Infinity }: ScoringOptions) {
  const gaussians = ubm.weights.length;
  const terms = new Float64Array(gaussians);
  const penalties = new Float64Array(rows * gaussians);
  if (topGaussians < gaussians) {
    const densities = densitiesOf(ubm);
    const sorted = new Float64Array(gaussians);
    for (let t = 0; t < rows; t++) {
      densities(data, t * cols, terms);
      sorted.set(terms);
      const least = sorted.sort()[gaussians - topGaussians];
      for (let k = 0; k < gaussians; k++) if (terms[k] < least) penalties[t * gaussians + k] = Infinity;
    }
  }
  const logLikelihoods = (means: Matrix) => {
    const densities = densitiesOf({ ...ubm, means });
    const result = new Float64Array(rows);
    for (let t = 0; t < rows; t++) {
      densities(data, t * cols, terms);
      for (let k = 0; k < gaussians; k++) terms[k] -= penalties[t * gaussians + k];
      result[t] = normalise(terms);
    }
    return result;
  };
  const background = logLikelihoods(ubm.means);
  return (means: Matrix) => logLikelihoods(means).map((value, t) => value - background[t]);
}

/** `ratios[state][frame]`, with at least as many frames as states. */
function viterbi(ratios: Float64Array[]): HmmAlignment {
  const frames = ratios[0].length;
  const best = new Float64Array(ratios.length).fill(-Infinity);
  const entered = new Uint8Array(ratios.length * frames);
  best[0] = ratios[0][0];
  for (let t = 1; t < frames; t++) {
    for (let state = ratios.length - 1; state >= 0; state--) {
      const step = state > 0 && best[state - 1] > best[state] ? 1 : 0;
      entered[state * frames + t] = step;
      best[state] = best[state - step] + ratios[state][t];
    }
  }
  const states = new Int32Array(frames);
  for (let t = frames - 1, state = ratios.length - 1; t >= 0; t--) {
    states[t] = state;
    state -= entered[state * frames + t];
  }
  return { states, score: best[ratios.length - 1] / frames };
}

export function alignHmm(ubm: DiagonalGmm, hmm: Hmm, frames: Matrix, options: ScoringOptions = {}) {
  return viterbi(hmm.map(ratioScorer(ubm, frames, options)));
}

export function scoreHmms(ubm: DiagonalGmm, hmms: readonly Hmm[], frames: Matrix, options: ScoringOptions = {}) {
  const ratios = ratioScorer(ubm, frames, options);
  return Float64Array.from(hmms, (hmm) => viterbi(hmm.map(ratios)).score);
}

export function scoreMeans(ubm: DiagonalGmm, models: readonly Matrix[], frames: Matrix, options: ScoringOptions = {}) {
  const ratios = ratioScorer(ubm, frames, options);
  return Float64Array.from(models, (means) => ratios(means).reduce((sum, ratio) => sum + ratio) / frames.rows);
}
