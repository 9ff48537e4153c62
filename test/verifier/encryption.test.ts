import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createVerifier, memoryStore } from '../../lib/index.js';
import { storePlaces } from './places.js';
import { say, takesOf, testVerifier, withAlice } from './voices.js';

const places = storePlaces();
const storeKey = 'a key of at least thirty-two characters';

describe('a store key', () => {
  it('leaves nothing readable in the file but the ids, and opens it again', async () => {
    const store = await places.sqlite();
    const verifier = await withAlice({ store, storeKey });
    await verifier.verify('alice', say('alice', 1));
    const voiceprint = Buffer.from(await verifier.exportVoiceprint('alice'));
    await verifier.close();
    const file = readFileSync(store);
    const clues = [voiceprint.subarray(-500, -468), 'failures', 'voxproof history', 'alice'];
    expect(clues.filter((clue) => file.includes(clue))).toEqual(['alice']);
    expect((await (await testVerifier({ store, storeKey })).verify('alice', say('alice', 2))).accepted).toBe(true);
  });

  it('is refused at the start when wrong, missing or needless', async () => {
    const [encrypted, plain] = [memoryStore(), memoryStore()];
    await withAlice({ store: encrypted, storeKey });
    await withAlice({ store: plain });
    await expect(createVerifier({ store: encrypted, storeKey: `${storeKey}!` })).rejects.toThrow('key is wrong');
    await expect(createVerifier({ store: encrypted })).rejects.toThrow('no store key was given');
    await expect(createVerifier({ store: plain, storeKey })).rejects.toThrow('not encrypted');
  });

  it('binds a record to its id, and still lets an altered one be deleted', async () => {
    const store = memoryStore();
    const verifier = await withAlice({ store, storeKey });
    await verifier.enroll('bob', takesOf('bob'));
    const bobs = await store.get('bob');
    await store.update('alice', () => bobs);
    await expect(verifier.verify('alice', say('bob', 1))).rejects.toMatchObject({ code: 'STORE_FAILED' });
    expect(await (await testVerifier({ store, storeKey })).delete('alice')).toBe(true);
  });
});
