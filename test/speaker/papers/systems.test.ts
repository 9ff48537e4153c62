import { describe, expect, it } from 'vitest';
import { synthesiseUtterance } from '../../../lib/corpus/index.js';
import { alignHmm, scoreHmms, scoreMeans, adaptMeans } from '../../../lib/dsp/index.js';
import { stackRows } from '../../../lib/runtime/arrays.js';
import { Random } from '../../../lib/runtime/random.js';
import { paperFrontEnd, trainPhraseHmm, trainUbm } from '../../../lib/speaker/index.js';

const random = new Random(3);
/** One-dimensional frames around `level`. */
const steady = (level: number, rows: number) => ({
  data: Float32Array.from({ length: rows }, () => random.normal(level, 0.1)),
  rows,
  cols: 1,
});

describe('the phrase HMM', () => {
  const ubm = {
    weights: Float32Array.of(1),
    means: { data: Float32Array.of(0), rows: 1, cols: 1 },
    variances: { data: Float32Array.of(1), rows: 1, cols: 1 },
  };
  const rising = () => stackRows([steady(-2, 10), steady(2, 50)]);
  const settings = { states: 2, relevance: 4 };

  it('moves its states from equal parts to the real boundary', () => {
    const hmm = trainPhraseHmm(ubm, [rising(), rising(), rising()], settings);
    expect(alignHmm(ubm, hmm, rising()).states.indexOf(1)).toBe(10);
    // MAP from the speaker's GMM, whose own mean is (30·−2 + 150·2) / (180 + 4).
    expect(hmm[0].data[0]).toBeCloseTo((30 * -2 + (4 * 240) / 184) / 34, 1);
  });

  it('hears the order of sounds, which the GMM does not', () => {
    const takes = [rising(), rising()];
    const attempts = [rising(), stackRows([steady(2, 50), steady(-2, 10)])];
    const [gmmForward, gmmBackward] = attempts.map(
      (frames) => scoreMeans(ubm, [adaptMeans(ubm, stackRows(takes), 4)], frames)[0],
    );
    const [hmmForward, hmmBackward] = attempts.map(
      (frames) => scoreHmms(ubm, [trainPhraseHmm(ubm, takes, settings)], frames)[0],
    );
    expect(gmmForward).toBeCloseTo(gmmBackward, 1);
    expect(hmmForward - hmmBackward).toBeGreaterThan(1);
  });

  it('stays finite with fewer frames than states', () => {
    const hmm = trainPhraseHmm(ubm, [steady(1, 2)], { states: 5, relevance: 4 });
    expect(hmm.map(({ data }) => data[0] > 0 && data[0] < 1)).toEqual(Array(5).fill(true));
  });
});

it('trains a UBM on a fair sample of more speech than it needs', () => {
  const recordings = Array.from({ length: 2000 }, (_, index) => steady(index < 500 ? -3 : 3, 40));
  const { weights, means } = trainUbm(recordings, { gaussians: 2, iterations: 5 }, 1);
  expect(weights[means.data[0] < 0 ? 0 : 1]).toBeCloseTo(0.25, 1);
});

it("reuses the original's VAD decisions only where the recipe says so", () => {
  const [genuine, other] = ['one', 'two'].map((phrase) =>
    synthesiseUtterance({ speaker: 'a', gender: 'f', phrase, session: '1' }),
  );
  const [reusing, deciding] = [true, false].map((reuseSpeechDecisions) =>
    paperFrontEnd({ cepstra: 12, filters: 27, rasta: true, reuseSpeechDecisions }),
  );
  const original = reusing(genuine)!;
  expect(reusing(other, original)?.speech).toEqual(original.speech);
  expect(deciding(other, original)?.speech).not.toEqual(original.speech);
});
