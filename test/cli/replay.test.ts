import { existsSync, linkSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replayRecording } from '../../lib/attack/index.js';
import { decodeAudio, encodeWav } from '../../lib/audio/index.js';
import { signalLevel } from '../../lib/dsp/index.js';
import { voxproof } from '../support/cli.js';
import { maxError, tone } from '../support/numeric.js';
import { scratchFolders } from '../support/scratch.js';

const scratch = scratchFolders();
const squareWave = encodeWav({ samples: tone(150, 0.5, 44100).samples.map(Math.sign), sampleRate: 44100 });

function withRecording() {
  const cwd = scratch();
  writeFileSync(join(cwd, 'in.wav'), squareWave);
  return { cwd, replay: (...args: string[]) => voxproof(['replay', 'in.wav', ...args], { cwd }) };
}

test("writes the library's replay of a full-scale recording, unclipped", async () => {
  const { cwd, replay } = withRecording();
  expect(await replay('--out', 'new/out.wav', '--seed', '7')).toMatchObject({ status: 0, stderr: '' });
  const { samples, sampleRate } = await decodeAudio({ path: join(cwd, 'new/out.wav') });
  expect([sampleRate, samples.length]).toEqual([16000, 8000]);
  expect(signalLevel(samples).peak).toBeCloseTo(0.99, 3);
  expect(maxError(samples, (await replayRecording(squareWave, { seed: 7 })).samples)).toBeLessThan(1e-4);
});

test('never overwrites its input, under any name', async () => {
  const { cwd, replay } = withRecording();
  symlinkSync('in.wav', join(cwd, 'soft.wav'));
  linkSync(join(cwd, 'in.wav'), join(cwd, 'hard.wav'));
  for (const out of ['./in.wav', 'absent/../in.wav', 'soft.wav', 'hard.wav']) {
    const stderr = expect.stringContaining('would overwrite the input in.wav');
    expect(await replay('--out', out, '--force')).toMatchObject({ status: 2, stderr });
  }
  expect(readFileSync(join(cwd, 'in.wav'))).toEqual(squareWave);
});

test('replaces another file only when forced', async () => {
  const { cwd, replay } = withRecording();
  writeFileSync(join(cwd, 'out.wav'), 'precious');
  expect((await replay('--out', 'out.wav')).stderr).toContain('Add --force');
  expect(readFileSync(join(cwd, 'out.wav'), 'utf8')).toBe('precious');
  expect((await replay('--out', 'out.wav', '--force')).status).toBe(0);
  expect(readFileSync(join(cwd, 'out.wav'), 'latin1')).toMatch(/^RIFF/);
});

test.each([
  [['--out', 'out.mp3'], 'ends in .wav'],
  [['--out', 'out.wav', '--impulse-responses', '.'], 'has no loudspeakers/ folder'],
])('%j is refused, and nothing is written', async (args, cause) => {
  const { cwd, replay } = withRecording();
  expect(await replay(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(existsSync(join(cwd, args[1]))).toBe(false);
});
