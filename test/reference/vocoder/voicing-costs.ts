import type { Waveform } from '../../../lib/runtime/arrays.js';
import { dot, frameCount, frameShift, hannWindow, readExcerpt, removeMean } from './frames.js';

const GAP_FRAMES = 4;

/** Levinson and Durbin's recursion. Returns the prediction error. */
function fitPredictor(correlation: Float64Array, predictor: Float64Array) {
  let error = (predictor[0] = 1);
  for (let order = 1; order < predictor.length; order++) {
    let sum = 0;
    for (let i = 0; i < order; i++) sum += predictor[i] * correlation[order - i];
    const reflection = (predictor[order] = -sum / error);
    for (let low = 1, high = order - 1; low <= high; low++, high--) {
      const updated = predictor[low] + reflection * predictor[high];
      predictor[high] += reflection * predictor[low];
      predictor[low] = updated;
    }
    error *= 1 - reflection ** 2;
  }
  return error;
}

/** RAPT's cost of starting and of ending voicing at each frame. */
export function voicingCosts(audio: Waveform, noisePower: number) {
  const shift = frameShift(audio.sampleRate);
  const window = hannWindow(6 * shift);
  const { length } = window;
  const size = 3 + Math.floor(audio.sampleRate / 1000);
  const noiseEnergy = noisePower * dot(window, 0, window, 0, length);
  const recent = Array.from({ length: GAP_FRAMES + 1 }, () => ({
    correlation: new Float64Array(size).fill(1, 0, 1),
    error: 1,
    energy: noiseEnergy,
  }));
  const samples = new Float64Array(length + 1);
  const predictor = new Float64Array(size);
  const onset = new Float64Array(frameCount(audio));
  const offset = new Float64Array(onset.length);

  for (let t = 0; t < onset.length; t++) {
    const later = recent[t % recent.length];
    const earlier = recent[(t + 1) % recent.length];
    readExcerpt(audio.samples, (t + 1) * shift - length / 2, samples);
    removeMean(samples, length);
    samples[length] = 0;
    later.energy = noiseEnergy;
    for (let n = 0; n < length; n++) {
      later.energy += (samples[n] * window[n]) ** 2;
      samples[n] = (samples[n + 1] - 0.4 * samples[n]) * window[n];
    }
    const scale = 0.96935 / (dot(samples, 0, samples, 0, length) + 1.16 * noiseEnergy);
    for (let lag = 1; lag < size; lag++) later.correlation[lag] = scale * dot(samples, 0, samples, lag, length - lag);
    later.correlation[1] -= scale * 0.4 * noiseEnergy;
    later.error = fitPredictor(later.correlation, predictor);

    let error = 0;
    for (let lag = 0; lag < size; lag++) {
      error += (lag ? 2 : 1) * earlier.correlation[lag] * dot(predictor, 0, predictor, lag, size - lag);
    }
    const either = 0.005 + 0.1 / (error / earlier.error - 0.8);
    const levelRatio = Math.sqrt(later.energy / earlier.energy);
    onset[t] = either + 0.5 / levelRatio;
    offset[t] = either + 0.5 * levelRatio;
  }
  return { onset, offset };
}
