import type { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { Busboy } from '@fastify/busboy';
import { messageOf } from '../runtime/error.js';
import { LIMITS } from '../verifier/index.js';
import { Refusal } from './errors.js';

/** Only ever bytes: nothing in a request is taken as a path. */
export interface Recording {
  /** The name of its form field, or '' for a raw body. */
  field: string;
  bytes: Uint8Array;
}

const MAX_PARTS = LIMITS.words.max * LIMITS.takes.max;
// A form is parsed a slice at a time, so that one with countless parts is dropped early and never blocks the event loop.
const SLICE_BYTES = 2 ** 16;

async function parseForm(body: Buffer, contentType: string): Promise<Recording[]> {
  const form = new Busboy({
    headers: { 'content-type': contentType },
    limits: { parts: MAX_PARTS },
    isPartAFile: (_field, type, fileName) => fileName !== undefined || type !== 'text/plain',
  });
  const files: { field: string; chunks: Buffer[] }[] = [];
  let isSettled = false;
  const outcome = new Promise<Error | undefined>((resolve) => {
    const settle = (error?: Error): void => {
      isSettled = true;
      resolve(error);
    };
    form.on('file', (field = '', file: Readable) => {
      const chunks: Buffer[] = [];
      files.push({ field, chunks });
      file.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', settle);
    });
    form.on('field', (field) => {
      settle(new Error(`"${field}" is text. Send recordings as files (curl -F name=@file), and the rest in the query`));
    });
    form.on('partsLimit', () => settle(new Error(`it has over ${MAX_PARTS} parts`)));
    form.on('error', settle).on('finish', settle);
  });

  for (let start = 0; start < body.length && !isSettled; start += SLICE_BYTES) {
    form.write(body.subarray(start, start + SLICE_BYTES));
    await setImmediate();
  }
  form.end();
  // All of the form is in memory, so a parser that has not finished after a turn of the event loop never will.
  const error = await Promise.race([outcome, setImmediate(new Error('it is malformed'))]);
  if (error) throw error;
  return files.map(({ field, chunks }) => ({ field, bytes: Buffer.concat(chunks) }));
}

/** The files of a multipart form. Any other body is one recording, whose format is told from its bytes. */
export async function recordingsIn(body: Buffer, contentType = ''): Promise<Recording[]> {
  if (body.length === 0) return [];
  if (!/^multipart\/form-data/i.test(contentType)) return [{ field: '', bytes: body }];
  try {
    return await parseForm(body, contentType);
  } catch (cause) {
    throw new Refusal('INVALID_ARGUMENT', `Cannot use the form: ${messageOf(cause)}`);
  }
}

export function onlyRecording(recordings: Recording[]): Uint8Array {
  if (recordings.length === 1) return recordings[0].bytes;
  const expected = 'one recording, as the body or as a file of a form,';
  throw new Refusal('INVALID_ARGUMENT', `Expected ${expected} but received ${recordings.length}`);
}
