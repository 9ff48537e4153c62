import { nativeRoutine } from './addon.js';

const detach = nativeRoutine<(...buffers: unknown[]) => void>('release');

/**
 * Frees the whole buffer behind each array now, leaving every view of it empty. Left to the garbage collector, large
 * short-lived arrays set off a full collection every 30 MB, which costs more than the arithmetic on them.
 */
export function release(...arrays: (ArrayBufferView | undefined)[]): void {
  detach(...arrays.map((array) => array?.buffer));
}
