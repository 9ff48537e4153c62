import { crc32 } from 'node:zlib';
import type { Template } from '../../speaker/default/index.js';
import { isName, LIMITS } from '../arguments.js';
import { bufferOf, decodeArrayList, encodeArrayList, invalidVoiceprint, type Arrays } from './array-lists.js';
import type { VoiceprintSummary } from './state.js';

// A voiceprint is "VXPF", a little-endian CRC-32 of the rest, then a versioned list of arrays: one item with the model's
// id and the words (UTF-8, a word a line), the templates, and the fingerprints of the takes.
const MAGIC = 'VXPF';
const HEADER_BYTES = 8;

export interface Voiceprint extends VoiceprintSummary {
  /** One for a pass-phrase, or one for each word. */
  templates: Template[];
  /** The fingerprints of the enrolment takes, each with the index of its template as the array `word`. */
  takes: Arrays[];
}

/** What errors call a stored voiceprint. */
export const storedFor = (id: string): string => `what is stored for "${id}"`;

export function encodeVoiceprint({ model, words, templates, takes }: Voiceprint): Uint8Array {
  const summary = { model: Buffer.from(model), ...(words && { words: Buffer.from(words.join('\n')) }) };
  const bytes = encodeArrayList([summary, ...templates, ...takes], Buffer.from(MAGIC.padEnd(HEADER_BYTES)));
  bytes.writeUInt32LE(crc32(bytes.subarray(HEADER_BYTES)), MAGIC.length);
  return bytes;
}

function checkedList(bytes: Buffer, source: string): Arrays[] {
  if (bytes.length <= HEADER_BYTES || bytes.toString('latin1', 0, MAGIC.length) !== MAGIC) {
    throw invalidVoiceprint(source, 'it does not start like one');
  }
  const list = bytes.subarray(HEADER_BYTES);
  if (bytes.readUInt32LE(MAGIC.length) === crc32(list)) return decodeArrayList(list, source);
  throw invalidVoiceprint(source, 'it is damaged or cut short: its checksum is wrong');
}

function areWords(words: string[]): boolean {
  const { min, max } = LIMITS.words;
  return words.length >= min && words.length <= max && words.every(isName) && new Set(words).size === words.length;
}

const textOf = (array: ArrayBufferView | undefined): string | undefined => array && bufferOf(array).toString();

const isTemplate = (item: Arrays): item is Template =>
  item.wide instanceof Int8Array && item.narrow instanceof Int8Array;

/** Errors call the bytes `source`. */
export function decodeVoiceprint(bytes: Uint8Array, source: string): Voiceprint {
  const [summary, ...takes] = checkedList(bufferOf(bytes), source);
  const model = textOf(summary.model);
  const words = textOf(summary.words)?.split('\n') ?? null;
  if (!isName(model)) throw invalidVoiceprint(source, 'it names no model');
  if (words && !areWords(words)) throw invalidVoiceprint(source, 'its list of words is not valid');
  const count = words?.length ?? 1;
  const templates = takes.splice(0, count).filter(isTemplate);
  if (templates.length < count) throw invalidVoiceprint(source, 'it lacks a template');
  return { model, words, templates, takes };
}
