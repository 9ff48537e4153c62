import { spawnSync } from 'node:child_process';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { encodeWav } from '../../lib/audio/index.js';
import { bundledModelPath } from '../../lib/speaker/index.js';
import { chunk, encodeAll, formatChunk, riff, speechWav } from '../audio/support.js';
import { lacks } from '../support/programs.js';
import { scratchFolders } from '../support/scratch.js';

const MIB = 2 ** 20;
const CAP = 512 * MIB;
const scratch = scratchFolders();

/** The code of the error that `call` gives under the cap. The process must then still decode a good file. */
function refusal(call: string, path = '') {
  const source = `
    import { createVerifier } from 'voxproof';
    import { decodeAudio } from 'voxproof/audio';
    import { dtw, gatherRows } from 'voxproof/dsp';
    const path = process.argv[1];
    const frames = (rows, cols = 1) => ({ data: new Float32Array(rows * cols), rows, cols });
    try {
      await ${call};
    } catch (error) {
      process.stdout.write(error.name === 'VoxproofError' ? error.code : error.name);
    }
    await decodeAudio(await process.getBuiltinModule('stream/consumers').buffer(process.stdin));`;
  // A cap on data, not on address space, of which V8 reserves many gigabytes that it never uses.
  const command = [`--data=${CAP}`, process.execPath, '--input-type=module', '-e', source, path];
  const { status, stdout, stderr } = spawnSync('prlimit', command, { input: speechWav, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

/** Past `start`, the file is a hole, which reads as zeros and takes no disk. */
function fileOf(start: Uint8Array, bytes = start.length) {
  const path = join(scratch(), 'input');
  writeFileSync(path, start);
  truncateSync(path, bytes);
  return path;
}

/** 8-bit samples, which grow fourfold when decoded. */
const silentWav = (bytes: number) => fileOf(riff(formatChunk({ bits: 8 }), chunk('data', Buffer.alloc(0))), bytes);

describe.skipIf(lacks('prlimit'))('under a memory cap of 512 MiB', () => {
  const decode = 'decodeAudio({ path })';
  const enrol = `(await createVerifier({ threads: 1 })).enroll('alice', [{ path }, { path }, { path }])`;

  it('the cap holds', () => {
    expect(refusal(`new Uint8Array(${CAP})`)).toBe('RangeError');
  });

  it.each([
    ['two hours of audio', 120 * MIB],
    ['a file of 8 GiB', 8192 * MIB],
  ])('the decoder and the verifier refuse %s', (_, bytes) => {
    const path = silentWav(bytes);
    expect(refusal(decode, path)).toBe('LIMIT_EXCEEDED');
    expect(refusal(enrol, path)).toBe('LIMIT_EXCEEDED');
  });

  it('audio just inside the limit decodes', () => {
    expect(refusal(decode, silentWav(600 * 16000))).toBe('');
  });

  it.skipIf(lacks('ffmpeg'))('a small FLAC of five hours is refused, whether or not it states its length', () => {
    const silence = encodeWav({ samples: new Float32Array(8000), sampleRate: 8000 });
    const { flac } = encodeAll(scratch(), { flac: '-af apad=whole_dur=18000 -frame_size 65535 -f flac' }, silence);
    expect(flac.length).toBeLessThan(50_000);
    expect(refusal(decode, fileOf(flac))).toBe('LIMIT_EXCEEDED');
    const unstated = fileOf(flac.fill(0, 22, 26));
    expect(refusal(decode, unstated)).toBe('LIMIT_EXCEEDED');
    expect(refusal(enrol, unstated)).toBe('LIMIT_EXCEEDED');
  });

  it.each(['model', 'detector'])('a %s file of 8 GiB is refused', (option) => {
    const path = fileOf(readFileSync(bundledModelPath), 8192 * MIB);
    expect(refusal(`createVerifier({ ${option}: path })`, path)).toBe('INVALID_MODEL');
  });

  it('DTW takes the largest area allowed, and refuses more', () => {
    expect(refusal('dtw(frames(16_384), frames(16_384))')).toBe('');
    expect(refusal('dtw(frames(200_000), frames(200_000))')).toBe('LIMIT_EXCEEDED');
  });

  it('a result within the limits that does not fit in memory is refused', () => {
    expect(refusal('gatherRows(frames(1, 4096), new Int32Array(60_000))')).toBe('LIMIT_EXCEEDED');
  });
});
