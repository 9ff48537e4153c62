import { describe, expect, it } from 'vitest';
import { memoryStore, type Store, type Verifier, type VerifierOptions } from '../../lib/index.js';
import { noPostgres, storePlaces } from './places.js';
import { range, say, takesOf, tally, testVerifier, withAlice } from './voices.js';

const places = storePlaces();
const storeKey = 'a key of at least thirty-two characters';

for (const kind of ['memory', 'sqlite', 'postgres'] as const) {
  describe.skipIf(kind === 'postgres' && noPostgres)(`two replicas on ${kind}`, () => {
    async function replicas(options?: VerifierOptions) {
      const shared = { store: kind === 'memory' ? memoryStore() : await places[kind](), storeKey, ...options };
      const pair = await Promise.all([withAlice(shared), testVerifier(shared)]);
      const atOnce = <Result>(count: number, call: (verifier: Verifier, index: number) => Promise<Result>) =>
        Promise.all(range(count).map((index) => call(pair[index % 2], index)));
      return { pair, atOnce };
    }

    it('accept simultaneous genuine attempts, and one recording at most once', async () => {
      const { atOnce } = await replicas();
      const genuine = await atOnce(16, (verifier, take) => verifier.verify('alice', say('alice', take)));
      expect(tally(genuine)).toEqual({ accepted: 16 });
      const same = await atOnce(4, (verifier) => verifier.verify('alice', say('alice', 16)));
      expect(tally(same)).toEqual({ accepted: 1, replay: 3 });
    });

    it('give no more simultaneous guesses than the limit', async () => {
      // With no history to keep in order, the attempts really run side by side.
      const { atOnce } = await replicas({ defences: false });
      const guesses = await atOnce(30, (verifier, take) => verifier.verify('alice', say('bob', take)));
      expect(tally(guesses)).toEqual({ 'voice-mismatch': 5, locked: 25 });
      expect(guesses.filter(({ score }) => score !== null)).toHaveLength(5);
    });

    it('let one of several simultaneous enrolments win', async () => {
      const { pair, atOnce } = await replicas();
      const speakers = ['bob', 'carol'] as const;
      const outcomes = await atOnce(2, (verifier, index) =>
        verifier.enroll('new', takesOf(speakers[index])).then(
          () => 'enrolled',
          ({ code }) => code,
        ),
      );
      expect(outcomes.toSorted()).toEqual(['ALREADY_ENROLLED', 'enrolled']);
      expect((await pair[0].verify('new', say(speakers[outcomes.indexOf('enrolled')], 1))).accepted).toBe(true);
    });
  });
}

describe('an attempt that is overtaken between its scoring and its counting', () => {
  async function overtaken(meanwhile: (other: Verifier) => Promise<unknown>) {
    const inner = memoryStore();
    const other = await withAlice({ store: inner });
    let pending: Promise<unknown> | undefined;
    const store: Store = {
      ...inner,
      update: (id, change) => (pending ??= meanwhile(other)).then(() => inner.update(id, change)),
    };
    const { reason } = await (await testVerifier({ store })).verify('alice', say('alice', 1));
    return { reason, after: await other.inspect('alice') };
  }

  it('does not bring a deleted id back', async () => {
    expect(await overtaken((other) => other.delete('alice'))).toEqual({ reason: 'not-enrolled', after: undefined });
  });

  it('is judged by the new voiceprint', async () => {
    const { reason } = await overtaken((other) => other.enroll('alice', takesOf('bob'), { replace: true }));
    expect(reason).toBe('voice-mismatch');
  });

  it('is a replay if the same recording got there first', async () => {
    expect((await overtaken((other) => other.verify('alice', say('alice', 1)))).reason).toBe('replay');
  });

  it('is refused if the id is locked by then', async () => {
    const guesses = range(5).map((take) => ({ id: 'alice', audio: say('bob', take) }));
    expect((await overtaken((other) => other.verifyBatch(guesses))).reason).toBe('locked');
  });
});
