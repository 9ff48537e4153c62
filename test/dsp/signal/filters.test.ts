import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { biquadFilter, convolve } from '../../../lib/dsp/index.js';
import * as reference from '../../reference/signal/index.js';
import { maxError, seededNoise } from '../../support/numeric.js';

describe('convolve', () => {
  test('multiplies polynomials', () => {
    expect(maxError(convolve(Float32Array.of(1, 2, 3), Float32Array.of(4, 5)), [4, 13, 22, 15])).toBeLessThan(1e-5);
    expect(convolve(Float32Array.of(1, 2), new Float32Array(0))).toHaveLength(0);
  });

  test('agrees with the reference for any lengths, and any stretch of the result', () => {
    const size = fc.integer({ min: 1, max: 9000 });
    fc.assert(
      fc.property(size, size, fc.nat(9000), fc.nat(12000), (count, taps, skip, length) => {
        const samples = seededNoise(count, 1);
        const response = seededNoise(taps, 2, 1 / Math.sqrt(taps));
        const whole = reference.convolve(samples, response);
        expect(maxError(convolve(samples, response), whole)).toBeLessThan(5e-6);
        const stretch = Float32Array.from({ length }, (_, n) => whole[skip + n] ?? 0);
        expect(maxError(convolve(samples, response, { skip, length }), stretch)).toBeLessThan(5e-6);
      }),
    );
  });
});

describe('biquadFilter', () => {
  const withPoles = (radius: number, angle: number) => ({ a1: -2 * radius * Math.cos(angle), a2: radius ** 2 });

  test('a resonator rings as a damped sine', () => {
    const impulse = new Float32Array(200).fill(1, 0, 1);
    const ringing = biquadFilter(impulse, [{ b0: Math.sin(0.3), b1: 0, b2: 0, ...withPoles(0.99, 0.3) }]);
    const expected = impulse.map((_, n) => 0.99 ** n * Math.sin(0.3 * (n + 1)));
    expect(maxError(ringing, expected)).toBeLessThan(1e-6);
  });

  test('cascades agree with the reference', () => {
    const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
    const section = fc
      .tuple(between(-1, 1), between(-1, 1), between(0, 0.95), between(0, Math.PI))
      .map(([b1, b2, radius, angle]) => ({ b0: 1, b1, b2, ...withPoles(radius, angle) }));
    fc.assert(
      fc.property(fc.array(section, { maxLength: 3 }), fc.nat(500), (sections, length) => {
        const expected = reference.biquadFilter(seededNoise(length), sections);
        const tolerance = 1e-4 * reference.signalLevel(expected).peak;
        expect(maxError(biquadFilter(seededNoise(length), sections), expected)).toBeLessThanOrEqual(tolerance);
      }),
    );
  });

  test('a high-pass at 20 Hz of 48 kHz stays accurate', () => {
    const highPass = [{ b0: 1, b1: -2, b2: 1, ...withPoles(0.998, 0.002) }];
    const samples = seededNoise(48000, 1, 0.1).map((value) => value + 0.5);
    expect(maxError(biquadFilter(samples, highPass), reference.biquadFilter(samples, highPass))).toBeLessThan(5e-6);
  });

  test('an unstable section is refused', () => {
    const unstable = { b0: 1, b1: 0, b2: 0, ...withPoles(1.01, 1) };
    expect(() => biquadFilter(seededNoise(9), [unstable])).toThrow('a stable filter for sections[0]');
  });
});
