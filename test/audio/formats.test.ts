import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { decodeFile } from '../../lib/audio/formats/detect.js';
import { findAudioTrack, packetsOf } from '../../lib/audio/formats/mp4-track.js';
import { DEFAULT_AUDIO_LIMITS, decodeAudio, encodeWav, loadSpeech } from '../../lib/audio/index.js';
import { noTestData, testData } from '../support/data.js';
import { lacks } from '../support/programs.js';
import { scratchFolders } from '../support/scratch.js';
import { testVerifier } from '../verifier/voices.js';
import { encodeAll, signalToError, speechWav } from './support.js';

const scratch = scratchFolders();
const EXACT = Infinity;

/** ffmpeg's options, and the least signal-to-error ratio in decibels. */
const FORMATS: Record<string, [string, number]> = {
  'WAV, 8 bits': ['-c:a pcm_u8 -f wav', 15],
  'WAV, 24 bits': ['-c:a pcm_s24le -f wav', EXACT],
  'WAV, 32 bits': ['-c:a pcm_s32le -f wav', EXACT],
  'WAV, float': ['-c:a pcm_f32le -f wav', EXACT],
  'WAV, double': ['-c:a pcm_f64le -f wav', EXACT],
  'WAV, µ-law': ['-c:a pcm_mulaw -f wav', 33],
  'WAV, A-law': ['-c:a pcm_alaw -f wav', 33],
  'WAV, 96 kHz': ['-ar 96000 -f wav', 35],
  'WAV, 8 kHz': ['-ar 8000 -f wav', 10],
  'WAV, right channel only': ['-af pan=stereo|c1=c0 -f wav', EXACT],
  RF64: ['-rf64 always -f wav', EXACT],
  'piped WAV': ['-f wav', EXACT],
  'piped RF64': ['-rf64 always -f wav', EXACT],
  AIFF: ['-f aiff', EXACT],
  'AIFF, 8 bits': ['-c:a pcm_s8 -f aiff', 15],
  'AIFF, 24 bits': ['-c:a pcm_s24be -f aiff', EXACT],
  'AIFF-C, little-endian': ['-c:a pcm_s16le -f aiff', EXACT],
  'AIFF-C, float': ['-c:a pcm_f32be -f aiff', EXACT],
  'AIFF-C, µ-law': ['-c:a pcm_mulaw -f aiff', 33],
  'piped AIFF': ['-f aiff', EXACT],
  FLAC: ['-f flac', EXACT],
  'FLAC, 24 bits in stereo': ['-af pan=stereo|c0=c0|c1=c0 -sample_fmt s32 -f flac', EXACT],
  'piped FLAC': ['-f flac', EXACT],
  MP3: ['-b:a 64k -f mp3', 20],
  'MP3, variable rate in stereo': [
    '-af pan=stereo|c0=c0|c1=c0 -ar 44100 -q:a 2 -write_id3v1 1 -metadata title=a -f mp3',
    20,
  ],
  'piped MP3': ['-b:a 64k -f mp3', 20],
  'Ogg Vorbis': ['-c:a libvorbis -q:a 8 -page_duration 200000 -f ogg', 20],
  'Ogg Opus': ['-b:a 96k -page_duration 200000 -f opus', 18],
  'WebM Opus': ['-b:a 96k -f webm', 18],
  'piped WebM Opus in stereo': ['-af pan=stereo|c0=c0|c1=c0 -b:a 128k -live 1 -f webm', 18],
  M4A: ['-b:a 96k -f ipod', 20],
  'M4A, index first': ['-b:a 96k -movflags faststart -f ipod', 20],
  'M4A, lossless': ['-c:a alac -f ipod', 85],
  'piped MP4 Opus': ['-c:a libopus -b:a 96k -movflags empty_moov+default_base_moof -frag_duration 500000 -f mp4', 18],
  'piped M4A': ['-b:a 96k -movflags empty_moov -frag_duration 500000 -f ipod', 20],
};

describe.skipIf(lacks('ffmpeg') || lacks('sox'))('files that ffmpeg and SoX write', () => {
  const names = Object.keys(FORMATS);
  let files: Record<string, Buffer>;
  let original: Float32Array;
  beforeAll(async () => {
    files = encodeAll(scratch(), Object.fromEntries(names.map((name) => [name, FORMATS[name][0]])));
    original = (await decodeAudio(speechWav)).samples;
  });

  test.each(names)('%s gives the recording', async (name) => {
    const { samples } = await loadSpeech(files[name]);
    const unstatedDelay = /piped M/.test(name) ? 1200 : 0;
    expect(signalToError(original, samples, unstatedDelay)).toBeGreaterThanOrEqual(FORMATS[name][1]);
    expect(Math.abs(samples.length - original.length)).toBeLessThanOrEqual(/piped M|WebM/.test(name) ? 2000 : 16);
  });

  test.each([
    ['-t sph', EXACT],
    ['-B -t sph', EXACT],
    ['-e mu-law -t sph', 33],
    ['-B -t wav', EXACT],
    ['-t aiff', EXACT],
  ])('piped from SoX with %s', async (options, least) => {
    const args = `-V0 -D -t s16 -r 16000 -c 1 - ${options} -`.split(' ');
    const { samples } = await decodeAudio(execFileSync('sox', args, { input: speechWav.subarray(44) }));
    expect(samples).toHaveLength(original.length);
    expect(signalToError(original, samples)).toBeGreaterThanOrEqual(least);
  });

  // Piped samples have neither a length nor frames, so nothing shows where they should end.
  test.each(names.filter((name) => !/piped (WAV|RF64|AIFF)/.test(name)))('%s, cut off, is refused', async (name) => {
    const file = files[name];
    for (const end of [13, 41, 301, file.length >> 2, (file.length >> 1) + 1, file.length - 201]) {
      await expect(decodeAudio(file.subarray(0, end)), `at ${end}`).rejects.toMatchObject({
        code: 'DAMAGED_AUDIO',
        message: expect.stringContaining('cut off'),
      });
    }
  });

  test.each([
    ['FLAC', '\xff\xf8'],
    ['MP3', '\xff\xf3\x88'],
    ['Ogg Opus', 'OggS'],
    ['Ogg Vorbis', 'OggS'],
    ['WebM Opus', '\x1c\x53\xbb\x6b'],
  ])('%s, cut where a frame ends, is refused', (name, mark) => {
    const cut = files[name].subarray(0, files[name].lastIndexOf(mark, undefined, 'latin1'));
    return expect(decodeAudio(cut)).rejects.toThrow(/cut off/);
  });

  test.each(['FLAC', 'piped FLAC', 'MP3', 'Ogg Opus', 'Ogg Vorbis', 'M4A'])('%s with a hole is refused', (name) => {
    const middle = files[name].length * 0.7;
    const file = Buffer.from(files[name]).fill(0, middle | 0, (middle + 400) | 0);
    return expect(decodeAudio(file)).rejects.toMatchObject({ code: 'DAMAGED_AUDIO' });
  });

  test.each(['M4A', 'piped M4A'])('%s with any one packet damaged is refused', async (name) => {
    const count = [...packetsOf(files[name], findAudioTrack(files[name]))].length;
    for (const index of [0, 1, count >> 1, count - 1]) {
      const file = Buffer.from(files[name]);
      [...packetsOf(file, findAudioTrack(file))][index].fill(0);
      await expect(decodeAudio(file), `packet ${index}`).rejects.toThrow(/packets? .*is damaged/);
    }
  });

  test('decodes at once, among bad files, give what each gives alone', async () => {
    const inputs = names.flatMap((name) => [files[name].subarray(0, -999), files[name]]);
    const outcome = (file: Buffer) =>
      decodeAudio(file).then(
        ({ samples }) => Buffer.from(samples.slice().buffer).toString('latin1'),
        (error) => error.message,
      );
    const together = await Promise.all(inputs.map(outcome));
    for (const [index, file] of inputs.entries()) expect(together[index] === (await outcome(file))).toBe(true);
    expect(together.filter((_, index) => index % 2 && together[index].startsWith('Cannot'))).toEqual([]);
  });

  test('FLAC between ID3 tags', async () => {
    const tags = [Buffer.from('ID3\x04\0\0\0\0\0\x02ab'), files.FLAC, Buffer.from('TAG'.padEnd(128))];
    expect((await decodeAudio(Buffer.concat(tags))).samples).toHaveLength(original.length);
  });

  test.each(names)('%s past the limit of length is refused', (name) =>
    expect(decodeAudio(files[name], { maxSeconds: 1 })).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' }),
  );

  test('a small FLAC of three hours is refused, whatever length it states', async () => {
    const silence = encodeWav({ samples: new Float32Array(4000), sampleRate: 4000 });
    const { file } = encodeAll(scratch(), { file: '-af apad=whole_dur=10800 -frame_size 65535 -f flac' }, silence);
    expect(file.length).toBeLessThan(30_000);
    for (const stated of [file.readUInt32BE(22), 0, 4000]) {
      file.writeUInt32BE(stated, 22);
      await expect(decodeAudio(file)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
    }
  });

  test('an M4A whose tables claim billions of entries costs no memory', async () => {
    const claiming = (table: string, bytes: number) => {
      const at = files.M4A.indexOf(table) + 8;
      return decodeAudio(Buffer.from(files.M4A).fill(0x7f, at, at + bytes));
    };
    await expect(claiming('stsz', 8)).rejects.toMatchObject({ code: 'DAMAGED_AUDIO' });
    expect((await claiming('elst', 4)).samples.length).toBeGreaterThanOrEqual(original.length);
  });

  test('other codecs are refused with the command that converts them', async () => {
    const others = ['-c:a adpcm_ms -f wav', '-c:a flac -f ogg', '-c:a libvorbis -f webm', '-f adts', '-f au'];
    for (const file of Object.values(encodeAll(scratch(), { ...others }))) {
      await expect(decodeAudio(file)).rejects.toMatchObject({
        code: 'UNSUPPORTED_AUDIO',
        message: expect.stringContaining('ffmpeg -i'),
      });
    }
  });
});

describe.skipIf(noTestData || lacks('ffmpeg'))('one real recording in every format', () => {
  const word = (speaker: string, take: number) =>
    loadSpeech({ path: testData('words', 'audio', speaker, `options_${take}.flac`) });

  test.each([
    ['its speaker', 's11', true],
    ['an impostor', 's01', false],
  ])('gives %s one decision and nearly one score', async (_, speaker, accepted) => {
    const verifier = await testVerifier({ defences: false, lockout: false });
    await verifier.enroll('id', await Promise.all([1, 4, 7].map((take) => word('s11', take))));
    const wav = encodeWav(await word(speaker, 5));
    const original = await verifier.verify('id', wav);
    const options = Object.entries(FORMATS).map(([name, [given]]) => [name, given]);
    for (const [name, file] of Object.entries(encodeAll(scratch(), Object.fromEntries(options), wav))) {
      const decision = await verifier.verify('id', file);
      // These drop the weak detail of the spectrum, or half of it.
      const tolerance = /8 bits|law|8 kHz/.test(name) ? 4 : FORMATS[name][1] === EXACT ? 0.01 : 1;
      expect(decision.accepted, name).toBe(accepted);
      expect(Math.abs(decision.score! - original.score!), name).toBeLessThan(tolerance);
    }
  });
});

describe.skipIf(noTestData || lacks('sox'))("other projects' test files", () => {
  const REFUSED = {
    'early-eof': /cut off/,
    incomplete: /cut off/,
    inconsistent: /inconsistent/,
    '1234Hz': /1234 Hz/,
    '12 bit per': /12 bits/,
  };
  /** The first channel of files that SoX refuses, misreads or clips, as their bytes spell it. */
  const FIRST_CHANNELS: [RegExp, number[]][] = [
    [/nonstandard-02/, [19 / 2 ** 31, 33587161 / 2 ** 31]],
    [/24bit-4byte/, [-96 / 2 ** 23, 8388607 / 2 ** 23]],
    [/ieeefloat/, [2, 3, -16411, 1019]],
    [/(36|45|53|64)bit\.wav/, [-1, -0.5, 0, 0.5, 1]],
    [/12bit/, [0, 1448, 2047, 1448, 0, -1449, -2048, -1449, 0].map((step) => step / 2048)],
    [/-5bit/, [0, 11, 15, 11, 0, -12, -16, -12, 0].map((step) => step / 16)],
  ];
  const files = noTestData
    ? []
    : readdirSync(testData('formats'), { recursive: true }).filter((name) => /\.(wav|flac)$/.test(name));

  test.each(files)('%s', async (name) => {
    const path = testData('formats', name);
    const cause = Object.entries(REFUSED).find(([part]) => name.includes(part))?.[1];
    if (cause) return expect(decodeAudio({ path })).rejects.toThrow(cause);

    const { channels } = await decodeFile(readFileSync(path), DEFAULT_AUDIO_LIMITS);
    const spelled = FIRST_CHANNELS.find(([pattern]) => pattern.test(name))?.[1];
    const twin = path.replace('be-1ch', 'le-1ch');
    const expected = spelled
      ? Float32Array.from(spelled)
      : new Float32Array(
          new Uint8Array(execFileSync('sox', ['-V0', twin, '-t', 'f32', '-'], { maxBuffer: 2 ** 26 })).buffer,
        );
    const compared = spelled ? channels.slice(0, 1) : channels;
    const interleaved = expected.map((_, i) => compared[i % compared.length][Math.floor(i / compared.length)]);
    expect(compared.length * compared[0].length).toBe(expected.length);
    expect(interleaved.every((sample, i) => Math.abs(sample - expected[i]) < 2e-7)).toBe(true);
  });
});
