import { loadSpeech } from '../../../lib/audio/index.js';
import type { VocoderFrames } from '../../../lib/dsp/vocoder/index.js';
import { zeroMatrix, type Matrix } from '../../../lib/runtime/arrays.js';
import { testData } from '../../support/data.js';
import { rms } from '../../support/numeric.js';

/** Two women and two men, from two corpora. */
export const SPEECH_FILES = [
  'sentences/SF1/200001.flac',
  'sentences/TM3/200001.flac',
  'english/fash/cen7-fash-b.flac',
  'english/mrab/an74-mrab-b.flac',
];

export const realSpeech = (file: string) => loadSpeech({ path: testData(file) });

/** Each frame's mel-cepstral distortion in dB, without c0. */
export const distortions = (a: Matrix, b: Matrix) =>
  Array.from({ length: Math.max(a.rows, b.rows) }, (_, row) => {
    let sum = 0;
    for (let i = row * a.cols + 1; i < (row + 1) * a.cols; i++) sum += (a.data[i] - b.data[i]) ** 2;
    return (10 / Math.LN10) * Math.sqrt(2 * sum);
  });

export const decibels = (amplitudeRatio: number) => 20 * Math.log10(amplitudeRatio);

/** In dB, over the length of `expected`. */
export const signalToError = (actual: Float32Array, expected: Float32Array) =>
  decibels(rms(expected) / rms(expected.map((value, n) => value - actual[n])));

/** The same coefficients, padded to order 30, in each frame. */
export function steadyCepstra(rows: number, coefficients: number[]) {
  const matrix = zeroMatrix(rows, 31);
  for (let row = 0; row < rows; row++) matrix.data.set(coefficients, row * matrix.cols);
  return matrix;
}

/** At 16 kHz, with a flat envelope that passes the excitation at unit power. */
export const flatFrames = (f0: Float32Array, maxVoicedFrequency = 8000): Required<VocoderFrames> => ({
  melCepstrum: steadyCepstra(f0.length, [Math.log(32768)]),
  f0,
  maxVoicedFrequency: new Float32Array(f0.length).fill(maxVoicedFrequency),
  sampleCount: 80 * f0.length,
});

/** The amplitude of one frequency, in turns a sample, summed over all samples. */
export function amplitudeAt(samples: Float32Array, frequency: number) {
  const sum = (wave: (angle: number) => number) =>
    samples.reduce((total, sample, n) => total + sample * wave(2 * Math.PI * frequency * n), 0);
  return Math.hypot(sum(Math.cos), sum(Math.sin));
}
