import { crc32 } from 'node:zlib';
import { invalidTensorFile, type TensorFormat } from '../../runtime/tensor-file.js';
import type { Template } from '../../speaker/default/index.js';
import { isName, LIMITS } from '../arguments.js';
import { decodeArrayList, encodeArrayList } from './array-lists.js';
import type { VoiceprintSummary } from './state.js';

// A voiceprint is: "VXPF", a CRC-32 of all that follows, the length of the templates (both little-endian, 32 bits),
// the templates, and the fingerprints of the takes. The last two are tensor files, each with its version.
const MAGIC = 'VXPF';
const CHECKSUM_AT = 4;
const LENGTH_AT = 8;
const HEADER_BYTES = 12;

const FORMAT: TensorFormat = { name: 'voxproof voiceprint', version: 1, errorCode: 'INVALID_VOICEPRINT' };

export interface Voiceprint extends VoiceprintSummary {
  /** One for a pass-phrase, or one for each word. */
  templates: Template[];
  /** The encoded fingerprints of the enrolment takes. */
  takes: Uint8Array;
}

export const invalidVoiceprint = (source: string, cause: string): Error => invalidTensorFile(FORMAT, source, cause);

/** What errors call a stored voiceprint. */
export const storedFor = (id: string): string => `what is stored for "${id}"`;

export function encodeVoiceprint({ model, words, templates, takes }: Voiceprint): Uint8Array {
  const encoded = encodeArrayList(FORMAT, templates, { model, ...(words && { words: words.join('\n') }) });
  const bytes = Buffer.concat([Buffer.from(MAGIC.padEnd(HEADER_BYTES)), encoded, takes]);
  bytes.writeUInt32LE(encoded.length, LENGTH_AT);
  bytes.writeUInt32LE(crc32(bytes.subarray(LENGTH_AT)), CHECKSUM_AT);
  return bytes;
}

/** Views of the two halves, once the checksum holds. Errors call the bytes `source`. */
export function splitVoiceprint(voiceprint: Uint8Array, source: string): { templates: Uint8Array; takes: Uint8Array } {
  const bytes = Buffer.from(voiceprint.buffer, voiceprint.byteOffset, voiceprint.length);
  if (bytes.length < HEADER_BYTES || bytes.toString('latin1', 0, MAGIC.length) !== MAGIC) {
    throw invalidVoiceprint(source, 'it does not start like one');
  }
  if (bytes.readUInt32LE(CHECKSUM_AT) !== crc32(bytes.subarray(LENGTH_AT))) {
    throw invalidVoiceprint(source, 'it is damaged or cut short: its checksum is wrong');
  }
  const end = HEADER_BYTES + bytes.readUInt32LE(LENGTH_AT);
  return { templates: bytes.subarray(HEADER_BYTES, end), takes: bytes.subarray(end) };
}

function areWords(words: string[]): boolean {
  const { min, max } = LIMITS.words;
  return words.length >= min && words.length <= max && words.every(isName) && new Set(words).size === words.length;
}

export function decodeVoiceprint(bytes: Uint8Array, source: string): Voiceprint {
  const { templates: encoded, takes } = splitVoiceprint(bytes, source);
  const { items, metadata } = decodeArrayList(FORMAT, encoded, source);
  const words = 'words' in metadata ? metadata.words.split('\n') : null;
  if (!isName(metadata.model)) throw invalidVoiceprint(source, 'it names no model');
  if (words && !areWords(words)) throw invalidVoiceprint(source, 'its list of words is not valid');
  const areTemplates = items.every(({ wide, narrow }) => wide instanceof Int8Array && narrow instanceof Int8Array);
  if (!areTemplates || items.length !== (words?.length ?? 1)) throw invalidVoiceprint(source, 'it lacks a template');
  return { model: metadata.model, words, templates: items as Template[], takes };
}
