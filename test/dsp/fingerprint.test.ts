import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forStoring, heardBefore, matchFingerprints, takeFingerprint } from '../../lib/defence/fingerprint.js';
import { addNoise, changeSpeed } from '../../lib/dsp/index.js';
import type { Waveform } from '../../lib/runtime/arrays.js';
import * as reference from '../reference/defence/fingerprint.js';
import { isFinite, resultOrRefusal, spoilt } from '../support/bad-input.js';
import { maxError, seededNoise, syntheticWord, tone } from '../support/numeric.js';

const RATE = 8000;
const { inspect } = heardBefore;
const countBits = (bytes: Uint8Array) => bytes.reduce((count, byte) => count + reference.SET_BITS[byte], 0);

const withNoise = ({ samples }: Waveform) => ({ samples: addNoise(samples, 1, 0.7), sampleRate: RATE });

const anyFingerprint = fc.uniqueArray(fc.nat(90), { maxLength: 48, size: 'max' }).chain((times) =>
  fc.record({
    times: fc.constant(Int32Array.from(times).sort()),
    signs: fc.uint8Array({ minLength: 64 * times.length, maxLength: 64 * times.length }),
    clear: fc.uint8Array({ minLength: 32 * times.length, maxLength: 32 * times.length }),
  }),
);

test.each([0.3, 1, 4.1])('%s s give the frames, signs and mask of the reference', (seconds) => {
  const word = syntheticWord(seconds, 2, RATE);
  const [actual, expected] = [inspect(word), reference.takeFingerprint(word.samples)];
  expect(actual.times).toEqual(expected.times);
  expect(countBits(expected.clear)).toBeGreaterThan(100);
  for (const bits of ['signs', 'clear'] as const) {
    expect(countBits(actual[bits].map((byte, i) => byte ^ expected[bits][i]))).toBeLessThanOrEqual(2);
  }
});

test.each([0, 1, 2, 3])('a tone that advances into quadrant %s has its signs', (quadrant) => {
  // 96 turns in 96 ms are 1 kHz, which is bin 102 of the fingerprint.
  const { times, signs } = takeFingerprint(withNoise(tone((96 + (quadrant + 0.5) / 4) / 0.096, 1, RATE)));
  const bit = (index: number) => (signs[64 * (times.length >> 1) + (index >> 3)] >> (index & 7)) & 1;
  expect([bit(102), bit(256 + 102)]).toEqual([Number(quadrant === 1 || quadrant === 2), Number(quadrant >= 2)]);
});

test('matches equal the reference, and a stored fingerprint has every bin clear', () => {
  fc.assert(
    fc.property(anyFingerprint, anyFingerprint, (a, b) => {
      const matches = matchFingerprints(a, [b, a]);
      expect(maxError(matches, reference.matchFingerprints(a, [b, a]))).toBeLessThan(1e-6);
      const allClear = { ...a, clear: a.clear.map(() => 255) };
      expect(matchFingerprints(forStoring(a), [b])).toEqual(matchFingerprints(allClear, [forStoring(b)]));
    }),
    { numRuns: 20 },
  );
});

test.each([0.92, 0.97, 1.004, 1.08, 1.14])('matches of a copy at %s times the speed equal the reference', (speed) => {
  const { samples } = syntheticWord(2.5, 2, RATE);
  const [copy, heard] = [changeSpeed(samples, speed), samples].map((samples) => inspect({ samples, sampleRate: RATE }));
  const matches = matchFingerprints(copy, [heard]);
  expect(maxError(matches, reference.matchFingerprints(copy, [heard]))).toBeLessThan(1e-6);
  expect(matches[0]).toBeGreaterThan(-heardBefore.threshold);
});

test('any finite samples give a fingerprint that can be matched', () => {
  const anyValues = fc.float32Array({ noNaN: true, noDefaultInfinity: true, minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(anyValues, fc.nat(6000), (values, length) => {
      const samples = Float32Array.from({ length }, (_, n) => values[Math.floor(n / 150) % values.length]);
      const fingerprint = inspect({ samples, sampleRate: RATE });
      expect(matchFingerprints(fingerprint, [fingerprint])[0]).toBeGreaterThanOrEqual(0);
    }),
  );
});

test('a spoilt call gives a finite result or a typed error', () => {
  const audio = { samples: seededNoise(3000), sampleRate: RATE };
  const fingerprint = inspect(audio);
  const calls = [
    [takeFingerprint, [audio]],
    [matchFingerprints, [fingerprint, [fingerprint]]],
  ] as const;
  for (const [routine, args] of calls) {
    for (const odd of spoilt(args)) {
      if (Array.isArray(odd))
        expect(isFinite(resultOrRefusal(() => Reflect.apply(routine, null, odd)) ?? 0)).toBe(true);
    }
  }
});

test.each([[[2, 1]], [[1, 1]], [[-1]], [[0, 2 ** 31 - 1]], [[...Array(49).keys()]]])(
  'times %j are refused',
  (times) => {
    const damaged = { times: Int32Array.from(times), signs: new Uint8Array(64 * times.length) };
    expect(() => matchFingerprints(damaged, [])).toThrow(/^Expected .* for attempt\.times/);
  },
);

test('a recording past the limit is refused', () => {
  expect(() => takeFingerprint({ samples: new Float32Array(2 ** 24 + 1), sampleRate: RATE })).toThrow(
    expect.objectContaining({ code: 'LIMIT_EXCEEDED' }),
  );
});
