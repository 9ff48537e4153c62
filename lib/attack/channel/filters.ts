import type { Biquad } from '../../dsp/index.js';
import { SPEECH_RATE } from '../../runtime/arrays.js';

/** The coefficients of s², s and 1, with s in units of the corner frequency. */
type Quadratic = [number, number, number];

/** The bilinear transform of an analogue filter, exact at `cornerHz`. */
function digitise(numerator: Quadratic, denominator: Quadratic, cornerHz: number): Biquad {
  const k = 1 / Math.tan((Math.PI * cornerHz) / SPEECH_RATE);
  const inDelays = ([a, b, c]: Quadratic): Quadratic => [
    a * k * k + b * k + c,
    2 * (c - a * k * k),
    a * k * k - b * k + c,
  ];
  const [b0, b1, b2] = inDelays(numerator);
  const [a0, a1, a2] = inDelays(denominator);
  return { b0: b0 / a0, b1: b1 / a0, b2: b2 / a0, a1: a1 / a0, a2: a2 / a0 };
}

export function lowPass(cornerHz: number, q = Math.SQRT1_2): Biquad {
  return digitise([0, 0, 1], [1, 1 / q, 1], cornerHz);
}

export function highPass(cornerHz: number, q = Math.SQRT1_2): Biquad {
  return digitise([1, 0, 0], [1, 1 / q, 1], cornerHz);
}

/** A peak, or a dip if `gainDb` is negative. */
export function resonance(centreHz: number, q: number, gainDb: number): Biquad {
  const rootGain = 10 ** (gainDb / 40);
  return digitise([1, rootGain / q, 1], [1, 1 / (rootGain * q), 1], centreHz);
}

/** Leaves high frequencies alone and raises those under `cornerHz` by `gainDb`. */
export function lowShelf(cornerHz: number, gainDb: number): Biquad {
  const rootGain = 10 ** (gainDb / 40);
  return digitise([1, 2 * rootGain, rootGain ** 2], [1, 2, 1], cornerHz);
}
