import { dtw } from '../../dsp/index.js';
import type { Embedding } from './embedding.js';
import type { Pattern } from './pattern.js';
import { dotRows } from './vectors.js';

/** Steps of the alignment, about 160 ms: a wrong syllable is at least this long. */
const SYLLABLE_STEPS = 8;

export const MEASURE_COUNT = 10;

/** The mean cosine of the worst stretch. */
function worstSyllable(cosines: Float32Array): number {
  const width = Math.min(SYLLABLE_STEPS, cosines.length);
  let [sum, worst] = [0, Infinity];
  for (let step = 0; step < cosines.length; step++) {
    sum += cosines[step] - (step >= width ? cosines[step - width] : 0);
    if (step >= width - 1) worst = Math.min(worst, sum);
  }
  return worst / width;
}

/**
 * Aligns a recording with a pattern and describes the match. A cosine means less where the takes agreed closely or the
 * recording is clear, so those products are measures too. The last is a constant, for the bias.
 */
export function measure({ frames, clarity, spectrum }: Embedding, pattern: Pattern): number[] {
  const { first, second } = dtw(frames, pattern.states);
  const steps = first.length;
  const cosines = new Float32Array(steps);
  let [plain, squared, byAgreement, byClarity, clear] = [0, 0, 0, 0, 0];
  for (let step = 0; step < steps; step++) {
    const cosine = dotRows(frames, first[step], pattern.states, second[step]);
    cosines[step] = cosine;
    plain += cosine;
    squared += cosine * Math.abs(cosine);
    byAgreement += cosine * pattern.agreement[second[step]];
    byClarity += cosine * clarity[first[step]];
    clear += clarity[first[step]];
  }
  return [
    ...[plain, squared, byAgreement, byClarity, clear].map((sum) => sum / steps),
    dotRows(spectrum, 0, pattern.spectrum, 0),
    Math.log(pattern.states.rows),
    worstSyllable(cosines),
    Math.abs(Math.log(frames.rows / pattern.states.rows)),
    1,
  ];
}

export function weigh(measures: readonly number[], weights: ArrayLike<number>): number {
  return measures.reduce((sum, value, index) => sum + value * weights[index], 0);
}
