import { invalidArgument } from '../runtime/error.js';
import { firstIndex } from './search.js';

/** One entry a trial in each array. Speakers are whole numbers below 2²⁴, and need not be consecutive. */
export interface SpeakerTrials {
  scores: ArrayLike<number>;
  /** Whose model was tried. */
  claimed: ArrayLike<number>;
  /** Who spoke: the claimed speaker again, in a genuine or replayed trial. */
  source: ArrayLike<number>;
}

const SPEAKER_LIMIT = 2 ** 24;

/** Trials grouped by their claimed and source speaker. */
export interface SpeakerPairs {
  /** One entry a pair. */
  claimed: number[];
  source: number[];
  /** One entry a trial. */
  pairOfTrial: Uint32Array;
}

export function speakerPairs(trials: SpeakerTrials, name: string): SpeakerPairs {
  const { length } = trials.scores;
  for (const side of ['claimed', 'source'] as const) {
    const speakers = trials[side];
    if (speakers?.length !== length) throw invalidArgument(`${length} speakers`, `${name}.${side}`, speakers);
    for (let i = 0; i < length; i++) {
      if (Number.isInteger(speakers[i]) && speakers[i] >= 0 && speakers[i] < SPEAKER_LIMIT) continue;
      throw invalidArgument(`a whole number below ${SPEAKER_LIMIT}`, `${name}.${side}[${i}]`, speakers[i]);
    }
  }
  const pairs: SpeakerPairs = { claimed: [], source: [], pairOfTrial: new Uint32Array(length) };
  const pairsByClaimed: Map<number, number>[] = [];
  for (let i = 0; i < length; i++) {
    const pairBySource = (pairsByClaimed[trials.claimed[i]] ??= new Map());
    let pair = pairBySource.get(trials.source[i]);
    if (pair === undefined) {
      pairBySource.set(trials.source[i], (pair = pairs.claimed.length));
      pairs.claimed.push(trials.claimed[i]);
      pairs.source.push(trials.source[i]);
    }
    pairs.pairOfTrial[i] = pair;
  }
  return pairs;
}

/** Each speaker pair's accepted trials at each of some thresholds, from which any resample's rates follow. */
export class PairCounts {
  /** (1 + thresholds) × pairs. Row 0 counts all trials, and row t + 1 those accepted at threshold t. */
  readonly #accepted: Uint32Array;
  readonly #pairs: SpeakerPairs;
  // The pairs that the current resample holds, and how many times.
  readonly #drawnPairs: Uint32Array;
  readonly #weights: Float64Array;
  #drawn = 0;
  #trials = 0;

  /** `thresholds` ascend. */
  constructor(scores: ArrayLike<number>, pairs: SpeakerPairs, thresholds: Float64Array) {
    const width = pairs.claimed.length;
    const accepted = new Uint32Array((1 + thresholds.length) * width);
    for (let i = 0; i < scores.length; i++) {
      const score = scores[i];
      accepted[firstIndex(thresholds.length, (t) => thresholds[t] > score) * width + pairs.pairOfTrial[i]]++;
    }
    for (let cell = accepted.length - width - 1; cell >= 0; cell--) accepted[cell] += accepted[cell + width];
    this.#accepted = accepted;
    this.#pairs = pairs;
    this.#drawnPairs = new Uint32Array(width);
    this.#weights = new Float64Array(width);
  }

  /** `draws[s]` is how often speaker s was drawn. Returns the resample's number of trials. */
  resample(draws: Uint32Array): number {
    const { claimed, source } = this.#pairs;
    let drawn = 0;
    for (let pair = 0; pair < claimed.length; pair++) {
      const weight = draws[claimed[pair]] * (claimed[pair] === source[pair] ? 1 : draws[source[pair]]);
      this.#drawnPairs[drawn] = pair;
      this.#weights[drawn] = weight;
      drawn += Number(weight > 0);
    }
    this.#drawn = drawn;
    return (this.#trials = this.#weightedSum(0));
  }

  /** In the current resample, at the threshold with this index. */
  acceptRate(threshold: number): number {
    return this.#weightedSum(threshold + 1) / this.#trials;
  }

  #weightedSum(row: number): number {
    const [accepted, drawnPairs, weights] = [this.#accepted, this.#drawnPairs, this.#weights];
    const start = row * weights.length;
    let sum = 0;
    for (let i = this.#drawn - 1; i >= 0; i--) sum += weights[i] * accepted[start + drawnPairs[i]];
    return sum;
  }
}
