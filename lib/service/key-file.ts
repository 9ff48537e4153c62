import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { readText, unwritable } from '../runtime/files.js';
import { checkedKey } from './keys.js';

/** The key in a file. A missing file is made, with a random key that only its owner can read. */
export async function keyFromFile(path: string): Promise<string> {
  if (!existsSync(path)) {
    try {
      // Not written by renaming, which would let two servers that start together each keep a key of its own.
      await writeFile(path, `${randomBytes(32).toString('hex')}\n`, { flag: 'wx', mode: 0o600, flush: true });
    } catch (cause) {
      if (!existsSync(path)) throw unwritable(path, cause);
    }
  }
  return checkedKey((await readText(path)).trim(), `the key in ${path}`);
}
