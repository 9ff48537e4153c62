import { VoxproofError } from '../../runtime/error.js';

// A list is its items, end to end. An item is a header (MARK, VERSION, a count of arrays), then its arrays. An array is
// a header (type, name's length, element count), its name, then its elements. Headers take 8 bytes, with the counts
// little-endian from byte 4, and every piece is padded to 8, so reading copies nothing. Each attempt reads some fifty
// arrays, which is too many for the tensor files' JSON header.
const MARK = 0x41;
const VERSION = 1;
const HEADER_BYTES = 8;
const COUNT_AT = 4;
const ARRAY_TYPES = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
];

/** A template or a fingerprint. */
export type Arrays = Record<string, (typeof ARRAY_TYPES)[number]['prototype']>;

const padded = (length: number): number => Math.ceil(length / HEADER_BYTES) * HEADER_BYTES;

export const bufferOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

export function invalidVoiceprint(source: string, cause: string): VoxproofError {
  return new VoxproofError('INVALID_VOICEPRINT', `Cannot use ${source} as a voiceprint: ${cause}`);
}

/** The items, after those of the list `before`. */
export function encodeArrayList(items: readonly Arrays[], before: Uint8Array = new Uint8Array()): Buffer {
  const itemEntries = items.map((item) => Object.entries(item));
  const sizes = itemEntries.flat().map(([name, data]) => HEADER_BYTES + padded(name.length) + padded(data.byteLength));
  const bytes = Buffer.alloc(sizes.reduce((sum, size) => sum + size, before.length + items.length * HEADER_BYTES));
  let offset = 0;
  const write = (piece: Uint8Array): void => {
    bytes.set(piece, offset);
    offset += padded(piece.length);
  };
  const writeHeader = (first: number, second: number, count: number): void => {
    bytes.writeUInt32LE(count, offset + COUNT_AT);
    write(Uint8Array.of(first, second));
  };

  write(before);
  for (const entries of itemEntries) {
    writeHeader(MARK, VERSION, entries.length);
    for (const [name, data] of entries) {
      const type = ARRAY_TYPES.findIndex((candidate) => data instanceof candidate);
      writeHeader(type, name.length, data.length);
      write(Buffer.from(name, 'latin1'));
      write(bufferOf(data));
    }
  }
  return bytes;
}

/** The arrays are views of `list`, if it is aligned. Errors call it `source`. */
export function decodeArrayList(list: Uint8Array, source: string): Arrays[] {
  const bytes = bufferOf(list.byteOffset % HEADER_BYTES === 0 ? list : new Uint8Array(list));
  let offset = 0;
  /** Passes a piece, and gives its start. */
  const take = (length: number): number => {
    const start = offset;
    if ((offset += padded(length)) > bytes.length) throw invalidVoiceprint(source, 'it is cut short');
    return start;
  };

  const items: Arrays[] = [];
  while (offset < bytes.length) {
    const start = take(HEADER_BYTES);
    if (bytes[start] !== MARK) throw invalidVoiceprint(source, 'it is damaged');
    if (bytes[start + 1] !== VERSION) {
      throw invalidVoiceprint(source, `it has version ${bytes[start + 1]}, and this release reads version ${VERSION}`);
    }
    const item: Arrays = {};
    for (let left = bytes.readUInt32LE(start + COUNT_AT); left > 0; left--) {
      const header = take(HEADER_BYTES);
      const ArrayType = ARRAY_TYPES.at(bytes[header]);
      const nameAt = take(bytes[header + 1]);
      const name = bytes.toString('latin1', nameAt, nameAt + bytes[header + 1]);
      if (!ArrayType || name in item) throw invalidVoiceprint(source, 'it is damaged');
      const length = bytes.readUInt32LE(header + COUNT_AT);
      const dataAt = take(length * ArrayType.BYTES_PER_ELEMENT);
      item[name] = new ArrayType(bytes.buffer as ArrayBuffer, bytes.byteOffset + dataAt, length);
    }
    items.push(item);
  }
  return items;
}
