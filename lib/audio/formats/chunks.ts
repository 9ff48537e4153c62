import { cutOff } from '../recording.js';

/** A part of a WAV or AIFF file. */
export interface Chunk {
  id: string;
  /** As the file states it. */
  size: number;
  /** From the chunk's content to the end of the file. */
  rest: Buffer;
}

const FILE_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** Recorders write a dozen at most; a file of millions of empty chunks is not worth walking. */
const MAX_CHUNKS = 1000;

/** The first chunk with this id. */
export function findChunk(file: Buffer, id: string, littleEndian: boolean): Chunk {
  let start = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES;
  for (let count = 0; count < MAX_CHUNKS && start <= file.length; count++) {
    const size = littleEndian ? file.readUInt32LE(start - 4) : file.readUInt32BE(start - 4);
    if (file.toString('latin1', start - 8, start - 4) === id) return { id, size, rest: file.subarray(start) };
    start += size + (size % 2) + CHUNK_HEADER_BYTES;
  }
  throw cutOff(`it has no "${id}" chunk`);
}

export function contentOf({ id, size, rest }: Chunk): Buffer {
  if (size > rest.length) throw cutOff(`its "${id}" chunk has ${rest.length} of ${size} bytes`);
  return rest.subarray(0, size);
}

/** An encoder that writes to a pipe cannot go back for the size, so it leaves 0, or about 2³¹ or 2³². */
function isPlaceholder({ size, rest }: Chunk): boolean {
  if (size === 0) return !/^(LIST|id3 |ID3 )/.test(rest.toString('latin1', 0, 4));
  return Math.abs(size - 2 ** 31) <= 2 ** 25 || Math.abs(size - 2 ** 32) <= 2 ** 16;
}

/** The content of the chunk that holds the samples, which in a streamed file runs to the end. */
export function samplesOf(chunk: Chunk): Buffer {
  return isPlaceholder(chunk) ? chunk.rest : contentOf(chunk);
}
