import { createReadStream } from 'node:fs';
import { messageOf, VoxproofError, type ErrorCode } from './error.js';
import { unreadable } from './files.js';

// The safetensors layout: the header's length as a little-endian 64-bit integer, the header in JSON, then the tensors'
// bytes with no gaps. Typed arrays are little-endian on every CPU that the native core supports.
const ARRAY_TYPES = { F64: Float64Array, F32: Float32Array, I32: Int32Array, I8: Int8Array, U8: Uint8Array };
const LENGTH_BYTES = 8;
const METADATA_KEY = '__metadata__';
const MAX_HEADER_BYTES = 2 ** 20;
const MAX_TENSOR_FILE_BYTES = 2 ** 26;

type DataType = keyof typeof ARRAY_TYPES;

export interface Tensor {
  data: Float64Array | Float32Array | Int32Array | Int8Array | Uint8Array;
  shape: number[];
}

export type Tensors = Record<string, Tensor>;

export interface TensorFile {
  tensors: Tensors;
  metadata: Record<string, string>;
}

/** What a file holds. A reader refuses other kinds and versions, with an error of this code. */
export interface TensorFormat {
  name: string;
  version: number;
  errorCode: ErrorCode;
}

interface Entry {
  dtype: DataType;
  shape: number[];
  data_offsets: [number, number];
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isCounts = (value: unknown): value is number[] =>
  Array.isArray(value) && value.every((count) => Number.isSafeInteger(count) && count >= 0);

function isEntry(value: unknown): value is Entry {
  if (!isRecord(value) || typeof value.dtype !== 'string' || !Object.hasOwn(ARRAY_TYPES, value.dtype)) return false;
  return isCounts(value.shape) && isCounts(value.data_offsets) && value.data_offsets.length === 2;
}

/** The same content always gives the same bytes. */
export function encodeTensors(format: TensorFormat, { tensors, metadata }: TensorFile): Buffer {
  // Widest first, so that every tensor is aligned for readers that map the file.
  const ordered = Object.entries(tensors).sort(
    ([nameA, a], [nameB, b]) => b.data.BYTES_PER_ELEMENT - a.data.BYTES_PER_ELEMENT || (nameA < nameB ? -1 : 1),
  );
  let offset = 0;
  const entries = ordered.map(([name, { data, shape }]): [string, Entry] => {
    const dtype = (Object.keys(ARRAY_TYPES) as DataType[]).find((type) => data instanceof ARRAY_TYPES[type])!;
    return [name, { dtype, shape, data_offsets: [offset, (offset += data.byteLength)] }];
  });
  const stamped = { ...metadata, format: format.name, version: String(format.version) };
  const json = Buffer.from(JSON.stringify({ [METADATA_KEY]: stamped, ...Object.fromEntries(entries) }));

  const header = Buffer.alloc(LENGTH_BYTES + Math.ceil(json.length / LENGTH_BYTES) * LENGTH_BYTES, ' ');
  header.writeBigUInt64LE(BigInt(header.length - LENGTH_BYTES));
  json.copy(header, LENGTH_BYTES);
  const bodies = ordered.map(([, { data }]) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return Buffer.concat([header, ...bodies]);
}

function parse(format: TensorFormat, bytes: Buffer): TensorFile {
  if (bytes.length > MAX_TENSOR_FILE_BYTES) throw new Error(`it is over ${MAX_TENSOR_FILE_BYTES / 2 ** 20} MiB`);
  const headerBytes = bytes.length < LENGTH_BYTES ? Infinity : Number(bytes.readBigUInt64LE());
  if (headerBytes > Math.min(MAX_HEADER_BYTES, bytes.length - LENGTH_BYTES)) {
    throw new Error('it does not start with a whole safetensors header');
  }
  const header: unknown = JSON.parse(bytes.toString('utf8', LENGTH_BYTES, LENGTH_BYTES + headerBytes));
  const { [METADATA_KEY]: stamped, ...described } = isRecord(header) ? header : {};
  const { format: name, version, ...metadata } = isRecord(stamped) ? stamped : {};
  if (name !== format.name) throw new Error('its header names another format');
  if (Object.values({ ...metadata, version }).some((value) => typeof value !== 'string')) {
    throw new Error('its metadata is not all text');
  }
  if (version !== String(format.version)) {
    throw new Error(`it has version ${version as string}, and this release reads version ${format.version}`);
  }

  const entries = Object.entries(described).map(([key, entry]) => {
    if (!isEntry(entry)) throw new Error(`tensor ${key} lacks a known type, a shape or offsets`);
    return { key, ...entry };
  });
  entries.sort((a, b) => a.data_offsets[0] - b.data_offsets[0] || a.data_offsets[1] - b.data_offsets[1]);

  const body = bytes.subarray(LENGTH_BYTES + headerBytes);
  let offset = 0;
  const tensors = entries.map(({ key, dtype, shape, data_offsets: [start, end] }): [string, Tensor] => {
    const length = shape.reduce((product, side) => product * side, ARRAY_TYPES[dtype].BYTES_PER_ELEMENT);
    if (start !== offset || end - start !== length) throw new Error(`the offsets of tensor ${key} are wrong`);
    if (end > body.length) throw new Error('it is cut short');
    offset = end;
    return [key, { data: new ARRAY_TYPES[dtype](new Uint8Array(body.subarray(start, end)).buffer), shape }];
  });
  if (offset < body.length) throw new Error('there are bytes after its last tensor');
  return { tensors: Object.fromEntries(tensors), metadata: metadata as Record<string, string> };
}

export function invalidTensorFile(format: TensorFormat, source: string, cause: string): VoxproofError {
  return new VoxproofError(format.errorCode, `Cannot use ${source} as a ${format.name}: ${cause}`);
}

/** The tensors are copies. Errors call the bytes `source`. */
export function decodeTensors(format: TensorFormat, bytes: Uint8Array, source: string): TensorFile {
  try {
    return parse(format, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  } catch (cause) {
    throw invalidTensorFile(format, source, messageOf(cause));
  }
}

/** Stops one byte past the limit, which is enough to refuse the file. */
export async function readTensorBytes(path: string): Promise<Buffer> {
  try {
    return Buffer.concat(
      await createReadStream(path, { end: MAX_TENSOR_FILE_BYTES, highWaterMark: 2 ** 20 }).toArray(),
    );
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

/** Copies stored tensors into those of the same names, which say what type and length each must have. */
export function fillTensors(format: TensorFormat, source: string, stored: Tensors, into: Tensors): void {
  for (const [name, { data }] of Object.entries(into)) {
    const found = stored[name]?.data;
    if (found?.constructor !== data.constructor || found.length !== data.length || !found.every(Number.isFinite)) {
      const expected = `a ${data.constructor.name} of ${data.length} finite values`;
      throw invalidTensorFile(format, source, `tensor ${name} is not ${expected}`);
    }
    data.set(found);
  }
}
