import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { memoryStore, VoxproofError } from '../../lib/index.js';
import { bundledModelPath, readSpeakerModel, writeSpeakerModel } from '../../lib/speaker/default/index.js';
import { withId } from '../../lib/speaker/default/model-file.js';
import { checkVoiceprint, loadModel } from '../../lib/verifier/jobs/index.js';
import { fuzzRuns, mutant } from '../audio/fuzzing.js';
import { scratchFolders } from '../support/scratch.js';
import { say, takesOf, testVerifier, withAlice } from './voices.js';

const folder = scratchFolders();

async function anotherModel() {
  const model = await readSpeakerModel();
  model.wide.calibration.thresholds[0] -= 0.01;
  const path = join(folder(), 'another.safetensors');
  await writeSpeakerModel(path, { ...model, id: withId({ wide: model.wide, narrow: model.narrow }).id });
  return path;
}

describe('voiceprints', () => {
  it('move between verifiers with the same scores', async () => {
    const [first, second] = [await withAlice(), await testVerifier()];
    const voiceprint = await first.exportVoiceprint('alice');
    expect(voiceprint.length).toBeLessThan(100_000);
    await second.importVoiceprint('renamed', voiceprint);
    voiceprint.fill(0);
    expect(await second.verify('renamed', say('alice', 1))).toEqual(await first.verify('alice', say('alice', 1)));
    await expect(first.importVoiceprint('alice', await second.exportVoiceprint('renamed'))).rejects.toMatchObject({
      code: 'ALREADY_ENROLLED',
    });
    await expect(first.exportVoiceprint('nobody')).rejects.toMatchObject({ code: 'NOT_ENROLLED' });
  });

  it('are refused when damaged', async () => {
    const verifier = await withAlice();
    const voiceprint = await verifier.exportVoiceprint('alice');
    for (const damaged of [voiceprint.subarray(0, -1), voiceprint.with(999, ~voiceprint[999]), new Uint8Array()]) {
      await expect(verifier.importVoiceprint('copy', damaged)).rejects.toMatchObject({ code: 'INVALID_VOICEPRINT' });
    }
  });

  it.each([undefined, 'a store key of thirty-two letters'])(
    'can be replaced when damaged (key: %s)',
    async (storeKey) => {
      const store = memoryStore();
      const verifier = await withAlice({ store, storeKey });
      await verifier.verify('alice', say('alice', 1));
      (await store.get('alice'))!.voiceprint[99] ^= 1;
      await expect(verifier.verify('alice', say('alice', 2))).rejects.toThrow(VoxproofError);
      await expect(verifier.enroll('alice', takesOf('alice'))).rejects.toMatchObject({ code: 'ALREADY_ENROLLED' });

      await verifier.enroll('alice', takesOf('alice'), { replace: true });
      expect((await verifier.verify('alice', say('alice', 2))).accepted).toBe(true);
      expect((await verifier.verify('alice', say('alice', 1))).reason).toBe('replay');
    },
  );

  it('keep working under a newer model while the one that made them is listed', async () => {
    const store = memoryStore();
    const old = (await (await withAlice({ store })).inspect('alice'))!.model;
    const newer = await anotherModel();
    const both = await testVerifier({ store, model: [newer, bundledModelPath] });
    expect((await both.enroll('bob', takesOf('bob'))).model).not.toBe(old);
    expect((await both.verify('alice', say('alice', 1))).accepted).toBe(true);
    expect((await both.identify(say('bob', 1))).map(({ id }) => id)).toEqual(['bob', 'alice']);

    await expect((await testVerifier({ store, model: newer })).verify('alice', say('alice', 2))).rejects.toMatchObject({
      code: 'UNKNOWN_MODEL',
      message: expect.stringContaining(old),
    });
  });

  it('give a typed error or a sound voiceprint for any mutation, even one with a right checksum', async () => {
    const verifier = await testVerifier();
    await verifier.enroll('alice', takesOf('alice'));
    const sample = Buffer.from(await verifier.exportVoiceprint('alice'));
    const tokens = ['\0', '\0\0\0\0', '\x07', 'A\x01', 'words', '__proto__', '\0'.repeat(8), '\xff\xff\xff\xff'].map(
      (token) => Buffer.from(token, 'latin1'),
    );
    const setup = { models: [await loadModel()] } as never;
    const outcomes = new Set();
    for (let seed = 0; seed < fuzzRuns; seed++) {
      const voiceprint = mutant([sample], tokens, seed);
      if (seed % 8 > 0 && voiceprint.length >= 8) voiceprint.writeUInt32LE(crc32(voiceprint.subarray(8)), 4);
      try {
        outcomes.add((await checkVoiceprint({ setup, voiceprint })).summary.words);
      } catch (error) {
        if (!(error instanceof VoxproofError)) throw new Error(`Seed ${seed}`, { cause: error });
        outcomes.add(error.code);
      }
    }
    outcomes.delete('UNKNOWN_MODEL');
    expect(outcomes).toEqual(new Set([null, 'INVALID_VOICEPRINT']));
  });
});
