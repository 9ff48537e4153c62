import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeAudio, encodeWav, loadSpeech } from '../../lib/audio/index.js';
import { scratchFolders } from '../support/scratch.js';
import { bytesOf, chunk, formatChunk, riff, signalToError, speech, speechWav, sphere } from './support.js';

const scratch = scratchFolders();
const words = bytesOf(Int16Array.of(0, 16384, -32768, 8192));
const values = [0, 0.5, -1, 0.25];

const samplesOf = async (file: Uint8Array) => [...(await decodeAudio(file)).samples];
const refusal = (code: string, message: RegExp) => ({ code, message: expect.stringMatching(message) });
const floats = (channels: number, samples: Float32Array) =>
  riff(formatChunk({ tag: 3, bits: 32, channels }), chunk('data', bytesOf(samples)));

describe('inputs', () => {
  test('bytes at any offset, a path under any name, and samples all give the same waveform', async () => {
    const path = join(scratch(), 'take.mp3');
    writeFileSync(path, speechWav);
    const waveform = await decodeAudio(speechWav);
    const shifted = Buffer.concat([Buffer.alloc(1), speechWav]).subarray(1);
    for (const input of [shifted, new Uint8Array(speechWav).buffer, { path }, waveform]) {
      expect(signalToError(waveform.samples, (await decodeAudio(input)).samples)).toBe(Infinity);
    }
  });

  test.each([
    ['take.wav'],
    [null],
    [undefined],
    [{}],
    [{ path: 7 }],
    [[1, 2]],
    [{ samples: [0], sampleRate: 16000 }],
    [{ samples: new Int16Array(1), sampleRate: 16000 }],
    [{ samples: new Float32Array(1) }],
  ])('refuses %o', (input) => expect(decodeAudio(input)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' }));

  test('errors name the file and the cause', async () => {
    const folder = scratch();
    const path = join(folder, 'take.wav');
    await expect(decodeAudio({ path })).rejects.toMatchObject(refusal('FILE_UNREADABLE', /take\.wav: no such file/));
    await expect(decodeAudio({ path: folder })).rejects.toMatchObject(refusal('FILE_UNREADABLE', /not a regular/));
    writeFileSync(path, '');
    await expect(decodeAudio({ path })).rejects.toMatchObject(refusal('DAMAGED_AUDIO', /take\.wav: it is empty/));
    await expect(decodeAudio(Buffer.from('<html>'), { name: 'upload' })).rejects.toMatchObject(
      refusal('UNSUPPORTED_AUDIO', /^Cannot decode upload: it is not WAV/),
    );
  });

  test.each([NaN, Infinity, 1e30])('refuses a sample of %d', async (sample) => {
    const samples = Float32Array.of(0, sample);
    for (const input of [{ samples, sampleRate: 16000 }, floats(1, samples)]) {
      await expect(decodeAudio(input)).rejects.toMatchObject(refusal('DAMAGED_AUDIO', /sample 1 is/));
    }
  });

  test('loadSpeech gives 16 kHz', async () => {
    const tone = (rate: number) => Float32Array.from({ length: rate }, (_, i) => Math.sin((2000 * i) / rate) / 2);
    const { samples, sampleRate } = await loadSpeech({ samples: tone(44100), sampleRate: 44100 });
    expect([sampleRate, samples.length]).toEqual([16000, 16000]);
    expect(signalToError(tone(16000).subarray(200, -200), samples.subarray(200))).toBeGreaterThan(60);
    expect((await loadSpeech({ samples: new Float32Array(), sampleRate: 8000 })).samples).toHaveLength(0);
  });
});

describe('limits', () => {
  test.each([
    [speechWav, { maxSeconds: 1 }, /longer than the limit of 1 s/],
    [speech, { maxSeconds: 1 }, /longer than the limit of 1 s/],
    [speechWav, { maxBytes: 1000 }, /48044 bytes/],
    [riff(formatChunk({ rate: 1 }), chunk('data', words)), {}, /sample rate is 1 Hz/],
    [riff(formatChunk({ channels: 9 }), chunk('data', words)), {}, /9 channels/],
  ])('case %#', (input, limits, cause) =>
    expect(decodeAudio(input, limits)).rejects.toMatchObject(refusal('LIMIT_EXCEEDED', cause)),
  );

  test('a huge file is refused unread', async () => {
    const path = join(scratch(), 'huge.wav');
    writeFileSync(path, speechWav);
    truncateSync(path, 2 ** 33);
    await expect(decodeAudio({ path })).rejects.toMatchObject(refusal('LIMIT_EXCEEDED', /huge\.wav/));
  });

  test('a limit of NaN does not switch the check off', () =>
    expect(decodeAudio(speechWav, { maxSeconds: NaN })).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' }));
});

describe('WAV', () => {
  test('encoding rounds to the nearest step and clips', () =>
    fc.assert(
      fc.asyncProperty(fc.float32Array({ min: -2, max: 2, noNaN: true }), async (samples) => {
        const steps = [...samples].map((sample) => Math.min(32767, Math.max(-32768, Math.round(sample * 32768))));
        expect(await samplesOf(encodeWav({ samples, sampleRate: 8000 }))).toEqual(steps.map((n) => n / 32768 + 0));
      }),
    ));

  test('is not written without a sample rate, or from integer samples', () => {
    expect(() => encodeWav({ samples: new Float32Array(4) } as never)).toThrow(/for sampleRate/);
    expect(() => encodeWav({ samples: new Int16Array(4), sampleRate: 8000 } as never)).toThrow(/Float32Array/);
  });

  test('other chunks, of odd sizes too, are passed over', async () => {
    const note = chunk('LIST', Buffer.from('data!'));
    expect(await samplesOf(riff(note, formatChunk(), note, chunk('data', words), note))).toEqual(values);
    expect(await samplesOf(riff(formatChunk(), chunk('data', Buffer.alloc(0)), note))).toEqual([]);
  });

  test.each([0, 0x7fff0000, 0x7ffff000, 0x7fffffff, 0x80000000, 0xffffffff])('a piped size of %d', async (size) => {
    expect(await samplesOf(riff(formatChunk(), chunk('data', words, size)))).toEqual(values);
  });

  test('floats above full scale are kept', async () => {
    expect(await samplesOf(floats(1, Float32Array.of(1.5, -3)))).toEqual([1.5, -3]);
  });

  test.each([8, 0])('24 bits in 32, shifted by %d', async (shift) => {
    const data = bytesOf(Int32Array.of(1 << shift, -(2 ** 22) << shift));
    expect(await samplesOf(riff(formatChunk({ bits: 24, block: 4 }), chunk('data', data)))).toEqual([2 ** -23, -0.5]);
  });

  test('a file cut at any byte is refused', async () => {
    const file = riff(formatChunk(), chunk('data', words));
    for (let end = 12; end < file.length; end++) {
      await expect(decodeAudio(file.subarray(0, end))).rejects.toMatchObject(refusal('DAMAGED_AUDIO', /cut off/));
    }
  });
});

describe('stereo', () => {
  const withRight = async (right: (left: number, index: number) => number) => {
    const interleaved = Float32Array.from([...speech.samples].flatMap((left, index) => [left, right(left, index)]));
    return (await decodeAudio(floats(2, interleaved))).samples;
  };

  test.each([
    ['the same', (left) => left],
    ['silent', () => 0],
    ['hiss on an offset', (_, index) => 0.2 + 1e-4 * Math.sin(index ** 2)],
    ['inverted', (left) => -left],
  ])('a second channel that is %s changes nothing', async (_, right) => {
    expect(signalToError(speech.samples, await withRight(right))).toBe(Infinity);
  });

  test('two live channels are averaged', async () => {
    const mean = speech.samples.map((sample) => 0.75 * sample);
    expect(signalToError(mean, await withRight((left) => left / 2))).toBeGreaterThan(120);
  });
});

describe('SPHERE', () => {
  const fields = { sample_rate: 16000, sample_count: 4, sample_n_bytes: 2, channel_count: 1, sample_byte_format: '01' };

  test('both byte orders, and padding after the samples', async () => {
    expect(await samplesOf(sphere(fields, Buffer.concat([words, words])))).toEqual(values);
    expect(await samplesOf(sphere({ ...fields, sample_byte_format: '10' }, Buffer.from(words).swap16()))).toEqual(
      values,
    );
  });

  test.each([
    [{ sample_coding: 'pcm,embedded-shorten-v2.00' }, 'UNSUPPORTED_AUDIO', /sph2pipe -f wav/],
    [{ sample_byte_format: 'shortpack-v0' }, 'UNSUPPORTED_AUDIO', /sph2pipe -f wav/],
    [{ sample_count: 5 }, 'DAMAGED_AUDIO', /cut off/],
    [{ sample_rate: 'fast' }, 'DAMAGED_AUDIO', /sample_rate/],
    [{ sample_byte_format: '1032' }, 'DAMAGED_AUDIO', /sample_byte_format/],
  ])('refuses %o', (change, code, cause) =>
    expect(decodeAudio(sphere({ ...fields, ...change }, words))).rejects.toMatchObject(refusal(code, cause)),
  );
});
