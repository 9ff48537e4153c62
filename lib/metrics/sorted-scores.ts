import { invalidArgument } from '../runtime/error.js';
import { sortLazily, type Ordered } from './lazy-sort.js';

/**
 * The scores of one class of trial; higher means more likely genuine. -Infinity marks a failure to acquire, which is
 * rejected at every threshold. Pass the result of `sortScores` to share one sort between measures.
 */
export type Scores = ArrayLike<number> | SortedScores;

export class SortedScores {
  /** Trials, with the failures to acquire. */
  readonly count: number;
  readonly failures: number;
  readonly #ordered: Ordered;

  constructor(scores: ArrayLike<number>, name: string) {
    checkScores(scores, name);
    this.#ordered = sortLazily(scores);
    this.count = scores.length;
    this.failures = this.rejectedAt(-Number.MAX_VALUE);
  }

  /** The score of this rank, from 0. The failures to acquire come first. */
  at(rank: number): number {
    return this.#ordered.at(rank);
  }

  rejectedAt(threshold: number): number {
    return this.#ordered.countBelow(threshold);
  }

  /** All scores by rank. Do not change them. */
  toArray(): Float64Array {
    return this.#ordered.toArray();
  }
}

function checkScores(scores: ArrayLike<number>, name: string): void {
  if (!(scores?.length > 0)) throw invalidArgument('an array of one or more scores', name, scores);
  for (let i = 0; i < scores.length; i++) {
    const score = scores[i];
    if (typeof score !== 'number' || !(score < Infinity)) {
      throw invalidArgument('a finite number or -Infinity', `${name}[${i}]`, score);
    }
  }
}

export function checkThreshold(threshold: number): void {
  if (!Number.isFinite(threshold)) throw invalidArgument('a finite number', 'threshold', threshold);
}

/** Leaves `scores` as they are. `name` is what an error calls them. */
export function sortScores(scores: Scores, name = 'scores'): SortedScores {
  return scores instanceof SortedScores ? scores : new SortedScores(scores, name);
}

export function sortBoth(genuine: Scores, impostor: Scores): [SortedScores, SortedScores] {
  return [sortScores(genuine, 'genuine'), sortScores(impostor, 'impostor')];
}
