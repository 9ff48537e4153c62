import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { messageOf, VoxproofError } from './error.js';

function causeOf(error: unknown): string {
  const { code, errno = 0 } = error as NodeJS.ErrnoException;
  return code === 'EISDIR' ? 'it is a folder, not a file' : (getSystemErrorMap().get(errno)?.[1] ?? messageOf(error));
}

export function unreadable(path: string, cause: unknown): VoxproofError {
  return new VoxproofError('FILE_UNREADABLE', `Cannot read ${path}: ${causeOf(cause)}`, { cause });
}

export function unwritable(path: string, cause: unknown): VoxproofError {
  return new VoxproofError('FILE_UNWRITABLE', `Cannot write ${path}: ${causeOf(cause)}`, { cause });
}

export async function readBytes(path: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

/** UTF-8, without its byte-order mark. */
export async function readText(path: string): Promise<string> {
  return new TextDecoder().decode(await readBytes(path));
}

/** Makes the folder if need be. A reader sees the old file or the whole new one, even after a crash. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, content as string | Buffer);
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

/** A file or, if `recursive`, a whole folder. One that is not there is no error. */
export async function remove(path: string, { recursive = false } = {}): Promise<void> {
  try {
    // Another process may still be writing in the folder, such as a worker with a shard that was delivered twice.
    await rm(path, { recursive, force: true, maxRetries: 3 });
  } catch (cause) {
    throw unwritable(path, cause);
  }
}
