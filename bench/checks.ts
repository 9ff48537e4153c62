import { frameEnergy } from 'voxproof/dsp';

export type Values = ArrayLike<number>;

/** A time counts only if the two answers' difference is within the tolerance. */
export interface Check {
  measure: string;
  tolerance: number;
  difference(ours: Values, theirs: Values): number;
}

/** NaN, which is within no tolerance, unless both have the same number of values, and some. */
function meanOver(ours: Values, theirs: Values, term: (a: number, b: number) => number): number {
  let sum = ours.length === theirs.length ? 0 : NaN;
  for (let i = 0; i < ours.length; i++) sum += term(ours[i], theirs[i]);
  return sum / ours.length;
}

export const relativeError = (tolerance: number): Check => ({
  measure: 'relative RMS error',
  tolerance,
  difference: (ours, theirs) =>
    Math.sqrt(meanOver(ours, theirs, (a, b) => (a - b) ** 2) / meanOver(ours, ours, (a) => a ** 2)),
});

export const meanError = (tolerance: number, unit: string): Check => ({
  measure: `mean error in ${unit}`,
  tolerance,
  difference: (ours, theirs) => meanOver(ours, theirs, (a, b) => Math.abs(a - b)),
});

export const shareOf = (what: string, tolerance: number, differ: (a: number, b: number) => boolean): Check => ({
  measure: `share of ${what}`,
  tolerance,
  difference: (ours, theirs) => meanOver(ours, theirs, (a, b) => Number(differ(a, b))),
});

/** For mel-cepstra with `cols` coefficients a frame. c0 is left out. */
export const distortion = (tolerance: number, cols: number): Check => ({
  measure: 'MCD in dB',
  tolerance,
  difference(ours, theirs) {
    let sum = ours.length === theirs.length ? 0 : NaN;
    for (let start = 0; start < ours.length; start += cols) {
      let squares = 0;
      for (let i = start + 1; i < start + cols; i++) squares += (ours[i] - theirs[i]) ** 2;
      sum += (10 / Math.LN10) * Math.sqrt(2 * squares);
    }
    return (sum * cols) / ours.length;
  },
});

/** For 16 kHz waveforms from vocoders that draw different noise. */
export function levelError(tolerance: number): Check {
  const levels = (samples: Values): Values =>
    frameEnergy({ samples: Float32Array.from(samples), sampleRate: 16000 }, { frameLengthMs: 50 });
  const check = meanError(tolerance, 'dB of 50 ms levels');
  return { ...check, difference: (ours, theirs) => check.difference(levels(ours), levels(theirs)) };
}
