import { align } from './align.js';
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
  const { path, cosines } = align(frames, pattern.states);
  let [plain, squared, byAgreement, byClarity, clear] = [0, 0, 0, 0, 0];
  for (let frame = 0; frame < frames.rows; frame++) {
    const cosine = cosines[frame];
    plain += cosine;
    squared += cosine * Math.abs(cosine);
    byAgreement += cosine * pattern.agreement[path[frame]];
    byClarity += cosine * clarity[frame];
    clear += clarity[frame];
  }
  return [
    ...[plain, squared, byAgreement, byClarity, clear].map((sum) => sum / frames.rows),
    dotRows(spectrum, 0, pattern.spectrum, 0),
    Math.log(pattern.states.cols),
    worstSyllable(cosines),
    Math.abs(Math.log(frames.rows / pattern.states.cols)),
    1,
  ];
}

export function weigh(measures: readonly number[], weights: ArrayLike<number>): number {
  return measures.reduce((sum, value, index) => sum + value * weights[index], 0);
}

export interface Verdict {
  /** The natural logarithm of how much likelier the enrolled speaker and phrase are than another speaker or phrase. */
  score: number;
  /** False when another phrase is the likeliest of the three. The score is then negative. */
  phraseMatched: boolean;
}

/** Weights turn a trial's measures into log-likelihood ratios. */
export interface MeasureWeights {
  /** The enrolled speaker against another, both saying the phrase. */
  voice: Float32Array;
  /** The phrase against another, both said by the enrolled speaker. */
  phrase: Float32Array;
}

/** The likelihoods of the two ways to be wrong add up, so the score is a little under the lower ratio. */
export function judge(measures: readonly number[], weights: MeasureWeights): Verdict {
  const [voice, phrase] = [weigh(measures, weights.voice), weigh(measures, weights.phrase)];
  return {
    score: Math.min(voice, phrase) - Math.log1p(Math.exp(-Math.abs(voice - phrase))),
    phraseMatched: phrase >= Math.min(voice, 0),
  };
}
