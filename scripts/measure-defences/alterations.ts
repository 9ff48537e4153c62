import { execFileSync } from 'node:child_process';
import {
  addBackgroundNoise,
  applyResponse,
  drawChannel,
  generateMicrophone,
  playThrough,
  type ImpulseResponses,
} from '../../lib/attack/index.js';
import { changeSpeed, resample, signalLevel } from '../../lib/dsp/index.js';
import { SPEECH_RATE, type Waveform } from '../../lib/runtime/arrays.js';
import { Random } from '../../lib/runtime/random.js';

/** Changes a list of 16 kHz recordings. */
export type Alteration = (recordings: Float32Array[]) => Float32Array[];

/** How far background noise lies under a recording. */
const NOISE_DB = 25;

export const waveform = (samples: Float32Array): Waveform => ({ samples, sampleRate: SPEECH_RATE });

export const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

export const shareOf = <Item>(items: Item[], holds: (item: Item) => boolean): number =>
  items.filter(holds).length / items.length;

export function joined(parts: Float32Array[]): Float32Array {
  const bytes = Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)));
  return new Float32Array(new Uint8Array(bytes).buffer);
}

/** From the first to the last 10 ms within `rangeDb` of the loudest. */
export function trimmed(samples: Float32Array, rangeDb: number): Float32Array {
  const step = SPEECH_RATE / 100;
  const energies = Array.from({ length: Math.floor(samples.length / step) }, (_, frame) =>
    samples.subarray(frame * step, (frame + 1) * step).reduce((sum, sample) => sum + sample * sample, 0),
  );
  const least = Math.max(...energies) * 10 ** (-rangeDb / 10);
  const isLoud = (energy: number): boolean => energy >= least;
  return samples.subarray(step * energies.findIndex(isLoud), step * (energies.findLastIndex(isLoud) + 1));
}

/** A rectifier's buzz at 100 Hz, 14 dB under the recording. */
export function withHum(samples: Float32Array, seed: number): Float32Array {
  const period = new Float32Array(SPEECH_RATE / 100);
  for (let harmonic = 1; harmonic <= 20; harmonic++) {
    for (let n = 0; n < period.length; n++) {
      period[n] += Math.sin((2 * Math.PI * harmonic * n) / period.length + harmonic ** 2) / Math.sqrt(harmonic);
    }
  }
  const gain = (0.2 * signalLevel(samples).rms) / signalLevel(period).rms;
  return samples.map((sample, n) => sample + gain * period[(n + 37 * seed) % period.length]);
}

export const each =
  (alter: (samples: Float32Array, seed: number) => Float32Array): Alteration =>
  (recordings) =>
    recordings.map(alter);

/** Faster and slower in turn, by a random share between the two, in per cent. */
export const offSpeed = (least: number, most: number): Alteration =>
  each((samples, seed) => changeSpeed(samples, 1 + ((-1) ** seed * new Random(seed).uniform(least, most)) / 100));

/** The speed swings to either side by `depth` per cent, twice a second. */
export const wavering = (depth: number): Alteration =>
  each((samples, seed) => {
    const [fineness, rate] = [8, (2 * 2 * Math.PI) / SPEECH_RATE];
    const fine = changeSpeed(samples, 1 / fineness);
    return samples.map(
      (_, n) => fine[Math.round(fineness * (n + (depth / 100 / rate) * Math.sin(rate * n + seed)))] ?? 0,
    );
  });

/** All recordings go through the codec as one stream, and are cut apart again. */
const codec =
  (format: string, ...settings: string[]): Alteration =>
  (recordings) => {
    const raw = ['-f', 'f32le', '-ar', `${SPEECH_RATE}`, '-ac', '1'];
    const ffmpeg = (input: NodeJS.ArrayBufferView, ...args: string[]): Buffer =>
      execFileSync('ffmpeg', ['-v', 'error', ...args, '-'], { input, maxBuffer: Infinity });
    const encoded = ffmpeg(joined(recordings), ...raw, '-i', '-', ...settings, '-f', format);
    const decoded = new Float32Array(new Uint8Array(ffmpeg(encoded, '-f', format, '-i', '-', ...raw)).buffer);
    let end = 0;
    return recordings.map(({ length }) => decoded.subarray(end, (end += length)));
  };

export const opus = codec('ogg', '-c:a', 'libopus', '-b:a', '16k', '-compression_level', '2');
export const mp3 = codec('mp3', '-b:a', '32k');
export const telephone = each((samples) => resample(resample(waveform(samples), 8000), SPEECH_RATE).samples);

export const replayed = (responses?: ImpulseResponses): Alteration =>
  each((samples, seed) => playThrough(samples, drawChannel(seed, responses)));

export const noisilyReplayed = (responses?: ImpulseResponses): Alteration =>
  each((samples, seed) =>
    playThrough(samples, { ...drawChannel(seed, responses), drive: 0.7, signalToNoiseDb: NOISE_DB }),
  );

export const otherMicrophone = (responses?: ImpulseResponses): Alteration =>
  each((samples, seed) => {
    const microphone = responses?.microphones[seed % responses.microphones.length] ?? generateMicrophone(seed);
    return addBackgroundNoise(applyResponse(samples, microphone), seed, NOISE_DB);
  });

/** Cut and overlapped to last 3% less, with no change of pitch. */
export const hurried: Alteration = (recordings) => {
  const tempo = 1.03;
  const stream = codec('wav', '-af', `atempo=${tempo}`)([joined(recordings)])[0];
  let end = 0;
  return recordings.map(({ length }) => stream.subarray(Math.round(end), Math.round((end += length / tempo))));
};
