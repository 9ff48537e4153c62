import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { unreadable } from '../runtime/files.js';

/** The files below a folder, as paths from it with forward slashes. Follows links, and skips hidden names. */
export async function listFiles(root: string): Promise<string[]> {
  const files: string[] = [];
  const visited = new Set<string>();
  const folders = [''];
  for (const prefix of folders) {
    const folder = join(root, prefix);
    try {
      const target = await realpath(folder);
      if (visited.has(target)) continue;
      visited.add(target);
      for (const entry of await readdir(folder, { withFileTypes: true })) {
        if (entry.name.startsWith('.')) continue;
        // A broken link stays in the list, to be named when it is read.
        const status = entry.isSymbolicLink() ? await stat(join(folder, entry.name)).catch(() => entry) : entry;
        if (status.isDirectory()) folders.push(`${prefix}${entry.name}/`);
        else files.push(prefix + entry.name);
      }
    } catch (cause) {
      throw unreadable(folder, cause);
    }
  }
  return files;
}
