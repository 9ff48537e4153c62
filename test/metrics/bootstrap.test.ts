import { describe, expect, it } from 'vitest';
import { bootstrapIntervals, DETECTION_COSTS } from '../../lib/metrics/index.js';
import { Random } from '../../lib/runtime/random.js';
import { eerAndMinDcf } from '../reference/metrics/error-rates.js';

const SPEAKERS = 12;

function corpus(speakerSpread: number) {
  const random = new Random(5);
  const offsets = Array.from({ length: SPEAKERS }, () => random.normal(0, speakerSpread));
  const trials = (count: number, mean: number, sourceOf: (claimed: number) => number) => {
    const claimed = Array.from({ length: count }, (_, trial) => trial % SPEAKERS);
    const scores = claimed.map((speaker) => random.normal(mean + Math.sign(mean) * offsets[speaker]));
    return { scores, claimed, source: claimed.map(sourceOf) };
  };
  const genuine = trials(600, 1, (claimed) => claimed);
  return [genuine, trials(2400, -1, (claimed) => (claimed + 1 + random.integer(SPEAKERS - 1)) % SPEAKERS)] as const;
}

describe('bootstrapIntervals', () => {
  it('agrees with copying the trials of the same drawn speakers', () => {
    const [genuine, impostor] = corpus(0.5);
    const random = new Random(9);
    const resamples = Array.from({ length: 80 }, () => {
      const draws = Array<number>(SPEAKERS).fill(0);
      for (let i = 0; i < SPEAKERS; i++) draws[random.integer(SPEAKERS)]++;
      const targets = genuine.scores.flatMap((score, i) => Array(draws[genuine.claimed[i]]).fill(score));
      const others = impostor.scores.flatMap((score, i) =>
        Array(draws[impostor.claimed[i]] * draws[impostor.source[i]]).fill(score),
      );
      const far = others.filter((score) => score >= 0.3).length / others.length;
      return { far, eer: eerAndMinDcf(targets, others, DETECTION_COSTS.kaldi).eer };
    });
    const interval = (measure: 'far' | 'eer') => {
      const sorted = resamples.map((resample) => resample[measure]).sort((a, b) => a - b);
      return [sorted[2], sorted[77]];
    };

    const { eerInterval, farInterval } = bootstrapIntervals(genuine, impostor, {
      threshold: 0.3,
      seed: 9,
      resamples: 80,
    });
    expect(farInterval).toEqual(interval('far'));
    interval('eer').forEach((end, side) => expect(Math.abs(eerInterval[side] - end)).toBeLessThan(0.002));
  });

  it('widens when speakers differ', () => {
    const [alike, different] = [0, 1].map(
      (spread) => bootstrapIntervals(...corpus(spread), { threshold: 0 }).eerInterval,
    );
    expect(different[1] - different[0]).toBeGreaterThan(2 * (alike[1] - alike[0]));
  });

  it('rejects failures to acquire', () => {
    const failed = { scores: [-Infinity, -Infinity], claimed: [3, 70], source: [3, 70] };
    expect(bootstrapIntervals(failed, failed, { threshold: 0 })).toEqual({
      eerInterval: [0.5, 0.5],
      farInterval: [0, 0],
    });
  });

  it.each([[[0]], [[0, -1]], [[0, 0.5]]])('refuses the speakers %j for two trials', (source) => {
    const trials = { scores: [1, 2], claimed: [0, 1], source };
    expect(() => bootstrapIntervals(trials, trials, { threshold: 0 })).toThrow(/genuine\.source/);
  });
});
