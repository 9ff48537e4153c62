import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as model from '../../../lib/dsp/model/index.js';
import { zeroMatrix } from '../../../lib/runtime/arrays.js';
import { isFinite, resultOrRefusal, spoilt } from '../../support/bad-input.js';
import { noiseMatrix } from '../../support/numeric.js';
import { mapValues, perturbed, randomFullGmm, randomGmm } from './examples.js';

type Name = keyof typeof model;

const frames = noiseMatrix(7, 4);
const ubm = randomGmm(3, 4);
const joint = randomFullGmm(3, 8);
const mapping = model.prepareMapping(joint);
const hmm = [perturbed(ubm.means, 1), perturbed(ubm.means, 2)];
const training = { gaussians: 2, iterations: 1, seed: 1, varianceFloor: 0.01, shrinkage: 3 };
const columns = { firstColumn: 1, endColumn: 3 };
const indices = Int32Array.of(6, 0);

const validCalls: Record<Name, unknown[]> = {
  frameLogLikelihoods: [ubm, frames],
  trainGmm: [frames, training],
  trainFullGmm: [frames, training],
  refineGmm: [joint, noiseMatrix(7, 8), training],
  gmmStatistics: [ubm, frames],
  mapMeans: [ubm.means, model.gmmStatistics(ubm, frames), 4],
  adaptMeans: [ubm, frames, 4],
  scoreMeans: [ubm, hmm, frames, { topGaussians: 2 }],
  scoreHmms: [ubm, [hmm], frames, {}],
  alignHmm: [ubm, hmm, frames, { topGaussians: 1 }],
  dtw: [frames, noiseMatrix(3, 4), columns],
  nearestFrames: [frames, noiseMatrix(3, 4), columns],
  gatherRows: [frames, indices],
  joinRows: [frames, indices, frames, indices],
  selectColumns: [frames, columns],
  replaceColumns: [frames, noiseMatrix(7, 2), columns],
  weightedSum: [[frames, frames], Float32Array.of(1, -2)],
  prepareMapping: [joint, { reverse: true }],
  convertFrames: [mapping, frames],
  conditionalFrames: [mapping, frames],
  appendMlpgDeltas: [frames],
  mlpg: [model.conditionalFrames(mapping, frames)],
  affineTransform: [frames, noiseMatrix(4, 2), Float32Array.of(1, 2)],
};

const call = (name: string, args: unknown[]) => Reflect.apply(model[name as Name], undefined, args);

function expectFiniteOrRefused(name: string, args: unknown[]) {
  const result = resultOrRefusal(() => call(name, args));
  // Gathers only copy, so NaN passes through them.
  if (result !== undefined && !name.endsWith('Rows')) expect(isFinite(result)).toBe(true);
}

/** A deep copy with each Float32Array replaced. */
function withArrays(value: unknown, replace: (array: Float32Array) => Float32Array): unknown {
  if (value instanceof Float32Array) return replace(value);
  if (Array.isArray(value)) return value.map((item) => withArrays(item, replace));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, withArrays(field, replace)]));
}

describe.each(Object.entries(validCalls))('%s', (name, args) => {
  test('gives a finite result or a typed error, whichever part of a call is spoilt', () => {
    expect(isFinite(call(name, args))).toBe(true);
    for (const spoiltArgs of spoilt(args)) if (Array.isArray(spoiltArgs)) expectFiniteOrRefused(name, spoiltArgs);
  });

  test('does so on values of any magnitude', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -40, max: 37 }), { minLength: 1, maxLength: 7 }), (exponents) => {
        let next = 0;
        const scale = (array: Float32Array) => array.map((value) => value * 10 ** exponents[next++ % exponents.length]);
        expectFiniteOrRefused(name, withArrays(args, scale) as unknown[]);
      }),
    );
  });
});

test.each([
  ['4 columns for frames but received 5', () => model.frameLogLikelihoods(ubm, noiseMatrix(2, 5))],
  ['at least one row for frames', () => model.scoreMeans(ubm, hmm, zeroMatrix(0, 4))],
  ['3 rows for models[1] but received 7', () => model.scoreMeans(ubm, [ubm.means, frames], frames)],
  ['finite values for models[0]', () => model.scoreMeans(ubm, [mapValues(ubm.means, () => NaN)], frames)],
  ['at least one state for hmm', () => model.alignHmm(ubm, [], frames)],
  ['positive values for gmm.variances', () => model.gmmStatistics({ ...ubm, variances: zeroMatrix(3, 4) }, frames)],
  ['positive diagonals', () => model.prepareMapping({ ...joint, covariances: zeroMatrix(3, 64) })],
  ['an even number of columns', () => model.prepareMapping(randomFullGmm(2, 3))],
  ['below 7 for indices but received 7', () => model.gatherRows(frames, Int32Array.of(7))],
])('an error names its cause: %s', (message, act) => {
  expect(act).toThrow(message);
});

test.each([
  ['pairs of frames in DTW', () => model.dtw(zeroMatrix(16385, 1), zeroMatrix(16384, 1))],
  ['frames a side in DTW', () => model.dtw(zeroMatrix(1, 1), zeroMatrix(2 ** 18 + 1, 1))],
  ['Gaussians', () => model.trainGmm(frames, { gaussians: 16385 })],
  ['dimensions', () => model.trainFullGmm(zeroMatrix(1, 513), { gaussians: 1 })],
  ['covariance values', () => model.trainFullGmm(zeroMatrix(1, 512), { gaussians: 65 })],
  ['states', () => model.alignHmm(ubm, Array(1025).fill(ubm.means), frames)],
  ['frames in a conversion', () => model.convertFrames(mapping, zeroMatrix(2 ** 20 + 1, 4))],
])('too many %s are refused', (unit, act) => {
  expect(act).toThrow(expect.objectContaining({ code: 'LIMIT_EXCEEDED', message: expect.stringContaining(unit) }));
});

test('frames that are detached while the models are read are refused', () => {
  const doomed = noiseMatrix(7, 4);
  const detaching = {
    ...ubm.means,
    get rows() {
      structuredClone(doomed.data.buffer, { transfer: [doomed.data.buffer] });
      return ubm.means.rows;
    },
  };
  expect(() => model.scoreMeans(ubm, [detaching], doomed)).toThrow('detached');
});
