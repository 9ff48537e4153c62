import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { voxproof } from '../support/cli.js';
import { scratchFolders } from '../support/scratch.js';
import { saved, takesOf } from '../verifier/voices.js';

const folder = scratchFolders();

describe('voxproof enroll', () => {
  const cwd = folder();
  const takes = takesOf('alice').map((audio, index) => saved(cwd, `take ${index}`, audio));

  it('enrols into voxproof.db, and replaces only when asked', async () => {
    expect(await voxproof(['enroll', 'alice', ...takes], { cwd })).toMatchObject({ status: 0, stderr: '' });
    expect(existsSync(join(cwd, 'voxproof.db'))).toBe(true);
    const again = await voxproof(['enroll', 'alice', ...takes], { cwd });
    expect(again).toMatchObject({ status: 2, stderr: expect.stringContaining('already enrolled') });
    const replaced = await voxproof(['enroll', 'alice', ...takes, '--replace', '--json'], { cwd });
    expect(JSON.parse(replaced.stdout)).toMatchObject({ id: 'alice', failures: 0 });
  });

  it('takes "bundled" for the bundled model, as verify does', async () => {
    expect(await voxproof(['enroll', 'ann', ...takes, '--model', 'bundled'], { cwd })).toMatchObject({ status: 0 });
    const verified = await voxproof(['verify', 'ann', takes[0], '--model', 'bundled', '--no-defences'], { cwd });
    expect(verified).toMatchObject({ status: 0, stderr: '' });
  });

  it('does not mistake the first take for a forgotten id', async () => {
    const { status, stderr } = await voxproof(['enroll', ...takes], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining('the id comes before the takes')]);
  });

  it('says that a folder is no store', async () => {
    expect((await voxproof(['enroll', 'bob', ...takes, '--store', cwd])).stderr).toContain('it is a folder');
  });

  it('names the file of a take that it cannot use', async () => {
    const silent = saved(cwd, 'muted', { samples: new Float32Array(16000), sampleRate: 16000 });
    const { status, stderr } = await voxproof(['enroll', 'bob', ...takes, silent], { cwd });
    expect([status, stderr]).toEqual([2, `error: Cannot use ${silent}: the recording is silent\n`]);
  });
});
