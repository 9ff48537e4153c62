import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  affineTransform,
  appendMlpgDeltas,
  conditionalFrames,
  convertFrames,
  joinRows,
  mlpg,
  prepareMapping,
  trainFullGmm,
} from '../../../lib/dsp/model/index.js';
import type { Matrix } from '../../../lib/runtime/arrays.js';
import * as reference from '../../reference/model/regression.js';
import { maxError, noiseMatrix, seededNoise } from '../../support/numeric.js';
import { mapValues, matrixOf, randomFullGmm, shapes } from './examples.js';

function sideBySide(source: Matrix, target: Matrix) {
  const everyRow = Int32Array.from({ length: source.rows }, (_, row) => row);
  return joinRows(source, everyRow, target, everyRow);
}

test('conversion matches the reference in both directions', () => {
  fc.assert(
    fc.property(shapes, fc.boolean(), ({ gaussians, size, rows, seed }, reverse) => {
      const joint = randomFullGmm(gaussians, 2 * size, seed);
      const frames = noiseMatrix(rows, size, seed);
      const [mapping, twin] = [prepareMapping(joint, { reverse }), reference.prepareMapping(joint, { reverse })];
      expect(maxError(convertFrames(mapping, frames).data, reference.convertFrames(twin, frames).data)).toBeLessThan(
        5e-4,
      );
      const [actual, expected] = [conditionalFrames(mapping, frames), reference.conditionalFrames(twin, frames)];
      expect(maxError(actual.means.data, expected.means.data)).toBeLessThan(5e-4);
      expect(maxError(actual.precisions.data, expected.precisions.data)).toBeLessThan(1e-4);
    }),
  );
});

test.each([0, 1000])('an exact linear relation, whose covariance is singular, is learnt at offset %d', (offset) => {
  const source = mapValues(noiseMatrix(600, 6), (value) => value + offset);
  const target = mapValues(source, (value) => 2 * value + 1);
  for (const varianceFloor of [0, 0.001]) {
    const joint = trainFullGmm(sideBySide(source, target), { gaussians: 3, varianceFloor });
    expect(maxError(convertFrames(prepareMapping(joint), source).data, target.data)).toBeLessThan(0.05);
    expect(maxError(convertFrames(prepareMapping(joint, { reverse: true }), target).data, source.data)).toBeLessThan(
      0.05,
    );
  }
});

test('shrinkage keeps a mapping from overfitting few frames', () => {
  const related = (frames: Matrix, seed: number) => {
    const noise = seededNoise(frames.data.length, seed, 0.5);
    return mapValues(frames, (value, i) => value + noise[i]);
  };
  const [source, unseen] = [noiseMatrix(200, 10, 1), noiseMatrix(200, 10, 2)];
  const error = (shrinkage: number) => {
    const joint = trainFullGmm(sideBySide(source, related(source, 3)), { gaussians: 16, shrinkage });
    return maxError(convertFrames(prepareMapping(joint), unseen).data, unseen.data);
  };
  expect(error(3000)).toBeLessThan(error(0) / 2);
});

test('deltas are central differences that repeat the end frames', () => {
  expect([...appendMlpgDeltas(matrixOf([[1], [3], [9]])).data]).toEqual([1, 1, 3, 4, 9, 3]);
});

test('MLPG matches the reference, and keeps a trajectory that agrees with its deltas', () => {
  fc.assert(
    fc.property(shapes, ({ size, rows, seed }) => {
      const means = noiseMatrix(rows, 2 * size, seed);
      const precisions = mapValues(noiseMatrix(rows, 2 * size, seed + 1), (value) => Math.exp(value));
      expect(maxError(mlpg({ means, precisions }).data, reference.mlpg({ means, precisions }).data)).toBeLessThan(1e-4);
      const trajectory = noiseMatrix(rows, size, seed);
      expect(maxError(mlpg({ means: appendMlpgDeltas(trajectory), precisions }).data, trajectory.data)).toBeLessThan(
        1e-5,
      );
    }),
  );
});

test('the affine transform matches the reference', () => {
  fc.assert(
    fc.property(shapes, fc.integer({ min: 1, max: 70 }), fc.boolean(), ({ size, rows, seed }, outputs, biased) => {
      const bias = biased ? seededNoise(outputs, seed + 2) : undefined;
      const args = [noiseMatrix(3 * rows, size, seed), noiseMatrix(size, outputs, seed + 1), bias] as const;
      expect(maxError(affineTransform(...args).data, reference.affineTransform(...args).data)).toBeLessThan(1e-4);
    }),
  );
});
