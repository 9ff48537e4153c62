import type { Waveform } from '../../../lib/runtime/arrays.js';

export const PCM_SCALE = 32768;

export const frameShift = (sampleRate: number) => Math.round(sampleRate / 200);

export const frameCount = ({ samples, sampleRate }: Waveform) => Math.ceil(samples.length / frameShift(sampleRate));

export const hannWindow = (length: number) =>
  Float64Array.from({ length }, (_, n) => 0.5 - 0.5 * Math.cos((2 * Math.PI * (n + 0.5)) / length));

/** The phase lag of the all-pass delay. */
export const warp = (omega: number, alpha: number) =>
  omega + 2 * Math.atan2(alpha * Math.sin(omega), 1 - alpha * Math.cos(omega));

/** bins × count: cos(m × warped frequency). */
export function warpedCosines(fftSize: number, count: number, alpha: number) {
  const table = new Float64Array((fftSize / 2 + 1) * count);
  for (let bin = 0; bin <= fftSize / 2; bin++) {
    const warped = warp((2 * Math.PI * bin) / fftSize, alpha);
    for (let m = 0; m < count; m++) table[bin * count + m] = Math.cos(m * warped);
  }
  return table;
}

/** Fills `output` from `start` on, with zeros beyond the signal's ends. */
export function readExcerpt(samples: Float32Array, start: number, output: Float64Array) {
  const first = Math.max(start, 0);
  const end = Math.min(start + output.length, samples.length);
  output.fill(0);
  for (let n = first; n < end; n++) output[n - start] = samples[n];
}

/** As `readExcerpt`, under a window that may be shorter than `output`. */
export function readWindowed(samples: Float32Array, start: number, window: Float64Array, output: Float64Array) {
  readExcerpt(samples, start, output);
  for (let n = 0; n < window.length; n++) output[n] *= window[n];
  output.fill(0, window.length);
}

export function dot(a: Float64Array, aStart: number, b: Float64Array, bStart: number, length: number) {
  let sum = 0;
  for (let n = 0; n < length; n++) sum += a[aStart + n] * b[bStart + n];
  return sum;
}

/** Subtracts the mean of the first `measured` values from all of them. */
export function removeMean(values: Float64Array, measured: number) {
  let sum = 0;
  for (let n = 0; n < measured; n++) sum += values[n];
  for (let n = 0; n < values.length; n++) values[n] -= sum / measured;
}
