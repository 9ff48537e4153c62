import { nativeRoutine } from './addon.js';

const detach = nativeRoutine<(buffer: ArrayBufferLike) => void>('release');

function collectBuffers(value: unknown, found: ArrayBufferLike[]): void {
  if (ArrayBuffer.isView(value)) {
    // A view of part of a buffer shares it with others, such as Node's pool of small Buffers.
    if (value.byteLength === value.buffer.byteLength) found.push(value.buffer);
  } else if (typeof value === 'object' && value !== null) {
    for (const part of value instanceof Map ? value.values() : Object.values(value)) collectBuffers(part, found);
  }
}

/**
 * Frees the typed arrays within plain data now, leaving them empty. Left to the garbage collector, large short-lived
 * arrays set off a full collection every 30 MB, which costs more than the arithmetic on them.
 */
export function release(...data: unknown[]): void {
  const buffers: ArrayBufferLike[] = [];
  collectBuffers(data, buffers);
  for (const buffer of buffers) detach(buffer);
}
