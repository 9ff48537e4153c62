import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { release } from '../runtime/memory.js';
import type { Capacity } from './capacity.js';
import { Refusal } from './errors.js';

export interface UploadLimits {
  maxBytes: number;
  seconds: number;
}

// The least that an upload holds, which bounds the number of uploads, and the most that it holds before any byte comes.
const FIRST_BYTES = { min: 2 ** 16, max: 2 ** 18 };
const UNREAD_BODY_MS = 5000;

/** A request's body, in one buffer that counts against the capacity until `discard`. */
export class Upload {
  readonly #capacity: Capacity;
  #buffer?: Buffer;
  #length = 0;

  constructor(capacity: Capacity) {
    this.#capacity = capacity;
  }

  async read(stream: Readable, declaredBytes: number, { maxBytes, seconds }: UploadLimits): Promise<Buffer> {
    const checkSize = (bytes: number): void => {
      if (bytes <= maxBytes) return;
      throw new Refusal('LIMIT_EXCEEDED', `The body is over this route's limit of ${maxBytes / 2 ** 20} MiB`);
    };
    checkSize(declaredBytes);
    let buffer = this.#grow(Math.min(Math.max(declaredBytes, FIRST_BYTES.min), FIRST_BYTES.max));

    await consume(stream, seconds, (chunk) => {
      const length = this.#length + chunk.length;
      checkSize(length);
      if (length > buffer.length) buffer = this.#grow(Math.min(2 * length, maxBytes));
      this.#length += chunk.copy(buffer, this.#length);
    });
    return buffer.subarray(0, this.#length);
  }

  /** Empties every view of the body. */
  discard(): void {
    if (!this.#buffer) return;
    this.#capacity.free(this.#buffer.length);
    release(this.#buffer);
  }

  #grow(bytes: number): Buffer {
    this.#capacity.hold(bytes);
    const larger = Buffer.allocUnsafeSlow(bytes);
    this.#buffer?.copy(larger, 0, 0, this.#length);
    this.discard();
    return (this.#buffer = larger);
  }
}

/** After a failure the stream flows on unheard, so that a client who is still sending gets to read the refusal. */
function consume(stream: Readable, seconds: number, take: (chunk: Buffer) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const finish = (error?: Error): void => {
      clearTimeout(deadline);
      stream.off('data', onData).off('close', onCut);
      if (error) reject(error);
      else resolve();
    };
    const onData = (chunk: Buffer): void => {
      try {
        take(chunk);
      } catch (error) {
        finish(error as Error);
      }
    };
    const onCut = (): void => finish(new Refusal('INVALID_ARGUMENT', 'The body was cut short'));
    const onLate = (): void => finish(new Refusal('REQUEST_TIMEOUT', `The body took over ${seconds} s to arrive`));
    const deadline = setTimeout(onLate, 1000 * seconds);
    stream.on('data', onData).on('end', finish).on('error', onCut).on('close', onCut);
    if (stream.destroyed) onCut();
  });
}

/** For a request that has had its answer. Hanging up at once could reset the connection before the client reads it. */
export function limitUnreadBody(request: IncomingMessage): void {
  if (request.complete !== false) return;
  const deadline = setTimeout(() => request.complete || request.destroy(), UNREAD_BODY_MS).unref();
  request.once('close', () => clearTimeout(deadline));
}
