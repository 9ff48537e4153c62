import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { voxproof } from '../support/cli.js';
import { scratchFolders } from '../support/scratch.js';
import { saved, say, withAlice } from '../verifier/voices.js';

const folder = scratchFolders();

describe('voxproof verify', () => {
  const cwd = folder();
  const [genuine, impostor] = (['alice', 'bob'] as const).map((speaker) => saved(cwd, speaker, say(speaker, 1)));

  it('exits with 0 when it accepts, 1 when it rejects and 2 on an error', async () => {
    const [store, storeKey] = [join(cwd, 'voices.db'), 'k'.repeat(32)];
    await withAlice({ store, storeKey });
    const verify = (...args: string[]) =>
      voxproof(['verify', ...args, '--store', store, '--no-defences'], { env: { VOXPROOF_STORE_KEY: storeKey } });

    const accepted = await verify('alice', genuine, '--json');
    expect([accepted.status, JSON.parse(accepted.stdout)]).toEqual([
      0,
      { accepted: true, score: expect.any(Number), reason: null },
    ]);
    expect(await verify('alice', impostor)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^rejected \(voice-mismatch\): .*; score -?\d/),
    });
    expect(await verify('alise', genuine)).toMatchObject({ status: 2, stderr: 'error: "alise" is not enrolled\n' });
  });

  it('does not create a store that is missing', async () => {
    const { status, stderr } = await voxproof(['verify', 'alice', genuine], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining('voxproof.db')]);
    expect(existsSync(join(cwd, 'voxproof.db'))).toBe(false);
  });
});
