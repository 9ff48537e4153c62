import { describe, expect, test, vi } from 'vitest';
import { decodeAudio } from '../../lib/audio/index.js';
import { lacks } from '../support/programs.js';
import { scratchFolders } from '../support/scratch.js';
import { fuzzRuns, mutant } from './fuzzing.js';
import { chunk, encodeAll, formatChunk, riff, sphere } from './support.js';

const scratch = scratchFolders();
const data = Buffer.from(Array.from({ length: 48 }, (_, i) => i * 5));
const hex = (text: string) => Buffer.from(text, 'hex');
const numbers = ['00', '0000', '00000000', 'ff', 'ffffffff', 'ffffff7f', '7fffffff', '01', '03', '08', 'feff'].map(hex);
const words = ['-1', '0', '1e9', '.5', '99999999999', '\n', ' ', 'ulaw', 'end_head'].map((word) => Buffer.from(word));

/** Every mutant decodes to finite samples at a usable rate, or is refused with one of our causes. */
async function fuzz(samples: Buffer[], tokens: Buffer[], runs: number) {
  let decoded = 0;
  for (let seed = 0; seed < runs; seed++) {
    const fault = await decodeAudio(mutant(samples, tokens, seed)).then(
      (waveform) => {
        decoded++;
        return !(waveform.samples.every(Number.isFinite) && Number.isInteger(waveform.sampleRate)) && waveform;
      },
      (error) => !/^(DAMAGED_AUDIO|UNSUPPORTED_AUDIO|LIMIT_EXCEEDED)$/.test(error.code) && error,
    );
    if (fault) expect(fault, `seed ${seed}`).toBe(false);
  }
  return decoded;
}

test('changed WAV files', { timeout: 0 }, async () => {
  const extensible = hex('feff0200803e000000f4010008002000160018000300000001000000000010008000' + '00aa00389b71');
  const rf64 = riff(chunk('ds64', hex('0'.repeat(16) + '30'.padEnd(40, '0'))), formatChunk(), chunk('data', data));
  const samples = [
    riff(formatChunk(), chunk('data', data)),
    riff(chunk('LIST', hex('010203')), formatChunk({ channels: 2, bits: 24 }), chunk('data', data)),
    riff(formatChunk({ tag: 3, channels: 2, bits: 32 }), chunk('data', data)),
    riff(formatChunk({ tag: 7, bits: 8 }), chunk('data', data, 0)),
    riff(chunk('fmt ', extensible), chunk('data', data)),
    rf64.fill('RF64', 0, 4),
  ];
  expect(await fuzz(samples, numbers, fuzzRuns)).toBeGreaterThan(fuzzRuns / 20);
});

test('changed SPHERE files', { timeout: 0 }, async () => {
  const common = { sample_rate: 16000, channel_count: 2, sample_count: 12 };
  const samples = [
    sphere({ ...common, sample_n_bytes: 2, sample_byte_format: '10' }, data),
    sphere({ ...common, sample_n_bytes: 1, sample_coding: 'ulaw' }, data),
  ].map((file) => Buffer.concat([file.subarray(0, 160).fill(' 160', 11, 15), data]));
  expect(await fuzz(samples, words, fuzzRuns)).toBeGreaterThan(fuzzRuns / 50);
});

test('changed AIFF files', { timeout: 0 }, async () => {
  const big = (id: string, content: Buffer) => {
    const bytes = chunk(id, content);
    bytes.subarray(4, 8).reverse();
    return bytes;
  };
  const samples = ['NONE', 'fl32', 'ulaw'].map((type) => {
    const common = big('COMM', Buffer.concat([hex('00020000000c0010400cfa00000000000000'), Buffer.from(type)]));
    const sound = big('SSND', Buffer.concat([Buffer.alloc(8), data]));
    return big('FORM', Buffer.concat([Buffer.from('AIFC'), common, sound]));
  });
  expect(await fuzz(samples, numbers, fuzzRuns)).toBeGreaterThan(fuzzRuns / 20);
});

describe.skipIf(lacks('ffmpeg'))('changed compressed files', () => {
  test.for([
    '-f flac',
    '-f mp3',
    '-f opus',
    '-c:a libvorbis -f ogg',
    '-f webm',
    '-movflags faststart -f ipod',
    '-c:a alac -movflags empty_moov -f ipod',
  ])('%s', { timeout: 0 }, async (options) => {
    const printed = vi.spyOn(console, 'error');
    await fuzz(Object.values(encodeAll(scratch(), { file: `-t 0.3 ${options}` })), numbers, fuzzRuns / 100);
    expect(printed).not.toHaveBeenCalled();
  });
});
