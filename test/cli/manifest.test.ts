import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readManifest } from '../../lib/corpus/index.js';
import { voxproof } from '../support/cli.js';
import { scratchFolders } from '../support/scratch.js';

const scratch = scratchFolders();
const PATTERN = '{phrase}/{speaker}_NO_{session}.wav';
const TAKES = ['001', '002', '=1+1'].flatMap((speaker) => [1, 2].map((take) => `open, now/${speaker}_NO_0${take}.wav`));

function projectWith(files: string[]) {
  const cwd = scratch();
  for (const file of files) {
    mkdirSync(join(cwd, 'data', file, '..'), { recursive: true });
    writeFileSync(join(cwd, 'data', file), '');
  }
  return { cwd, run: (...args: string[]) => voxproof(['manifest', 'data', ...args], { cwd }) };
}

test('a printed manifest works wherever it is saved, and other files are reported', async () => {
  const { cwd, run } = projectWith([...TAKES, 'notes.txt', 'open, now/._001_NO_01.wav']);
  symlinkSync('..', join(cwd, 'data/open, now/loop'));
  const { status, stdout, stderr } = await run('--pattern', PATTERN);
  expect(status).toBe(0);
  expect(stderr).toMatch(/listed: 6\n.*do not match the pattern: 1\n {2}notes.txt\n$/);
  expect(stdout).toContain(`"'=1+1"`);

  const path = join(scratch(), 'list.csv');
  writeFileSync(path, stdout);
  const { rows } = await readManifest(path);
  expect(rows.map(({ speaker }) => speaker)).toEqual(['=1+1', '=1+1', '001', '001', '002', '002']);
  expect(rows.every((row) => row.phrase === 'open, now' && existsSync(row.path))).toBe(true);
});

test('--out writes paths from its own folder, and replaces a file only when forced', async () => {
  const { cwd, run } = projectWith(['a/x.wav', 'a/y.wav']);
  const args = ['--pattern', '{speaker}/*.wav', '--out', 'lists/all.csv'];
  await run(...args);
  const path = join(cwd, 'lists/all.csv');
  const expected = 'path,speaker,phrase,session\n../data/a/x.wav,a,pass-phrase,1\n../data/a/y.wav,a,pass-phrase,2\n';
  expect(readFileSync(path, 'utf8')).toBe(expected);

  writeFileSync(path, 'edited');
  expect(await run(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(readFileSync(path, 'utf8')).toBe('edited');
  await run(...args, '--force');
  expect(readFileSync(path, 'utf8')).toBe(expected);
});

test.each([
  ['up/a_1.wav', PATTERN, /Nothing in data matches.*such as up\/a_1.wav/],
  ['a_turn_on.wav', '{speaker}_{phrase}.wav', /can be read as speaker "a", phrase "turn_on", or as speaker "a_turn"/],
  ['a\\b.wav', '{speaker}.wav', /cannot be written in a manifest/],
])('%s is refused', async (file, pattern, cause) => {
  const outcome = await projectWith([file]).run('--pattern', pattern);
  expect(outcome).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });
});
