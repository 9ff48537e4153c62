/** Another speaker is taken to be e to this power times as likely a claimant as the right one with another phrase. */
const PHRASE_ODDS = 0.5;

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
