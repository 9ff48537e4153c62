import { signalLevel } from '../../dsp/index.js';
import type { Waveform } from '../../runtime/arrays.js';
import { VoxproofError } from '../../runtime/error.js';
import { release } from '../../runtime/memory.js';
import { cepstraOf, SOUND_CEPSTRA } from './cepstra.js';
import { BAND_COUNTS, FRAME_SECONDS, viewFrames, type Features, type Speech } from './front-end.js';

const MAX_RECORDING_SECONDS = 60;
const MAX_SPEECH_SECONDS = 10;
const MIN_SPEECH_SECONDS = 0.15;

const MESSAGES = {
  'non-finite': 'some samples are not finite numbers, or are far beyond full scale',
  silence: 'the recording is silent',
  noise: 'the recording holds noise or a steady sound, and no voiced speech',
  tone: 'the recording holds tones, and no speech',
  'too-short': `the recording holds under ${MIN_SPEECH_SECONDS} s of speech`,
  'too-long': `the recording is over ${MAX_RECORDING_SECONDS} s long, or holds over ${MAX_SPEECH_SECONDS} s of speech`,
  clipped: 'the recording is badly clipped',
};

export type AudioProblem = keyof typeof MESSAGES;

export interface Unusable {
  problem: AudioProblem;
  /** A clause, to follow the recording's name and a colon. */
  message: string;
}

export const unusable = (problem: AudioProblem): Unusable => ({ problem, message: MESSAGES[problem] });

export const isUnusable = (result: Features | Unusable): result is Unusable => 'problem' in result;

// Three steps of 16-bit audio, and a million times full scale.
const MIN_PEAK = 1e-4;
const MAX_PEAK = 1e6;
const MAX_CLIPPED_SHARE = 0.25;
const MIN_ARTICULATION = 2;
const MIN_PERIODICITY = 0.45;
const MIN_VOICED_FRAMES = 3;
const SPREAD_DB = 40;
const MIN_SPREAD = 0.45;

function peakOf(samples: Float32Array): number {
  try {
    return signalLevel(samples).peak;
  } catch (error) {
    if (error instanceof VoxproofError && samples.some((sample) => !Number.isFinite(sample))) return Infinity;
    throw error;
  }
}

/** What is wrong with the samples, before any analysis. */
export function signalProblem({ samples, sampleRate }: Waveform): AudioProblem | undefined {
  if (samples.length > MAX_RECORDING_SECONDS * sampleRate) return 'too-long';
  const peak = samples.length > 0 ? peakOf(samples) : 0;
  if (peak > MAX_PEAK) return 'non-finite';
  if (peak < MIN_PEAK) return 'silence';
  return samples.length < MIN_SPEECH_SECONDS * sampleRate ? 'too-short' : undefined;
}

/** Seconds spent within 3% of the peak, from a sample of the samples. */
function secondsAtPeak({ samples, sampleRate }: Waveform): number {
  const stride = 7;
  const limit = 0.97 * peakOf(samples);
  let count = 0;
  for (let i = 0; i < samples.length; i += stride) if (Math.abs(samples[i]) >= limit) count++;
  return (count * stride) / sampleRate;
}

/** The share of bands within SPREAD_DB of their frame's strongest. Tones fill few. */
function spread(features: Speech): number {
  const frames = viewFrames(features, 'mel');
  const { data, cols } = features.bands.mel;
  const range = (SPREAD_DB / 10) * Math.LN10;
  let filled = 0;
  for (const frame of frames) {
    const [start, end] = [frame * cols, frame * cols + BAND_COUNTS.mel.narrow];
    let peak = -Infinity;
    for (let i = start; i < end; i++) if (data[i] > peak) peak = data[i];
    for (let i = start; i < end; i++) filled += Number(data[i] > peak - range);
  }
  return filled / (frames.length * BAND_COUNTS.mel.narrow);
}

/** How far the median frame's spectral shape is from the mean one. A buzz or a noise keeps its shape. */
function articulation(features: Speech): number {
  const { cepstra, sounds } = cepstraOf(features, 'narrow');
  const squares = new Float32Array(sounds.rows);
  for (let row = 0; row < sounds.rows; row++) {
    for (let order = 1; order < SOUND_CEPSTRA; order++) squares[row] += sounds.data[row * sounds.cols + order] ** 2;
  }
  release(cepstra, sounds);
  return squares.sort()[squares.length >> 1];
}

export function isVoiced(periodicities: Float32Array): boolean {
  return periodicities.filter((periodicity) => periodicity >= MIN_PERIODICITY).length >= MIN_VOICED_FRAMES;
}

/** What is wrong with the frames that were taken for speech. */
export function speechProblem(audio: Waveform, features: Speech): AudioProblem | undefined {
  const seconds = features.speech.length * FRAME_SECONDS;
  if (seconds === 0) return 'noise';
  if (seconds < MIN_SPEECH_SECONDS) return 'too-short';
  if (seconds > MAX_SPEECH_SECONDS) return 'too-long';
  if (spread(features) < MIN_SPREAD) return 'tone';
  if (articulation(features) < MIN_ARTICULATION) return 'noise';
  return secondsAtPeak(audio) > MAX_CLIPPED_SHARE * seconds ? 'clipped' : undefined;
}
