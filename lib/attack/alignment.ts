import { dtw, selectFrames, type ColumnRange } from '../dsp/index.js';
import type { Matrix, Waveform } from '../runtime/arrays.js';
import { invalidArgument, VoxproofError } from '../runtime/error.js';
import type { Alignment, VocoderFrames } from './attack.js';
import { consumingAll } from './conversion/intermediates.js';

/** The columns of a mel-cepstrum that give the spectrum's shape. c0 is its level. */
export const WITHOUT_C0 = { firstColumn: 1 };

// At 200 frames a second, two such recordings stay within DTW's 2²⁸ pairs of frames.
const MAX_ALIGNED_SECONDS = 80;

/** Refuses a recording before any work is spent on it. Errors call it `name`. */
export function checkAlignable({ samples, sampleRate }: Waveform, name: string): void {
  const seconds = samples.length / sampleRate;
  if (seconds <= MAX_ALIGNED_SECONDS) return;
  throw new VoxproofError(
    'LIMIT_EXCEEDED',
    `${name} lasts ${Math.ceil(seconds)} s, and voice conversion aligns at most ${MAX_ALIGNED_SECONDS} s. Cut it into sentences`,
  );
}

function speechFrameNumbers(speech: Uint8Array): number[] {
  const numbers: number[] = [];
  for (let t = 0; t < speech.length; t++) if (speech[t]) numbers.push(t);
  return numbers;
}

/** Dynamic time warping between the flagged frames of two sequences. */
export function alignSpeech(
  source: Matrix,
  sourceSpeech: Uint8Array,
  target: Matrix,
  targetSpeech: Uint8Array,
  columns?: ColumnRange,
): Alignment {
  const sourceNumbers = speechFrameNumbers(sourceSpeech);
  const targetNumbers = speechFrameNumbers(targetSpeech);
  if (sourceNumbers.length === 0 || targetNumbers.length === 0) {
    return { source: new Int32Array(), target: new Int32Array() };
  }
  const spoken = [selectFrames(source, sourceSpeech), selectFrames(target, targetSpeech)];
  const { first, second } = consumingAll(spoken, ([from, to]) => dtw(from, to, columns));
  return { source: first.map((i) => sourceNumbers[i]), target: second.map((i) => targetNumbers[i]) };
}

/**
 * Aligns two recordings by their spectral shape. Every speech frame is in at least one pair, and no other frame is in
 * any. If either recording has no speech, there are no pairs.
 */
export function alignFrames(source: VocoderFrames, target: VocoderFrames): Alignment {
  return alignSpeech(source.melCepstrum, source.speech, target.melCepstrum, target.speech, WITHOUT_C0);
}

export function reversed({ source, target }: Alignment): Alignment {
  return { source: target, target: source };
}

/** In dB and without c0: the mean over the aligned pairs. */
export function melCepstralDistortion(source: Matrix, target: Matrix, alignment: Alignment): number {
  const { cols } = source;
  if (target.cols !== cols) throw invalidArgument(`${cols} columns`, 'target', target.cols);
  if (alignment.source.length === 0)
    throw new VoxproofError('UNUSABLE_SPEECH', 'There is no aligned speech to measure');
  let distances = 0;
  for (let pair = 0; pair < alignment.source.length; pair++) {
    const sourceRow = alignment.source[pair] * cols;
    const targetRow = alignment.target[pair] * cols;
    let squares = 0;
    for (let d = 1; d < cols; d++) squares += (source.data[sourceRow + d] - target.data[targetRow + d]) ** 2;
    distances += Math.sqrt(squares);
  }
  if (Number.isNaN(distances))
    throw invalidArgument('pairs of finite frames within both matrices', 'alignment', alignment);
  return ((10 / Math.LN10) * Math.SQRT2 * distances) / alignment.source.length;
}
