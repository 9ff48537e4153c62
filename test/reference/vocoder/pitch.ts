import type { Waveform } from '../../../lib/runtime/arrays.js';
import { frameCount, PCM_SCALE } from './frames.js';
import { periodSearch } from './period-search.js';
import { voicingCosts } from './voicing-costs.js';

function noisePowerFor(samples: Float32Array) {
  let peak = 0;
  for (let n = 0; n < samples.length; n++) peak = Math.max(peak, Math.abs(samples[n]));
  return Math.min(Math.max(peak / 100, 1e-7), 50 / PCM_SCALE) ** 2;
}

/** RAPT. In each frame, state 0 is the unvoiced one. */
export function pitch(audio: Waveform, { minF0 = 60, maxF0 = 400 } = {}) {
  const frames = frameCount(audio);
  const noisePower = noisePowerFor(audio.samples);
  const { onset, offset } = voicingCosts(audio, noisePower);
  const { find, lags, heights } = periodSearch(audio, minF0, maxF0, noisePower);
  const width = lags.length + 1;
  const [stateLags, logLags, costs] = [0, 0, 0].map(() => new Float64Array((frames + 1) * width));
  const origins = new Int32Array(costs.length);

  let states = 1;
  for (let t = 0; t < frames; t++) {
    const [last, row, peaks] = [t * width, (t + 1) * width, find(t)];
    for (let i = 0; i < peaks; i++) {
      stateLags[row + i + 1] = lags[i];
      logLags[row + i + 1] = Math.log(lags[i]);
      costs[row + i + 1] = 1 - heights[i] * (1 - (0.3 * lags[i] * minF0) / audio.sampleRate);
      costs[row] = Math.max(costs[row], heights[i]);
    }
    for (let to = row; to <= row + peaks; to++) {
      let cheapest = Infinity;
      for (let from = last; from < last + states; from++) {
        let step;
        if (to === row) step = from === last ? 0 : offset[t];
        else if (from === last) step = onset[t];
        else {
          const jump = Math.abs(logLags[to] - logLags[from]);
          step = 4 * Math.min(jump, 0.35 + Math.abs(jump - Math.LN2));
        }
        if (costs[from] + step < cheapest) {
          cheapest = costs[from] + step;
          origins[to] = from;
        }
      }
      costs[to] += cheapest;
    }
    states = peaks + 1;
  }

  let state = frames * width;
  for (let i = state; i < frames * width + states; i++) if (costs[i] < costs[state]) state = i;
  const f0 = new Float32Array(frames);
  for (let t = frames - 1; t >= 0; t--, state = origins[state]) {
    f0[t] = stateLags[state] && audio.sampleRate / stateLags[state];
  }
  return f0;
}
