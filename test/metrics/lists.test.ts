import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readScores } from '../../lib/metrics/index.js';
import { readKeyedScores } from '../../lib/metrics/lists/keyed-scores.js';
import { scratchFolders } from '../support/scratch.js';
import { readTexts, SAMPLES } from './support.js';

const scratch = scratchFolders();

const withSeparator = (separator: string) => (text: string) => text.replace(/[ \t,]/g, separator);
const SAVED_AS: Record<string, (text: string) => string> = {
  'it is': (text) => text,
  'BOM and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  CR: (text) => text.replaceAll('\n', '\r'),
  'no last newline': (text) => text.trimEnd(),
  tabs: withSeparator('\t'),
  'commas and spaces': withSeparator(', '),
  'semicolons and decimal commas': (text) => withSeparator(';')(text).replaceAll('.', ','),
  'quoted fields': (text) => withSeparator(',')(text).replace(/[^,\n]+/g, '"$&"'),
  'empty rows and columns': (text) => withSeparator(',')(text).replaceAll('\n', ',,\n,,,\n\n'),
  'a title and a comment': (text) => `Scores of the second run\n\n# threshold 0.5\n${text}`,
  capitals: (text) => text.replace(/[a-z_-]{4,}/g, (word) => word.toUpperCase()),
};

describe.each(Object.entries(SAMPLES))('%s', (_, { scores, key, expected }) => {
  it.each(Object.entries(SAVED_AS))('reads when saved as %s', async (_, save) => {
    expect(await readTexts(save(scores), key && save(key), 7)).toEqual(expected);
  });
});

describe('names and numbers', () => {
  const read = async (scores: string, key?: string) => {
    const { genuine, impostor } = await readTexts(scores, key);
    return [genuine, impostor];
  };

  it.each([
    ['leading zeros', '007 1 2\n7 1 3', '7 1 nontarget\n007 1 target'],
    ['backslashes', 'a x\\1.wav 2\na x\\2.wav 3', 'a x/1.wav target\na x/2.wav nontarget'],
    ['spaces in paths', 'a\tmy 1.wav\t2\na\tmy 2.wav\t3', 'a,my 1.wav,target\na,my 2.wav,nontarget'],
    ['composed accents', 'a e\u0301 2\na صوت 3', 'a \u00e9 target\na صوت nontarget'],
    ['mixed white space', 'a u1\t2\n  a   u2\t3 ', 'a u1 target\na\u00A0u2 \tnon-target'],
    ['numbered trials', '1 2\n0 3', '0 nontarget\n1 target'],
    ['columns in another order', 'Score,Test,Model\n2,u1,a\n3,u2,a', 'a u1 target\na u2 nontarget'],
    ['a title with the words of a header', 'Test scores\na u1 2\na u2 3', 'a u1 target\na u2 nontarget'],
    ['labels written as floats', '1.000000e+00 2e0\n-1.000000e+00 3', undefined],
  ])('keeps %s', async (_, scores, key) => {
    expect(await read(scores, key)).toEqual([[2], [3]]);
  });

  it('takes nan as a failure to acquire', async () => {
    expect(await read('1 NaN\n1 2\n-1 -nan')).toEqual([[-Infinity, 2], [-Infinity]]);
  });

  it('matches many trials in any order', async () => {
    const trials = Array.from({ length: 20_000 }, (_, i) => ({ name: `m${i % 100} u${Math.floor(i / 100)}`, i }));
    const key = trials.map(({ name, i }) => `${name} ${i % 7 === 0 ? 'target' : 'nontarget'}`).join('\n');
    const [genuine] = await read(
      trials
        .map(({ name, i }) => `${name} ${i}`)
        .reverse()
        .join('\n'),
      key,
    );
    expect(genuine).toEqual(
      trials
        .map(({ i }) => i)
        .filter((i) => i % 7 === 0)
        .reverse(),
    );
  });
});

describe('errors', () => {
  const key = 'a u1 target\n\na u2 nontarget\n';

  it.each([
    ['a u1 1\n', key, 'key, line 3: trial "a u2" has no score in scores'],
    ['a u1 1\na u2 0\na u3 0', key, 'scores, line 3: trial "a u3" is not in the key'],
    ['a u1 1\r\na u2 0\r\na u1 1', key, 'scores, line 3: trial "a u1" is a duplicate of line 1'],
    ['a u1 1\na u2 0', `${key}a u2 target`, 'key, line 4: trial "a u2" is a duplicate of line 3'],
    ['a u1 1 target\na u1 0 nontarget', undefined, 'scores, line 2: trial "a u1" is a duplicate of line 1'],
    ['a u1 1 target\na u2 0 target', key, 'line 2: trial "a u2" is target here but nontarget in key, line 3'],
    ['a u1 1\na u2 0', undefined, 'need a key (--key)'],
    ['a u1 1\na u2', key, 'line 2: expected 3 fields'],
    ['a,u1,1\na,u2,', key, 'line 2: expected a finite score'],
    ['a,u1,1\n,u2,0', key, 'line 2: the name in column 1 is missing'],
    ['1 1\n-1 0x10', undefined, 'line 2: expected a finite score'],
    ['1 1\n-1 inf', undefined, 'line 2: expected a finite score'],
    ['label,score\n1,NA\n0,1', undefined, 'line 2: expected a finite score'],
    ['E1 1', 'S E1 - - - spoof notrim eval\nS E2 - - - spoof notrim evl', 'line 2: expected eval'],
    ['1 1\n2 1', undefined, 'line 2: expected target'],
    ['1 0.5\n-1 1,234', undefined, 'line 2: "1,234" is ambiguous, as line 1 has "."'],
    ['a u0 3 targte\na u1 1 target\na u2 0 nontarget', undefined, 'line 1: expected target'],
    ['a u0 0.5\na u1 1 target\na u2 0 nontarget', undefined, 'line 1: expected 4 fields'],
    ['1\n1 1\n-1 0', undefined, 'line 1: expected 2 fields'],
    ['1 target\n0 bonafide', undefined, 'line 2: a bonafide trial cannot follow'],
    ['1 1\n1 2', undefined, 'scores has no non-target or spoofed trials'],
    ['label,score\n', undefined, 'scores has no trials'],
    ['\n', undefined, 'scores has no trials'],
    ['1\0 \x001\0', undefined, 'not UTF-8'],
  ])('names the cause in %j', async (scores, key, message) => {
    await expect(readTexts(scores, key, 7)).rejects.toMatchObject({
      code: 'INVALID_SCORES',
      message: expect.stringContaining(message),
    });
  });

  it('refuses an endless line', async () => {
    await expect(readTexts('1'.repeat(1e6))).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  });

  it('names a file that cannot be read', async () => {
    await expect(readScores(join(scratch(), 'none.txt'))).rejects.toThrow(/none\.txt: no such file/);
    await expect(readScores(scratch())).rejects.toThrow(/it is a folder/);
  });
});

it('looks up Kaldi-style scores by trial, in any order', async () => {
  const [path, key] = [join(scratch(), 'scores.txt'), join(scratch(), 'trials')];
  writeFileSync(path, 'a u1\t1.5\n\nb u2\tnan\n');
  writeFileSync(key, 'b u2 nontarget\na u1 target\n');
  const scoreOf = await readKeyedScores(path, key);
  expect([scoreOf('a', 'u1'), scoreOf('b', 'u2'), scoreOf('a', 'u2')]).toEqual([1.5, -Infinity, undefined]);
});
