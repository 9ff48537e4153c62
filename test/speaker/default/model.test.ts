import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  bundledModelPath,
  readSpeakerModel,
  thresholdFor,
  writeSpeakerModel,
} from '../../../lib/speaker/default/index.js';
import { scratchFolders } from '../../support/scratch.js';

const folder = scratchFolders();
const bytes = readFileSync(bundledModelPath);
const model = await readSpeakerModel(bytes);

describe('a model file', () => {
  it('is written back byte for byte, and the bundled one is under 5 MB', async () => {
    const path = join(folder(), 'copy.safetensors');
    await writeSpeakerModel(path, model);
    expect(readFileSync(path).equals(bytes)).toBe(true);
    expect(bytes.length).toBeLessThan(5e6);
  });

  it('is refused with one bit changed, cut short or missing', async () => {
    const damaged = Buffer.from(bytes);
    damaged[bytes.length - 400] ^= 1;
    await expect(readSpeakerModel(damaged)).rejects.toThrow(/does not match its id/);
    await expect(readSpeakerModel(bytes.subarray(0, 99999))).rejects.toMatchObject({ code: 'INVALID_MODEL' });
    await expect(readSpeakerModel(join(folder(), 'absent'))).rejects.toMatchObject({ code: 'FILE_UNREADABLE' });
  });
});

describe('thresholdFor', () => {
  it('rises as the target rate falls', () => {
    const thresholds = [0.5, 0.3, 0.01, 0.007, 1e-4, 1e-6].map((rate) => thresholdFor(model, rate));
    thresholds.slice(1).forEach((threshold, i) => expect(threshold).toBeGreaterThan(thresholds[i]));
    expect(thresholdFor(model)).toBe(thresholds[2]);
  });

  it.each([0, 1, -0.1, NaN, '0.01'])('refuses %s', (rate) => {
    expect(() => thresholdFor(model, rate as number)).toThrow(/targetFar/);
  });
});
