import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readResults } from '../../lib/study/index.js';
import { voxproof } from '../support/cli.js';
import { scratchFolders } from '../support/scratch.js';
import { rowOf } from '../study/small-corpus.js';

const scratch = scratchFolders();

it('runs a whole study on speech that it calls synthetic, with error rates between 0 and chance', async () => {
  const cwd = scratch();
  const { status, stdout } = await voxproof(['demo'], { cwd });
  expect(status).toBe(0);
  expect(stdout).toMatch(/synthetic/i);
  expect(existsSync(join(cwd, 'voxproof-demo/report.html'))).toBe(true);

  const results = await readResults(join(cwd, 'voxproof-demo'));
  for (const { eer } of results.rows.filter(({ attack }) => attack === 'none')) {
    expect(eer).toBeGreaterThan(0);
    expect(eer).toBeLessThan(0.25);
  }
  const { far } = rowOf(results, { system: 'td-gmm' });
  expect(rowOf(results, { system: 'td-gmm', attack: 'replay' }).far).toBeGreaterThan(2 * far);
  expect(rowOf(results, { system: 'td-gmm', attack: 'jd-gmm', trainSize: 10 }).far).toBeGreaterThan(far);
});

it.each([
  [['study', 'absent.csv', '--out', 'unused', '--recipe', 'wu2016'], /^error: Cannot read absent\.csv/],
  [['study', 'absent.csv', '--out', 'unused', '--threads', 'many'], /--threads.*whole number/],
  [['studdy'], /unknown command.*\n.*study/],
])('ends with a plain message and status 2: %j', async (args, message) => {
  expect(await voxproof(args, { cwd: scratch() })).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
