import { describe, expect, it } from 'vitest';
import { affineTransform } from '../../../lib/dsp/index.js';
import { equalErrorRate } from '../../../lib/metrics/index.js';
import { Random } from '../../../lib/runtime/random.js';
import { defaultSystem, readSpeakerModel, trainSpeakerModel } from '../../../lib/speaker/default/index.js';
import { drawFolds, isTrainedOn, isTried } from '../../../lib/speaker/default/training/folds.js';
import { fitLogistic } from '../../../lib/speaker/default/training/logistic.js';
import { fitProjection, scatterOf } from '../../../lib/speaker/default/training/scatter.js';
import { mostTrials } from '../../../lib/speaker/default/training/trial-counts.js';
import { column, mean, noiseMatrix, rms, seededNoise } from '../../support/numeric.js';
import { featuresOf, say, withSamples } from './voices.js';

const range = (count: number) => [...Array(count).keys()];

it('projects onto the direction in which pairs agree, with mean 0 and variance 1', async () => {
  // Column 1 is a shared value plus column 0, which each side draws for itself: only their difference agrees.
  const shared = seededNoise(5000, 1);
  const [first, second] = [2, 3].map((seed) => {
    const side = noiseMatrix(5000, 3, seed);
    shared.forEach((value, row) => (side.data[3 * row + 1] = 7 + value + side.data[3 * row]));
    return side;
  });
  const { weights, bias } = await fitProjection(scatterOf([{ first, second }], 3), 1);
  const [x, y, z] = weights.data;
  expect(x / y).toBeCloseTo(-1, 1);
  expect(z / y).toBeCloseTo(0, 1);
  const projected = column(affineTransform(first, weights, bias), 0);
  expect(mean(projected)).toBeCloseTo(0, 1);
  expect(rms(projected)).toBeCloseTo(1, 1);
});

it('fits the log-likelihood ratio of two Gaussians, whatever their counts', async () => {
  const trials = (count: number, centre: number) =>
    Array.from(seededNoise(count, count), (value) => [centre + value, 1]);
  const [slope, offset] = await fitLogistic(trials(40000, 2), trials(100000, 0), [0, 0]);
  expect(Math.abs(slope - 2)).toBeLessThan(0.1);
  expect(Math.abs(offset + 2)).toBeLessThan(0.1);
  expect(await fitLogistic([], trials(10, 0), [3, 4])).toEqual(Float32Array.of(3, 4));
});

it('tries each fold on speakers of one gender and on phrases that it is not trained on', () => {
  const takes = [new Float32Array(), new Float32Array()];
  const groups = range(36).map((i) => ({
    speaker: `s${i % 9}`,
    gender: i % 9 < 3 ? 'f' : 'm',
    phrase: `p${i % 4}`,
    takes,
    features: [],
  }));
  const folds = drawFolds(groups, new Random(1));
  expect(folds.length).toBeGreaterThan(0);
  for (const fold of folds) {
    const [tried, heard] = [isTried, isTrainedOn].map((test) => groups.filter((group) => test(fold, group)));
    expect(new Set(tried.map(({ gender }) => gender)).size).toBe(1);
    expect(heard.length).toBeGreaterThan(0);
    expect(tried.some((a) => heard.some((b) => a.speaker === b.speaker || a.phrase === b.phrase))).toBe(false);
  }
});

describe('training on a small synthetic corpus', () => {
  const corpus = (speakers: number, phrases: number, takes: number) =>
    range(speakers * phrases * takes).map((i) => {
      const [speaker, phrase] = [`s${i % speakers}`, `p${Math.floor(i / speakers) % phrases}`];
      return { speaker, phrase, audio: async () => say(speaker, phrase, i) };
    });

  it('tells new speakers apart on a new phrase far better than chance', async () => {
    const system = defaultSystem((await trainSpeakerModel(corpus(6, 3, 4))).model);
    expect(system.train).toBeUndefined();
    const takesOf = (speaker: number, sessions: number[]) =>
      sessions.map((session) => featuresOf(say(`new${speaker}`, 'other', session)));
    const templates = await Promise.all(
      range(8).map((speaker) => system.enrol(takesOf(speaker, [1, 2, 3]), undefined as never)),
    );
    const [genuine, impostor]: number[][] = [[], []];
    for (const speaker of range(8)) {
      for (const scores of await system.score(takesOf(speaker, [4, 5, 6]), templates as never, undefined as never)) {
        Array.from(scores).forEach((score, claimed) => (claimed === speaker ? genuine : impostor).push(score));
      }
    }
    expect(equalErrorRate(genuine, impostor).eer).toBeLessThan(0.15);
  });

  it('makes as many trials as the list of takes foretells', async () => {
    const takes = corpus(3, 3, 5);
    const { trials } = await trainSpeakerModel(takes, { base: await readSpeakerModel() });
    for (const kind of ['genuine', 'impostor'] as const) {
      const made = trials.narrow.filter((trial) => trial.kind === kind).length;
      expect(made).toBeLessThanOrEqual(mostTrials(takes, kind));
      expect(made).toBeGreaterThan(0.9 * mostTrials(takes, kind));
    }
  });

  it('is repeatable with no repeated takes, and names the recordings that it leaves out', async () => {
    const silent = { speaker: 's0', phrase: 'p9', audio: async () => withSamples([0, 0]) };
    const takes = [...corpus(3, 2, 1), silent];
    const [first, second] = [await trainSpeakerModel(takes), await trainSpeakerModel(takes)];
    expect(second.model.id).toBe(first.model.id);
    expect(first.unusable).toEqual([{ take: silent, message: 'the recording is silent' }]);
    await expect(trainSpeakerModel([silent])).rejects.toMatchObject({ code: 'UNUSABLE_SPEECH' });
  });
});
