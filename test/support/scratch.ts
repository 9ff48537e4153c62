import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Call at the top of a test file. Returns a maker of empty folders, which are removed after the file's tests. */
export function scratchFolders() {
  const root = mkdtempSync(join(tmpdir(), 'voxproof-test-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, 'case-'));
}
