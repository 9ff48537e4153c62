import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { encodeWav, loadSpeech } from '../../lib/audio/index.js';
import { detectorScore, readDetector } from '../../lib/defence/index.js';
import { voxproof } from '../support/cli.js';
import { syntheticWord } from '../support/numeric.js';
import { scratchFolders } from '../support/scratch.js';

const folder = scratchFolders()();
const write = (name, content) => (writeFileSync(join(folder, name), content), join(folder, name));
const detect = (list, ...options) => voxproof(['detect', write('list.txt', list), '--threads', '1', ...options]);

async function scoreOfNew(name, seed) {
  const path = write(name, encodeWav(syntheticWord(0.5, seed)));
  return detectorScore(await readDetector(), await loadSpeech({ path })).toFixed(4);
}
const [first, second] = [await scoreOfNew('a.wav', 1), await scoreOfNew('take  2.wav', 2)];

describe('voxproof detect', () => {
  it('prints a labelled list as a score file that voxproof metrics reads', async () => {
    const { status, stdout } = await detect('\uFEFFa.wav;Bona fide\r\n\r\ntake  2.wav  spoof\r\n');
    expect([status, stdout]).toEqual([0, `a.wav - bonafide ${first}\n"take  2.wav" - spoof ${second}\n`]);
    const metrics = await voxproof(['metrics', write('scores.txt', stdout), '--json']);
    expect(JSON.parse(metrics.stdout).eer).toBe(Number(first) > Number(second) ? 0 : 1);
  });

  it('reads a table by its header', async () => {
    const { stdout } = await detect('Label,Path,Note\nspoof,take  2.wav,odd\n');
    expect(stdout).toBe(`"take  2.wav" - spoof ${second}\n`);
  });

  it.each([
    ['a title', 'File list, January\na.wav spoof\n'],
    ['a title above a header', 'Exported from calls.xlsx;\npath;label\na.wav;spoof\n'],
    ['a sep= line', 'sep=;\npath;label\na.wav;spoof\n'],
    ['a header of two rows', 'File,Verdict\npath,label\na.wav,spoof\n'],
    ['a row of units', 'path,label\n(relative),(text)\na.wav,spoof\n'],
    ['spaces around the headings', ' path , label \na.wav,spoof\n'],
  ])('passes over %s', async (_, list) => {
    expect(await detect(list)).toMatchObject({ status: 0, stdout: `a.wav - spoof ${first}\n` });
  });

  it('does not take a missing first file for a title', async () => {
    expect(await detect('absent.wav\na.wav\n')).toMatchObject({
      status: 2,
      stdout: `absent.wav nan\na.wav ${first}\n`,
    });
  });

  it('refuses a label that it does not know', async () => {
    const { status, stderr } = await detect('path,label\na.wav,fake\n');
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('line 2: expected bonafide or spoof but found "fake"'),
    ]);
  });

  it("finds an ASVspoof protocol's trials in a folder", async () => {
    const score = await scoreOfNew('LA_E_1.flac', 3);
    const { stdout } = await detect('LA_0039 LA_E_1 - A11 spoof\n', '--trials', folder);
    expect(stdout).toBe(`LA_E_1 A11 spoof ${score}\n`);
  });

  it('scores the other files when one cannot be read, and names its line', async () => {
    write('silent.wav', encodeWav({ samples: new Float32Array(800), sampleRate: 16000 }));
    const { status, stdout, stderr } = await detect('a.wav\nabsent.wav\nsilent.wav\n');
    expect([status, stdout]).toEqual([2, `a.wav ${first}\nabsent.wav nan\nsilent.wav nan\n`]);
    expect(stderr).toMatch(/^error: .*list.txt, line 2: Cannot read .*absent.wav[^\n]*\n$/);
  });

  it('refuses an empty list', async () => {
    expect(await detect('\n')).toMatchObject({ status: 2, stderr: expect.stringContaining('names no recordings') });
  });
});
