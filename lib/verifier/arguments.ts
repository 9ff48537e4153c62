import { resolve } from 'node:path';
import { types } from 'node:util';
import type { AudioInput } from '../audio/index.js';
import { checkFileSize } from '../audio/limits.js';
import { invalidArgument, VoxproofError } from '../runtime/error.js';

export const LIMITS = Object.freeze({
  /** Of one recording. */
  audio: Object.freeze({ maxBytes: 16 * 2 ** 20, maxSeconds: 60 }),
  /** Of a pass-phrase, or of each word. */
  takes: Object.freeze({ min: 2, max: 10 }),
  /** Enrolled for challenges. */
  words: Object.freeze({ min: 6, max: 20 }),
  /** Of an id or a word, in UTF-16 code units. */
  nameLength: 256,
  voiceprintBytes: 8 * 2 ** 20,
});

export interface Range {
  min: number;
  max: number;
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** A misspelt option would otherwise leave a default in force without a word. */
export function checkOptions(options: unknown, name: string, known: readonly string[]): void {
  if (!isPlainObject(options)) throw invalidArgument('an object', name, options);
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  throw new VoxproofError('INVALID_ARGUMENT', `Unknown option "${unknown}" in ${name}: expected ${known.join(', ')}`);
}

export function checkedBoolean(value: unknown, name: string): boolean {
  if (typeof value === 'boolean') return value;
  throw invalidArgument('true or false', name, value);
}

export function checkedNumber(value: unknown, name: string, { min, max }: Range): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw invalidArgument(`a number from ${min} to ${max}`, name, value);
}

export function checkedInteger(value: unknown, name: string, range: Range): number {
  if (Number.isInteger(value)) return checkedNumber(value, name, range);
  throw invalidArgument('a whole number', name, value);
}

/** Databases cut text at a NUL and replace a lone surrogate, either of which would make two ids one. */
export function isName(value: unknown): value is string {
  return typeof value === 'string' && value.length <= LIMITS.nameLength && /^[^\p{Cc}\p{Cs}]+$/u.test(value);
}

export function checkName(value: unknown, name: string): void {
  if (isName(value)) return;
  throw invalidArgument(`text of 1 to ${LIMITS.nameLength} characters, with no control characters,`, name, value);
}

function checkAudioSize({ byteLength }: { byteLength: number }, name: string): void {
  try {
    checkFileSize(byteLength, LIMITS.audio);
  } catch (error) {
    throw new VoxproofError('LIMIT_EXCEEDED', `Cannot use ${name}: ${(error as Error).message}`);
  }
}

/** A copy that the caller cannot change while it waits for a thread. */
export function copyAudio(audio: unknown, name: string): AudioInput {
  if (types.isUint8Array(audio) || types.isArrayBuffer(audio)) {
    checkAudioSize(audio, name);
    return new Uint8Array(types.isArrayBuffer(audio) ? audio.slice(0) : audio);
  }
  const { path, samples, sampleRate } = (audio ?? {}) as Record<string, unknown>;
  if (typeof path === 'string') return { path: resolve(path) };
  if (types.isFloat32Array(samples) && typeof sampleRate === 'number') {
    checkAudioSize(samples, name);
    return { samples: new Float32Array(samples), sampleRate };
  }
  throw invalidArgument("a file's bytes, { path } or { samples: Float32Array, sampleRate }", name, audio);
}

export function copyTakes(takes: unknown, name: string): AudioInput[] {
  const { min, max } = LIMITS.takes;
  if (!Array.isArray(takes) || takes.length < min || takes.length > max) {
    throw invalidArgument(`${min} to ${max} recordings`, name, Array.isArray(takes) ? takes.length : takes);
  }
  return Array.from(takes, (take, index) => copyAudio(take, `${name}[${index}]`));
}

export function copyWords(takesByWord: unknown): { words: string[]; takes: AudioInput[][] } {
  if (!isPlainObject(takesByWord)) throw invalidArgument('an object of takes by word', 'words', takesByWord);
  const words = Object.keys(takesByWord);
  checkedInteger(words.length, 'the count of words', LIMITS.words);
  for (const word of words) checkName(word, 'each word');
  return { words, takes: words.map((word) => copyTakes(takesByWord[word], `words["${word}"]`)) };
}

export function copyVoiceprint(voiceprint: unknown): Uint8Array {
  if (!types.isUint8Array(voiceprint)) throw invalidArgument('exported bytes', 'voiceprint', voiceprint);
  if (voiceprint.length <= LIMITS.voiceprintBytes) return new Uint8Array(voiceprint);
  throw new VoxproofError('LIMIT_EXCEEDED', `A voiceprint has at most ${LIMITS.voiceprintBytes} bytes`);
}
