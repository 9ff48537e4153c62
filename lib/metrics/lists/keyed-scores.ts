import { TrialNames } from './key.js';
import { fileSource } from './text-lines.js';
import { TrialList, type ListKind } from './trial-list.js';

export interface TrialScore {
  enrol: string;
  test: string;
  /** -Infinity where the file says nan: a failure to acquire. */
  score: number;
  /** From 1. */
  line: number;
}

const PAIRS: ListKind = {
  wanted: ({ model, speaker, test, score }) => [model ?? speaker, test, score].every((column) => column !== undefined),
  expected: '"<enrol> <test> <score>"',
};

/** Streams a Kaldi-style score file in batches of lines. It leaves missing and duplicate trials to the caller. */
export async function* readTrialScores(path: string): AsyncGenerator<TrialScore[], void> {
  const list = await TrialList.open(fileSource(path), PAIRS);
  const names = new TrialNames(list);
  try {
    for await (const lines of list.batches()) {
      yield lines.map((line) => {
        list.select(line);
        return { enrol: names.model, test: names.test, score: list.score(), line: line.number };
      });
    }
  } finally {
    await list.close();
  }
}
