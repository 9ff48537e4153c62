import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { types } from 'node:util';
import { SPEECH_RATE, type Waveform } from '../runtime/arrays.js';
import { invalidArgument, VoxproofError } from '../runtime/error.js';
import { unreadable } from '../runtime/files.js';
import { decodeFile } from './formats/detect.js';
import { checkFinite } from './formats/pcm.js';
import { checkExtent, checkFileSize, resolveLimits, type AudioLimits } from './limits.js';
import { mixToMono } from './mono.js';

/** A file's bytes, a file's path, or samples. A bare string is refused, so that a request's field cannot name a file. */
export type AudioInput = Uint8Array | ArrayBuffer | { path: string } | Waveform;

/** Synchronous: a short file is read sooner than the work could be handed to libuv's threads. */
function readAudioFile(path: string, limits: AudioLimits): Buffer {
  let descriptor: number | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const status = fstatSync(descriptor);
    if (!status.isFile()) throw new Error('not a regular file');
    checkFileSize(status.size, limits);
    return readFileSync(descriptor);
  } catch (cause) {
    throw cause instanceof VoxproofError ? cause : unreadable(path, cause);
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
  if (!types.isFloat32Array(samples)) throw invalidArgument('a Float32Array', 'samples', samples);
  if (!Number.isInteger(sampleRate)) throw invalidArgument('a whole number of hertz', 'sampleRate', sampleRate);
  checkExtent({ sampleRate, channelCount: 1, length: samples.length }, limits);
  checkFinite(samples);
  return { samples, sampleRate };
}

const FAULTS_OF_CONTENT = new Set(['DAMAGED_AUDIO', 'UNSUPPORTED_AUDIO', 'LIMIT_EXCEEDED', 'MISSING_DEPENDENCY']);

/** Mono, at the recording's own rate. The format is told by content. Samples that are passed in are not copied. */
export async function decodeAudio(input: AudioInput, limits?: Partial<AudioLimits>): Promise<Waveform> {
  const resolved = resolveLimits(limits);
  let name = 'the audio';
  try {
    if (types.isArrayBuffer(input)) return await decodeBytes(Buffer.from(input), resolved);
    if (types.isUint8Array(input)) {
      return await decodeBytes(Buffer.from(input.buffer, input.byteOffset, input.length), resolved);
    }
    if (typeof input === 'object' && input !== null) {
      if ('samples' in input) return checkedWaveform(input, resolved);
      if (typeof input.path === 'string') {
        name = input.path;
        return await decodeBytes(readAudioFile(input.path, resolved), resolved);
      }
    }
  } catch (error) {
    if (!(error instanceof VoxproofError && FAULTS_OF_CONTENT.has(error.code))) throw error;
    throw new VoxproofError(error.code, `Cannot decode ${name}: ${error.message}`);
  }
  throw invalidArgument("a file's bytes, { path } or { samples, sampleRate }", 'audio', input);
}

/** As `decodeAudio`, at the 16 kHz that verifiers and attacks work at. */
export async function loadSpeech(input: AudioInput, limits?: Partial<AudioLimits>): Promise<Waveform> {
  const waveform = await decodeAudio(input, limits);
  if (waveform.sampleRate !== SPEECH_RATE) throw invalidArgument('16000', 'sampleRate', waveform.sampleRate);
  return waveform;
}
