import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** A folder's absolute path with no links in it, so that `..` leads where the system would go. It need not exist. */
export function physicalPath(folder: string): string {
  const path = resolve(folder);
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(physicalPath(dirname(path)), basename(path));
}
