import { execFileSync, execSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { encodeWav } from '../lib/audio/index.js';
import { synthesiseUtterance } from '../lib/corpus/index.js';
import { cliPath } from './support/cli.js';
import { noTestData, testData } from './support/data.js';
import { lacks } from './support/programs.js';
import { scratchFolders } from './support/scratch.js';

const scratch = scratchFolders();

function example(containing: string) {
  const blocks = [...readFileSync('README.md', 'utf8').matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);
  return blocks.find((code) => code.includes(containing))!;
}

describe("the README's examples", () => {
  it.skipIf(noTestData)('accept the enrolled speaker', () => {
    const cwd = scratch();
    mkdirSync(join(cwd, 'node_modules'));
    symlinkSync(resolve('.'), join(cwd, 'node_modules/voxproof'), 'junction');
    for (const [name, take] of Object.entries({ take1: 1, take2: 4, take3: 7, attempt: 2 })) {
      copyFileSync(testData(`words/audio/s01/record_${take}.flac`), join(cwd, `${name}.wav`));
    }
    const program = `${example('createVerifier')}console.log(JSON.stringify({ accepted, score, reason }));`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', program], { cwd, encoding: 'utf8' });
    expect(JSON.parse(output)).toEqual({ accepted: true, score: expect.any(Number), reason: null });
  });

  it.skipIf(lacks('sh'))('go from a folder of recordings to a report', () => {
    const cwd = scratch();
    for (const phrase of ['one', 'two', 'three', 'four', 'five', 'six']) {
      mkdirSync(join(cwd, 'corpus', phrase), { recursive: true });
      for (const speaker of ['a', 'b', 'c', 'd', 'e', 'f']) {
        for (const session of '123456789') {
          const audio = synthesiseUtterance({ speaker, gender: 'm', phrase, session, seconds: 1 });
          writeFileSync(join(cwd, 'corpus', phrase, `${speaker}_${session}.wav`), encodeWav(audio));
        }
      }
    }
    const commands = example('voxproof study').replaceAll('npx voxproof', `"${process.execPath}" "${cliPath}"`);
    expect(execSync(`set -e\n${commands}`, { cwd, encoding: 'utf8', stdio: 'pipe' })).toMatch(/TD-HMM[^]*JD-GMM/);
    expect(existsSync(join(cwd, 'results/report.html'))).toBe(true);
  });
});

it('links only to pages and headings that exist', () => {
  const anchorsOf = (page: string) =>
    [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const pages = [
    'README.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => join('docs', name)),
  ];
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
