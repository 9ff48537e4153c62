import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { encodeWav } from '../../lib/audio/index.js';
import { readSpeakerModel } from '../../lib/speaker/default/index.js';
import { say } from '../speaker/default/voices.js';
import { voxproof } from '../support/cli.js';
import { scratchFolders } from '../support/scratch.js';

const folder = scratchFolders();
const SILENCE = encodeWav({ samples: new Float32Array(16000), sampleRate: 16000 });

/** A folder whose manifest.csv lists synthetic recordings, with no roles. */
function corpus(speakers: number, takes: number) {
  const cwd = folder();
  const lines = Array.from({ length: speakers * 2 * takes }, (_, i) => {
    const [speaker, phrase] = [`s${i % speakers}`, `p${Math.floor(i / speakers) % 2}`];
    writeFileSync(join(cwd, `${i}.wav`), encodeWav(say(speaker, phrase, i)));
    return `${i}.wav,${speaker},${phrase}`;
  });
  writeFileSync(join(cwd, 'manifest.csv'), ['path,speaker,phrase', ...lines].join('\n'));
  return cwd;
}

const train = (cwd: string, ...flags: string[]) =>
  voxproof(['train', 'manifest.csv', '--out', 'model.safetensors', ...flags], { cwd });

describe('voxproof train', () => {
  it('adapts the bundled model, reports its calibration and names a recording that it leaves out', async () => {
    const cwd = corpus(4, 6);
    writeFileSync(join(cwd, '0.wav'), SILENCE);
    const { status, stdout, stderr } = await train(cwd, '--adapt');
    expect(stderr).toMatch(/^Left out .*0\.wav: the recording is silent/);
    expect(stdout).toMatch(/wide band, as recorded +\d+ +\d+ +[\d.]+%/);
    expect(status).toBe(0);
    expect((await readSpeakerModel(join(cwd, 'model.safetensors'))).id).not.toBe((await readSpeakerModel()).id);
  });

  it('refuses a manifest that gives too few trials before it reads any audio', async () => {
    const cwd = corpus(2, 4);
    writeFileSync(join(cwd, '0.wav'), 'not audio');
    expect(await train(cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining('gives at most 24 and 44.') });
  });

  it('writes no model that it cannot calibrate', async () => {
    const cwd = corpus(3, 6);
    for (let i = 0; i < 18; i++) writeFileSync(join(cwd, `${i}.wav`), SILENCE);
    expect(await train(cwd, '--adapt')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('and the recordings give'),
    });
    expect(existsSync(join(cwd, 'model.safetensors'))).toBe(false);
  });

  it('keeps an existing file', async () => {
    const cwd = folder();
    writeFileSync(join(cwd, 'model.safetensors'), 'mine');
    expect(await train(cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
    expect(readFileSync(join(cwd, 'model.safetensors'), 'utf8')).toBe('mine');
  });
});
