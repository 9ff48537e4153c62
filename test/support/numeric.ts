import { SPEECH_RATE, type Matrix, type Waveform } from '../../lib/runtime/arrays.js';
import { Random } from '../../lib/runtime/random.js';

/** Gaussian, from the plain TypeScript generator. */
export function seededNoise(length: number, seed = 1, deviation = 1) {
  const random = new Random(seed);
  return Float32Array.from({ length }, () => random.normal(0, deviation));
}

export const noiseMatrix = (rows: number, cols: number, seed = 1): Matrix => ({
  data: seededNoise(rows * cols, seed),
  rows,
  cols,
});

export function tone(frequency: number, seconds: number, sampleRate = SPEECH_RATE, amplitude = 0.5): Waveform {
  const length = Math.round(seconds * sampleRate);
  const step = (2 * Math.PI * frequency) / sampleRate;
  return { samples: Float32Array.from({ length }, (_, n) => amplitude * Math.sin(step * n)), sampleRate };
}

/** A synthetic word: gliding harmonics under a moving resonance in the middle half, over faint noise throughout. */
export function syntheticWord(seconds = 1, seed = 1, sampleRate = SPEECH_RATE): Waveform {
  const samples = seededNoise(Math.round(seconds * sampleRate), seed, 1e-3);
  const start = Math.floor(samples.length / 4);
  const basePitch = new Random(seed).uniform(100, 200);
  let phase = 0;
  for (let n = 0; n < 2 * start; n++) {
    const progress = n / (2 * start);
    const pitch = basePitch * (1.2 - 0.3 * progress);
    const resonance = 500 + 1500 * progress;
    const level = 0.1 * Math.sin(Math.PI * progress);
    phase += (2 * Math.PI * pitch) / sampleRate;
    for (let harmonic = 1; harmonic * pitch < 3800; harmonic++) {
      const gain = 1 / harmonic + 1 / (1 + ((harmonic * pitch - resonance) / 150) ** 2);
      samples[start + n] += level * gain * Math.sin(harmonic * phase);
    }
  }
  return { samples, sampleRate };
}

/** The largest absolute difference. NaN, which fails every comparison, if a value is NaN or the lengths differ. */
export function maxError(actual: ArrayLike<number>, expected: ArrayLike<number>) {
  let largest = actual.length === expected.length ? 0 : NaN;
  for (let i = 0; i < actual.length; i++) largest = Math.max(largest, Math.abs(actual[i] - expected[i]));
  return largest;
}

export function mean(values: ArrayLike<number>) {
  return Float64Array.from(values).reduce((sum, value) => sum + value, 0) / values.length;
}

export const rms = (values: ArrayLike<number>) => Math.sqrt(mean(Float64Array.from(values, (value) => value ** 2)));

export const column = ({ data, rows, cols }: Matrix, col: number) =>
  Float32Array.from({ length: rows }, (_, row) => data[row * cols + col]);
