import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alignHmm, frameLogLikelihoods, scoreHmms, scoreMeans } from '../../../lib/dsp/model/index.js';
import { rowRange } from '../../../lib/runtime/arrays.js';
import * as reference from '../../reference/model/scoring.js';
import { maxError, mean } from '../../support/numeric.js';
import { framesAround, mapValues, matrixOf, perturbed, randomGmm, shapes } from './examples.js';

const anyTop = fc.option(fc.integer({ min: 1, max: 12 }), { nil: undefined });
const ubm = randomGmm(16, 12);
const models = [1, 2, 3, 4, 5].map((seed) => perturbed(ubm.means, seed));

test('GMM and HMM scores match the reference', () => {
  fc.assert(
    fc.property(shapes, anyTop, ({ gaussians, size, rows, seed }, topGaussians) => {
      const gmm = randomGmm(gaussians, size, seed);
      const adapted = [1, 2, 3].map((i) => perturbed(gmm.means, seed + i));
      const rest = [framesAround(gmm.means, rows + 2, seed), { topGaussians }] as const;
      const hmms = [adapted, adapted.slice(1), adapted.slice(2)];
      expect(maxError(scoreMeans(gmm, adapted, ...rest), reference.scoreMeans(gmm, adapted, ...rest))).toBeLessThan(
        1e-4,
      );
      expect(maxError(scoreHmms(gmm, hmms, ...rest), reference.scoreHmms(gmm, hmms, ...rest))).toBeLessThan(1e-4);
    }),
  );
});

test.each([undefined, 4])('a long recording aligns as in the reference, with top Gaussians %s', (topGaussians) => {
  const frames = framesAround(ubm.means, 1100);
  const actual = alignHmm(ubm, models, frames, { topGaussians });
  const expected = reference.alignHmm(ubm, models, frames, { topGaussians });
  expect(actual.states).toEqual(expected.states);
  expect(actual.score).toBeCloseTo(expected.score, 5);
  expect(scoreHmms(ubm, [models], frames, { topGaussians })[0]).toBe(actual.score);
});

test.each([undefined, 4])('a score is the same alone and among others, with top Gaussians %s', (topGaussians) => {
  const frames = framesAround(ubm.means, 600);
  const alone = models.map((means) => scoreMeans(ubm, [means], frames, { topGaussians })[0]);
  expect([...scoreMeans(ubm, models, frames, { topGaussians })]).toEqual(alone);
  expect(scoreMeans(ubm, [ubm.means], frames, { topGaussians })[0]).toBeCloseTo(0, 5);
  expect(scoreMeans(ubm, [], frames, { topGaussians })).toHaveLength(0);
});

test('an offset in the features leaves the scores as they were', () => {
  const shift = (matrix: typeof ubm.means) => mapValues(matrix, (value) => value + 1000);
  const frames = framesAround(ubm.means, 200);
  const shifted = scoreMeans({ ...ubm, means: shift(ubm.means) }, models.map(shift), shift(frames));
  expect(maxError(shifted, scoreMeans(ubm, models, frames))).toBeLessThan(1e-3);
});

test('the path follows the frames, and their order matters', () => {
  const flat = { weights: Float32Array.of(1), means: matrixOf([[0]]), variances: matrixOf([[1]]) };
  const hmm = [-3, 0, 3].map((level) => matrixOf([[level]]));
  const { states, score } = alignHmm(flat, hmm, matrixOf([[-3], [-3], [0], [3], [3], [3]]));
  expect([...states]).toEqual([0, 0, 1, 2, 2, 2]);
  expect(score).toBeCloseTo((5 * 4.5) / 6, 5);
  expect(scoreHmms(flat, [hmm], matrixOf([[3], [3], [3], [0], [-3], [-3]]))[0]).toBeLessThan(0);
});

test('fewer frames than states are spread evenly', () => {
  const frames = framesAround(ubm.means, 2);
  const { states, score } = alignHmm(ubm, models, frames);
  expect([...states]).toEqual([1, 3]);
  const own = [...states].map(
    (state, t) => frameLogLikelihoods({ ...ubm, means: models[state] }, rowRange(frames, t, t + 1))[0],
  );
  expect(score).toBeCloseTo(mean(own) - mean(frameLogLikelihoods(ubm, frames)), 4);
});
