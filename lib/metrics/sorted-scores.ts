import { invalidArgument } from '../runtime/error.js';
import { firstIndex } from './search.js';

/**
 * The scores of one class of trial; higher means more likely genuine. -Infinity marks a failure to acquire, which is
 * rejected at every threshold. Pass the result of `sortScores` to share one sort between measures.
 */
export type Scores = ArrayLike<number> | SortedScores;

export class SortedScores {
  /** Trials, with the failures to acquire. */
  readonly count: number;
  readonly failures: number;

  /** `values` ascend, so the failures to acquire come first. */
  constructor(readonly values: Float64Array) {
    this.count = values.length;
    this.failures = this.rejectedAt(-Number.MAX_VALUE);
  }

  rejectedAt(threshold: number): number {
    return firstIndex(this.count, (index) => this.values[index] >= threshold);
  }
}

export function checkScores(scores: ArrayLike<number>, name: string): void {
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
  if (scores instanceof SortedScores) return scores;
  checkScores(scores, name);
  return new SortedScores(Float64Array.from(scores).sort());
}

export function sortBoth(genuine: Scores, impostor: Scores): [SortedScores, SortedScores] {
  return [sortScores(genuine, 'genuine'), sortScores(impostor, 'impostor')];
}
