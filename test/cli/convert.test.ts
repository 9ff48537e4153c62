import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyse, melCepstralDistortion } from '../../lib/attack/index.js';
import { decodeAudio, encodeWav } from '../../lib/audio/index.js';
import { amplify, signalLevel } from '../../lib/dsp/index.js';
import { parallelOf, say, silence } from '../attack/voices.js';
import { voxproof } from '../support/cli.js';
import { scratchFolders } from '../support/scratch.js';

const cwd = scratchFolders()();
const phrases = ['1', '2', '3', '4', '5', '6'];
for (const speaker of ['bob', 'alice'] as const) {
  for (const phrase of [...phrases, 'new']) {
    const { samples, sampleRate } = say(speaker, phrase);
    const fullScale = amplify(samples, 1 / signalLevel(samples).peak);
    writeFileSync(join(cwd, `${speaker}-${phrase}.wav`), encodeWav({ samples: fullScale, sampleRate }));
  }
}
writeFileSync(join(cwd, 'silent.wav'), encodeWav(silence));

const takes = (speaker: string) => phrases.map((phrase) => `${speaker}-${phrase}.wav`);
const convert = (target: string[], ...args: string[]) =>
  voxproof(['convert', 'bob-new.wav', '--source', ...takes('bob'), '--target', ...target, ...args], { cwd });
const read = (name: string) => decodeAudio({ path: join(cwd, name) });

test.each([
  ['default.wav', []],
  ['differential.wav', ['--method', 'differential']],
])('%s sounds more like the target, and does not clip', async (out, args) => {
  expect(await convert(takes('alice'), '--out', out, ...args)).toMatchObject({ status: 0, stderr: '' });
  const audio = await Promise.all([out, 'bob-new.wav', 'alice-new.wav'].map(read));
  const [converted, source, target] = audio.map((one) => analyse(one, 'mlsa'));
  const { alignment } = parallelOf(source, target);
  const [after, before] = [converted, source].map(({ melCepstrum }) =>
    melCepstralDistortion(melCepstrum, target.melCepstrum, alignment),
  );
  expect(after).toBeLessThan(0.95 * before);
  expect(signalLevel(audio[0].samples).peak).toBeLessThan(0.995);
});

test('never overwrites a training recording', async () => {
  const before = readFileSync(join(cwd, 'alice-2.wav'));
  const { status, stderr } = await convert(takes('alice'), '--out', 'alice-2.wav', '--force');
  expect([status, stderr]).toEqual([2, expect.stringContaining('would overwrite the input alice-2.wav')]);
  expect(readFileSync(join(cwd, 'alice-2.wav')).equals(before)).toBe(true);
});

test.each([
  ['they name 6 and 5', takes('alice').slice(1)],
  ['no speech in silent.wav', takes('alice').with(2, 'silent.wav')],
  ['Cannot read absent.wav', takes('alice').with(2, 'absent.wav')],
])('says "%s", and writes nothing', async (cause, target) => {
  expect(await convert(target, '--out', 'refused.wav')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
  expect(existsSync(join(cwd, 'refused.wav'))).toBe(false);
});
