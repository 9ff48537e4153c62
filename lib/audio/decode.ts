import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { types } from 'node:util';
import { resample } from '../dsp/index.js';
import { SPEECH_RATE, type Waveform } from '../runtime/arrays.js';
import { invalidArgument, VoxproofError } from '../runtime/error.js';
import { unreadable } from '../runtime/files.js';
import { decodeFile } from './formats/detect.js';
import { checkExtent, checkFileSize, resolveLimits, type AudioLimits } from './limits.js';
import { mixToMono } from './mono.js';
import { checkSamples, checkWaveformTypes } from './recording.js';

/** A file's bytes, a file's path, or samples. A bare string is refused, so that a request's field cannot name a file. */
export type AudioInput = Uint8Array | ArrayBuffer | { path: string } | Waveform;

export interface DecodeOptions extends Partial<AudioLimits> {
  /** What errors call the audio. The default is its path, if it has one. */
  name?: string;
}

const FAULTS_OF_CONTENT = new Set(['DAMAGED_AUDIO', 'UNSUPPORTED_AUDIO', 'LIMIT_EXCEEDED', 'MISSING_DEPENDENCY']);

/** Decoders give only the cause of a fault. */
function withName(error: unknown, name: string): unknown {
  if (!(error instanceof VoxproofError && FAULTS_OF_CONTENT.has(error.code))) return error;
  return new VoxproofError(error.code, `Cannot decode ${name}: ${error.message}`);
}

/** A file's bytes, if within the limit. Synchronous, as a short file is read sooner than libuv's threads could wake. */
export function readAudioFile(path: string, limits?: Partial<AudioLimits>): Buffer {
  let descriptor: number | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const status = fstatSync(descriptor);
    if (!status.isFile()) throw new Error('not a regular file');
    checkFileSize(status.size, resolveLimits(limits));
    return readFileSync(descriptor);
  } catch (cause) {
    throw cause instanceof VoxproofError ? withName(cause, path) : unreadable(path, cause);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

async function decodeBytes(file: Buffer, limits: AudioLimits): Promise<Waveform> {
  checkFileSize(file.length, limits);
  const { channels, sampleRate } = await decodeFile(file, limits);
  return { samples: mixToMono(channels), sampleRate };
}

function checkedWaveform({ samples, sampleRate }: Waveform, limits: AudioLimits): Waveform {
  checkWaveformTypes({ samples, sampleRate });
  checkExtent({ sampleRate, channelCount: 1, length: samples.length }, limits);
  checkSamples(samples);
  return { samples, sampleRate };
}

function decodeLoaded(input: AudioInput, limits: AudioLimits): Waveform | Promise<Waveform> {
  if (types.isUint8Array(input)) return decodeBytes(Buffer.from(input.buffer, input.byteOffset, input.length), limits);
  if (types.isArrayBuffer(input)) return decodeBytes(Buffer.from(input), limits);
  if (typeof input === 'object' && input !== null && 'samples' in input) return checkedWaveform(input, limits);
  throw invalidArgument("a file's bytes, { path } or { samples, sampleRate }", 'audio', input);
}

/** Mono, at the recording's own rate. The format is told by content. Samples that are passed in are not copied. */
export async function decodeAudio(input: AudioInput, options: DecodeOptions = {}): Promise<Waveform> {
  const limits = resolveLimits(options);
  const path = (input as { path?: unknown } | undefined)?.path;
  if (typeof path === 'string') return decodeAudio(readAudioFile(path, limits), { name: path, ...options });
  try {
    return await decodeLoaded(input, limits);
  } catch (error) {
    throw withName(error, options.name ?? 'the audio');
  }
}

/** As `decodeAudio`, at the 16 kHz that verifiers and attacks work at. */
export async function loadSpeech(input: AudioInput, options?: DecodeOptions): Promise<Waveform> {
  const waveform = await decodeAudio(input, options);
  return waveform.sampleRate === SPEECH_RATE ? waveform : resample(waveform, SPEECH_RATE);
}
