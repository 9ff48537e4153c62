import type { Matrix } from '../../runtime/arrays.js';
import { align } from './align.js';
import type { Embedding, Space, ViewEmbedding } from './embedding.js';
import { mixtureScores } from './mixture.js';
import type { Pattern, ViewPattern } from './pattern.js';
import { dotRows, mean } from './vectors.js';

/** Frames, about 160 ms: a wrong syllable is at least this long. */
const SYLLABLE_FRAMES = 8;

/** Another speaker is taken to be e to this power times as likely a claimant as the right one with another phrase. */
const PHRASE_ODDS = 0.5;

/** The fine view's first dimensions follow what is said more than who says it. */
const PHONETIC_DIMENSIONS = 12;

export const MEASURE_COUNT = 22;

/** The mean cosine of the worst stretch. */
function worstSyllable(cosines: Float32Array): number {
  const width = Math.min(SYLLABLE_FRAMES, cosines.length);
  let [sum, worst] = [0, Infinity];
  for (let step = 0; step < cosines.length; step++) {
    sum += cosines[step] - (step >= width ? cosines[step - width] : 0);
    if (step >= width - 1) worst = Math.min(worst, sum);
  }
  return worst / width;
}

/** Each frame's cosine with its state, in the first `dimensions` alone. */
function cosinesAlong(frames: Matrix, states: Matrix, path: Int32Array, dimensions: number): Float32Array {
  const cosines = new Float32Array(path.length);
  for (let frame = 0; frame < path.length; frame++) {
    let [product, frameSquares, stateSquares] = [0, 0, 0];
    for (let i = 0; i < dimensions; i++) {
      const x = frames.data[frame * frames.cols + i];
      const y = states.data[i * states.cols + path[frame]];
      product += x * y;
      frameSquares += x * x;
      stateSquares += y * y;
    }
    cosines[frame] = product / Math.sqrt(frameSquares * stateSquares + 1e-12);
  }
  return cosines;
}

/** A cosine means less where the takes agreed closely or the recording is clear, so those products are measured too. */
function measureView(attempt: ViewEmbedding, pattern: ViewPattern, path: Int32Array, cosines: Float32Array): number[] {
  let [plain, squared, byAgreement, byClarity] = [0, 0, 0, 0];
  for (let frame = 0; frame < path.length; frame++) {
    const cosine = cosines[frame];
    plain += cosine;
    squared += cosine * Math.abs(cosine);
    byAgreement += cosine * pattern.agreement[path[frame]];
    byClarity += cosine * attempt.clarity[frame];
  }
  return [
    ...[plain, squared, byAgreement, byClarity].map((sum) => sum / path.length),
    worstSyllable(cosines),
    dotRows(attempt.spectrum, 0, pattern.spectrum, 0),
    mean(attempt.clarity),
    pattern.clarity,
  ];
}

function measureOne(attempt: Embedding, pattern: Pattern, mixtureScore: number): number[] {
  const { path, cosines } = align(
    (view) => attempt[view].frames,
    (view) => pattern[view].states,
  );
  return [
    ...measureView(attempt.fine, pattern.fine, path, cosines.fine),
    ...measureView(attempt.envelope, pattern.envelope, path, cosines.envelope),
    mean(cosinesAlong(attempt.fine.frames, pattern.fine.states, path, PHONETIC_DIMENSIONS)),
    mean(cosinesAlong(attempt.sounds, pattern.sounds.states, path, attempt.sounds.cols)),
    mean(pattern.sounds.agreement),
    mixtureScore,
    Math.abs(Math.log(path.length / pattern.fine.states.cols)),
    1,
  ];
}

/** Aligns a recording with each pattern and describes the match. The last measure is a constant, for the bias. */
export function measure(space: Space, attempt: Embedding, patterns: readonly Pattern[]): number[][] {
  const shifts = patterns.map((pattern) => pattern.shifts);
  const scores = mixtureScores(space.background, shifts, attempt.cepstra);
  return patterns.map((pattern, index) => measureOne(attempt, pattern, scores[index]));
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
  const [voice, phrase] = [weigh(measures, weights.voice), weigh(measures, weights.phrase) + PHRASE_ODDS];
  return {
    score: Math.min(voice, phrase) - Math.log1p(Math.exp(-Math.abs(voice - phrase))),
    phraseMatched: phrase >= Math.min(voice, 0),
  };
}
