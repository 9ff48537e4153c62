import { RealFft } from '../signal/fft.js';

const [SHORTEST, LONGEST] = [16, 128];
const WINDOW = 3 * LONGEST;
const SIZE = WINDOW + LONGEST;
const BINS = SIZE / 2 + 1;
const FIRST_BIN = 4;
const MEMORY = 0.92;
const OCTAVE_COST = 0.08;
const TINY = 1e-30;

const window = Float64Array.from({ length: WINDOW }, (_, n) => Math.sin((Math.PI * (n + 0.5)) / WINDOW) ** 2);
const overlaps = Float64Array.from({ length: LONGEST + 1 }, (_, lag) =>
  window.reduce((sum, weight, n) => sum + weight * (window[n + lag] ?? 0), 0),
);

function flatten(spectrum: Float64Array, envelope: Float64Array) {
  for (let bin = 0, smooth = 0; bin < BINS; bin++) {
    spectrum[2 * bin] = bin < FIRST_BIN ? 0 : spectrum[2 * bin] ** 2 + spectrum[2 * bin + 1] ** 2;
    spectrum[2 * bin + 1] = 0;
    envelope[bin] = smooth = MEMORY * smooth + spectrum[2 * bin];
  }
  for (let bin = BINS - 1, smooth = 0; bin >= 0; bin--) {
    smooth = MEMORY * smooth + spectrum[2 * bin];
    spectrum[2 * bin] /= Math.sqrt(envelope[bin] + smooth + TINY);
  }
}

export function findPeriods(samples: Float32Array, centres: Int32Array) {
  const periods = new Float32Array(centres.length).fill(SHORTEST);
  const periodicities = new Float32Array(centres.length);
  const fft = new RealFft(SIZE);
  const [frame, spectrum, envelope] = [SIZE, SIZE + 2, BINS].map((length) => new Float64Array(length));
  const correlation = (lag: number) => ((frame[lag] / (frame[0] + TINY)) * overlaps[0]) / overlaps[lag];
  for (let place = 0; place < centres.length; place++) {
    let mean = 0;
    for (let n = 0, at = centres[place] - WINDOW / 2; n < WINDOW; n++, at++) {
      frame[n] = at >= 0 && at < samples.length ? samples[at] : 0;
      mean += frame[n] / WINDOW;
    }
    for (let n = 0; n < SIZE; n++) frame[n] = n < WINDOW ? (frame[n] - mean) * window[n] : 0;
    fft.forward(frame, spectrum);
    flatten(spectrum, envelope);
    fft.inverse(spectrum, frame);

    for (let lag = SHORTEST + 1, best = -1; lag < LONGEST; lag++) {
      const before = correlation(lag - 1);
      const here = correlation(lag);
      const after = correlation(lag + 1);
      if (here <= before || here < after) continue;
      const offset = (after - before) / (2 * (2 * here - before - after));
      const height = Math.min(1, here + ((after - before) * offset) / 4);
      const merit = height - OCTAVE_COST * Math.log2(lag);
      if (merit <= best) continue;
      best = merit;
      periods[place] = lag + offset;
      periodicities[place] = height;
    }
  }
  return { periods, periodicities };
}
