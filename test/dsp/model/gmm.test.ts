import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  adaptMeans,
  frameLogLikelihoods,
  gmmStatistics,
  refineGmm,
  trainFullGmm,
  trainGmm,
  type Gmm,
} from '../../../lib/dsp/model/index.js';
import { zeroMatrix } from '../../../lib/runtime/arrays.js';
import * as reference from '../../reference/model/gmm.js';
import { column, maxError, mean, noiseMatrix } from '../../support/numeric.js';
import { framesAround, mapValues, matrixOf, randomFullGmm, randomGmm, shapes } from './examples.js';

const spreads = (gmm: Gmm) => ('covariances' in gmm ? gmm.covariances : gmm.variances).data;

test('a standard normal has its closed-form density', () => {
  const gmm = { weights: Float32Array.of(1), means: matrixOf([[0]]), variances: matrixOf([[1]]) };
  const peak = -0.5 * Math.log(2 * Math.PI);
  expect(maxError(frameLogLikelihoods(gmm, matrixOf([[0], [2], [100]])), [peak, peak - 2, peak - 5000])).toBeLessThan(
    2e-3,
  );
});

describe.each([
  { kind: 'diagonal', random: randomGmm, train: trainGmm },
  { kind: 'full', random: randomFullGmm, train: trainFullGmm },
])('$kind GMM', ({ random, train }) => {
  test('likelihoods, statistics and MAP means match the reference', () => {
    fc.assert(
      fc.property(shapes, ({ gaussians, size, rows, seed }) => {
        const gmm = random(gaussians, size, seed);
        const frames = framesAround(gmm.means, rows, seed);
        expect(maxError(frameLogLikelihoods(gmm, frames), reference.frameLogLikelihoods(gmm, frames))).toBeLessThan(
          1e-4,
        );
        const [actual, expected] = [gmmStatistics(gmm, frames), reference.gmmStatistics(gmm, frames)];
        expect(maxError(actual.counts, expected.counts)).toBeLessThan(1e-3);
        expect(maxError(actual.sums.data, expected.sums.data)).toBeLessThan(1e-3);
        expect(maxError(adaptMeans(gmm, frames, 4).data, reference.adaptMeans(gmm, frames, 4).data)).toBeLessThan(1e-4);
      }),
    );
  });

  test.each([
    { gaussians: 3, size: 1, rows: 4500, options: {} },
    { gaussians: 17, size: 13, rows: 2500, options: { shrinkage: 100 } },
    { gaussians: 5, size: 35, rows: 700, options: { varianceFloor: 0.8 } },
    { gaussians: 2, size: 121, rows: 300, options: {} },
  ])('an EM iteration matches the reference: %j', ({ gaussians, size, rows, options }) => {
    const gmm = random(gaussians, size);
    const frames = framesAround(gmm.means, rows);
    const actual = refineGmm(gmm, frames, options);
    const expected = reference.refineGmm(gmm, frames, options);
    expect(actual.logLikelihood).toBeCloseTo(expected.logLikelihood, 3);
    expect(maxError(actual.gmm.weights, expected.gmm.weights)).toBeLessThan(1e-5);
    expect(maxError(actual.gmm.means.data, expected.gmm.means.data)).toBeLessThan(2e-4);
    expect(maxError(spreads(actual.gmm), spreads(expected.gmm))).toBeLessThan(5e-4);
  });

  test.each([0, 1e4])('training finds separate clusters at an offset of %d', (offset) => {
    const centres = [-20, 0, 20].map((centre) => centre + offset);
    const frames = framesAround(matrixOf(centres.map((centre) => [centre, offset])), 3000);
    const gmm = train(frames, { gaussians: 3, varianceFloor: 0 });
    expect(maxError(column(gmm.means, 0).sort(), centres)).toBeLessThan(0.1);
    expect(maxError(gmm.weights, [1 / 3, 1 / 3, 1 / 3])).toBeLessThan(1e-3);
    expect(mean(frameLogLikelihoods(gmm, frames))).toBeCloseTo(-Math.log(3 * 2 * Math.PI * Math.E), 1);
  });

  test('the seed decides the start, and each iteration gains likelihood', () => {
    const frames = noiseMatrix(500, 5);
    let gmm = train(frames, { gaussians: 6, iterations: 0, seed: 7 });
    expect(train(frames, { gaussians: 6, iterations: 0, seed: 8 })).not.toEqual(gmm);
    let previous = -Infinity;
    for (let iteration = 0; iteration < 5; iteration++) {
      const step = refineGmm(gmm, frames);
      expect(step.logLikelihood).toBeGreaterThan(previous);
      ({ gmm, logLikelihood: previous } = step);
    }
    expect(train(frames, { gaussians: 6, iterations: 5, seed: 7 })).toEqual(gmm);
  });

  test.each([
    ['one frame', noiseMatrix(1, 20)],
    ['more Gaussians than frames', noiseMatrix(5, 20)],
    ['digital silence', zeroMatrix(100, 20)],
    ['one large value throughout', mapValues(zeroMatrix(100, 20), () => 123456.7)],
    ['a constant column', mapValues(noiseMatrix(100, 20), (value, i) => (i % 20 === 3 ? 5 : value))],
    ['identical columns', mapValues(zeroMatrix(100, 20), (_, i) => Math.sin(Math.floor(i / 20)))],
  ])('%s gives a model that prefers its own frames', (_, frames) => {
    for (const varianceFloor of [undefined, 0]) {
      const gmm = train(frames, { gaussians: 8, varianceFloor });
      const others = mapValues(frames, (value, i) => value + 3 * Math.cos(i));
      expect(mean(gmm.weights) * 8).toBeCloseTo(1, 5);
      expect(mean(frameLogLikelihoods(gmm, frames))).toBeGreaterThan(mean(frameLogLikelihoods(gmm, others)));
    }
  });

  test('MAP without frames keeps the prior, even at a relevance of zero', () => {
    const gmm = random(4, 3);
    expect(adaptMeans(gmm, zeroMatrix(0, 3), 0)).toEqual(gmm.means);
  });
});
