import type { Waveform } from '../../../lib/runtime/arrays.js';
import { dot, frameShift, hannWindow, readExcerpt, removeMean } from './frames.js';

/** nccf[i] is the normalised cross-correlation at lag `firstLag + i`. Returns the index of the highest. */
function correlate(signal: Float64Array, window: number, firstLag: number, noiseEnergy: number, nccf: Float64Array) {
  const referenceEnergy = noiseEnergy + dot(signal, 0, signal, 0, window);
  let energy = noiseEnergy + dot(signal, firstLag, signal, firstLag, window);
  let top = 0;
  for (let i = 0, lag = firstLag; i < nccf.length; i++, lag++) {
    nccf[i] = dot(signal, 0, signal, lag, window) / Math.sqrt(referenceEnergy * energy);
    energy += signal[lag + window] ** 2 - signal[lag] ** 2;
    if (nccf[i] > nccf[top]) top = i;
  }
  return top;
}

/** How far from i the top of the parabola through it and its neighbours lies. */
function vertexOffset(values: Float64Array, i: number) {
  if (i === 0 || i === values.length - 1) return 0;
  const bend = 2 * values[i] - values[i - 1] - values[i + 1];
  return bend > 1e-6 ? (0.5 * (values[i + 1] - values[i - 1])) / bend : 0;
}

/** RAPT's two passes, with no cap on the number of peaks. `find` fills `lags` and `heights` and returns their count. */
export function periodSearch({ samples, sampleRate }: Waveform, minF0: number, maxF0: number, noisePower: number) {
  const shift = frameShift(sampleRate);
  const window = Math.round(0.0075 * sampleRate);
  const [shortest, longest] = [sampleRate / maxF0, sampleRate / minF0];
  const decimation = Math.max(1, Math.floor(sampleRate / Math.max(2000, 4 * maxF0)));
  const coarseWindow = 1 + Math.floor(window / decimation);
  const firstCoarseLag = Math.floor(shortest / decimation) - 1;
  const coarse = new Float64Array(Math.floor(longest / decimation) + 3 - firstCoarseLag);
  const fine = new Float64Array(7 * Math.ceil(decimation / 8));
  const half = shift >> 1;
  const lowPass = hannWindow(2 * half + 1).map((weight, i) =>
    i === half
      ? weight / decimation
      : (weight * Math.sin((Math.PI * (i - half)) / decimation)) / (Math.PI * (i - half)),
  );
  const decimated = new Float64Array(coarseWindow + firstCoarseLag + coarse.length);
  const frame = new Float64Array(window + Math.ceil(longest) + fine.length + 1);
  const [lags, heights] = [coarse.length, coarse.length].map((length) => new Float64Array(length));

  // Frames share decimated samples where the shift is a multiple of the decimation.
  const padded = new Float64Array(samples.length + decimated.length * decimation + lowPass.length);
  readExcerpt(samples, -shift - half, padded);
  const filtered = new Float64Array(padded.length).fill(NaN);

  const clamp = (lag: number) => Math.min(Math.max(lag, shortest), longest);
  function find(t: number) {
    for (let i = 0, n = t * shift; i < decimated.length; i++, n += decimation) {
      if (Number.isNaN(filtered[n])) filtered[n] = dot(lowPass, 0, padded, n, lowPass.length);
      decimated[i] = filtered[n];
    }
    removeMean(decimated, coarseWindow);
    const best = correlate(decimated, coarseWindow, firstCoarseLag, (noisePower * coarseWindow) / decimation, coarse);
    readExcerpt(samples, (t - 1) * shift, frame);
    removeMean(frame, window);

    let found = 0;
    let highest = 0;
    for (let i = 1; i + 1 < coarse.length; i++) {
      if (!(coarse[i] > 0.3 * Math.max(coarse[best], 0) && coarse[i] > coarse[i - 1] && coarse[i] >= coarse[i + 1]))
        continue;
      const centre = Math.round(clamp((firstCoarseLag + i + vertexOffset(coarse, i)) * decimation));
      const firstLag = Math.max(1, centre - (fine.length >> 1));
      const top = correlate(frame, window, firstLag, noisePower * window, fine);
      lags[found] = clamp(firstLag + top + vertexOffset(fine, top));
      heights[found++] = fine[top];
      highest = Math.max(highest, fine[top]);
    }
    let kept = 0;
    for (let i = 0; i < found; i++) {
      lags[kept] = lags[i];
      heights[kept] = heights[i];
      if (heights[i] > 0.3 * highest) kept++;
    }
    return kept;
  }
  return { find, lags, heights };
}
