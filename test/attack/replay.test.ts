import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { highPass, lowPass, lowShelf, resonance } from '../../lib/attack/channel/filters.js';
import {
  addBackgroundNoise,
  applyResponse,
  createAttack,
  drawChannel,
  generateRoom,
  listImpulseResponses,
  loadImpulseResponses,
  playThrough,
  replayRecording,
} from '../../lib/attack/index.js';
import { encodeWav } from '../../lib/audio/index.js';
import { biquadFilter, convolve, signalLevel } from '../../lib/dsp/index.js';
import { noTestData, testData } from '../support/data.js';
import { maxError, rms, seededNoise, tone } from '../support/numeric.js';
import { scratchFolders } from '../support/scratch.js';
import { batchOf, say, silence } from './voices.js';

const scratch = scratchFolders();
const decibels = (ratio: number) => 20 * Math.log10(ratio);
const seeds = fc.nat(2 ** 32 - 1);

/** The delay, in samples, at which `heard` is most like `played`. */
function delayOf(played: Float32Array, heard: Float32Array) {
  const likeness = convolve(heard, played.toReversed()).map(Math.abs);
  return likeness.indexOf(Math.max(...likeness)) - (played.length - 1);
}

describe('the pieces of a channel', () => {
  test.each([
    ['low-pass at its corner', lowPass(3000), 3000, -3.01],
    ['low-pass far under it', lowPass(3000), 100, 0],
    ['high-pass at its corner', highPass(300, 2), 300, 6.02],
    ['high-pass far over it', highPass(300), 6000, 0],
    ['resonance at its centre', resonance(1000, 2, -7), 1000, -7],
    ['resonance far from it', resonance(1000, 2, -7), 7000, 0],
    ['shelf far under its corner', lowShelf(2000, 12), 40, 12],
  ])('%s has the gain of its analogue filter', (_, section, hertz, gainDb) => {
    const { samples } = tone(hertz, 1);
    const settled = biquadFilter(samples, [section]).subarray(8000);
    expect(decibels(rms(settled) / rms(samples))).toBeCloseTo(gainDb, 1);
  });

  test("a room's tail is 3 to 18 dB under the direct sound, and its second half 30 dB under its first", () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const room = generateRoom(seed);
        const tailDb = decibels(Math.hypot(...room.subarray(1)) / room[0]);
        expect(Math.abs(tailDb + 10.5)).toBeLessThanOrEqual(7.51);
        const half = room.length >> 1;
        expect(Math.abs(decibels(rms(room.subarray(half)) / rms(room.subarray(1, half))) + 29)).toBeLessThan(5);
      }),
    );
  });

  test('a response is timed by its strongest arrival', () => {
    const response = new Float32Array(500);
    [response[100], response[400]] = [-0.8, 0.6];
    const click = new Float32Array(1000);
    click[10] = 1;
    const heard = applyResponse(click, response);
    expect([heard[10], heard[310]]).toEqual([expect.closeTo(-0.8, 4), expect.closeTo(0.6, 4)]);
  });

  test('noise is as far under the signal as asked', () => {
    const { samples } = tone(440, 1);
    const noise = addBackgroundNoise(samples, 5, 23).map((value, n) => value - samples[n]);
    expect(decibels(rms(samples) / rms(noise))).toBeCloseTo(23, 2);
  });

  test('the loudspeaker distorts and the clock drifts as the channel says', () => {
    const clean = { drive: 0, response: Float32Array.of(1), speed: 1, signalToNoiseDb: Infinity, noiseSeed: 0 };
    const { samples } = tone(200, 1);
    const distorted = samples.map((value) => Math.tanh(2 * value));
    const gain = rms(samples) / rms(distorted);
    const expected = distorted.map((value) => value * gain);
    const middle = (values: Float32Array) => values.subarray(200, -200);
    expect(maxError(middle(playThrough(samples, { ...clean, drive: 1 })), middle(expected))).toBeLessThan(1e-3);
    const faster = playThrough(samples, { ...clean, speed: 1.0001 });
    expect(maxError(middle(faster), middle(tone(200.02, 1).samples))).toBeLessThan(1e-3);
  });
});

describe('replay', () => {
  test('keeps length, timing and level, and changes the sound', () => {
    const played = seededNoise(3000, 1, 0.05);
    fc.assert(
      fc.property(seeds, (seed) => {
        const heard = playThrough(played, drawChannel(seed));
        expect(heard).toHaveLength(played.length);
        expect(Math.abs(delayOf(played, heard))).toBeLessThan(16);
        expect(rms(heard)).toBeCloseTo(rms(played), 5);
        expect(maxError(heard, played)).toBeGreaterThan(0.02);
      }),
    );
  });

  test('never clips and is never NaN, at any length and level', () => {
    fc.assert(
      fc.property(seeds, fc.nat(2000), fc.constantFrom(0, 1e-38, 1e-20, 1e-4, 1, 32768), (seed, length, level) => {
        const heard = playThrough(seededNoise(length, seed, level), drawChannel(seed));
        expect(heard).toHaveLength(length);
        expect(heard.every((value) => Math.abs(value) < 1)).toBe(true);
      }),
    );
  });

  test("depends on a recording's seed, not on its batch", async () => {
    const attack = await createAttack('replay', { vocoder: 'mlsa', shrinkCovariances: true });
    if (attack.kind !== 'playback') throw new Error('Replay is playback');
    const audio = say('bob', 'one');
    const [first, , third] = await attack.spoof(batchOf([audio, silence, audio], 'mlsa', [1, 2, 3]));
    expect(third.audio).toEqual(await replayRecording(audio, { seed: 3 }));
    expect(maxError(first.audio.samples, third.audio.samples)).toBeGreaterThan(0.01);
  });
});

describe('measured impulse responses', () => {
  function click(delay: number, height = 0.5) {
    const samples = new Float32Array(delay + 1);
    samples[delay] = height;
    return encodeWav({ samples, sampleRate: 48000 });
  }

  function folderOf(files: Record<string, Uint8Array | string>) {
    const folder = scratch();
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(join(folder, path, '..'), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return folder;
  }

  const clicks = { 'loudspeakers/a.wav': click(0), 'rooms/b.wav': click(900), 'microphones/c.wav': click(30) };

  test('pure delays at another rate leave only the drift', async () => {
    const { samples } = tone(500, 0.25);
    const heard = await replayRecording({ samples, sampleRate: 16000 }, { impulseResponses: folderOf(clicks) });
    expect(rms(heard.samples.map((value, n) => value - samples[n])) / rms(samples)).toBeLessThan(0.06);
  });

  test('are listed in order, in any letter case, without the files that lie beside them', async () => {
    const names = ['Loudspeakers/a.WAV', 'Loudspeakers/b.flac', 'rooms/c.wav', 'microphones/d.aif'];
    const others = ['rooms/LICENSE.txt', 'rooms/._c.wav', 'rooms/.DS_Store', 'notes.wav'];
    const folder = folderOf(Object.fromEntries([...others, ...names.toReversed()].map((name) => [name, ''])));
    expect((await listImpulseResponses(folder)).map((path) => relative(folder, path))).toEqual(names);
  });

  test('a wrong folder is named, with the cause', async () => {
    const folder = folderOf(clicks);
    await expect(listImpulseResponses(join(folder, 'absent'))).rejects.toThrow(/absent: no such file/);
    await expect(listImpulseResponses(join(folder, 'rooms'))).rejects.toThrow(/rooms has no loudspeakers\/ folder/);
    writeFileSync(join(folder, 'rooms/b.wav'), click(9, 0));
    await expect(loadImpulseResponses(folder)).rejects.toThrow(/b\.wav is silent/);
    writeFileSync(join(folder, 'rooms/b.wav'), 'not audio');
    await expect(loadImpulseResponses(folder)).rejects.toThrow(/Cannot decode .*b\.wav/);
    rmSync(join(folder, 'rooms/b.wav'));
    await expect(listImpulseResponses(folder)).rejects.toThrow(/rooms holds no WAV/);
  });

  test.skipIf(noTestData)('real ones keep a recording in step to within a frame shift', async () => {
    const measured = await loadImpulseResponses(testData('impulse-responses'));
    const played = seededNoise(3000, 1, 0.05);
    for (let seed = 0; seed < 20; seed++) {
      const heard = playThrough(played, drawChannel(seed, measured));
      expect(Math.abs(delayOf(played, heard))).toBeLessThan(160);
      expect(signalLevel(heard).rms).toBeCloseTo(rms(played), 5);
    }
  });
});
