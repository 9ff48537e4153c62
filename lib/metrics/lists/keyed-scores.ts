import { Key, TrialNames } from './key.js';
import { Groups } from './score-groups.js';
import { fileSource } from './text-lines.js';
import { TrialList, type ListKind } from './trial-list.js';

/** -Infinity is a failure to acquire, and `undefined` a trial that the key lacks. */
export type ScoreOf = (model: string, test: string) => number | undefined;

const PAIRS: ListKind = {
  wanted: ({ model, speaker, test, score }) => [model ?? speaker, test, score].every((column) => column !== undefined),
  expected: '"<enrol> <test> <score>"',
};

/** Reads a Kaldi-style score file, which must score each trial of the key once, for looking scores up by trial. */
export async function readKeyedScores(path: string, keyPath: string): Promise<ScoreOf> {
  const list = await TrialList.open(fileSource(path), PAIRS);
  try {
    const key = await Key.read(fileSource(keyPath), new TrialNames(list), new Groups());
    const scores = new Float64Array(key.size);
    await list.forEachTrial((line) => (scores[key.claim(line)] = list.score()));
    await key.checkAllScored();
    return (model, test) => scores[key.placeOf(model, test)];
  } finally {
    await list.close();
  }
}
