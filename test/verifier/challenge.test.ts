import { afterEach, describe, expect, it, vi } from 'vitest';
import { loadSpeech, type Waveform } from '../../lib/audio/index.js';
import { memoryStore, type VerifierOptions } from '../../lib/index.js';
import { noTestData } from '../support/data.js';
import { range, realWord, say, takesOf, tally, testVerifier, withAlice } from './voices.js';

afterEach(() => void vi.useRealTimers());

const joined = (takes: Waveform[]) => ({
  samples: Float32Array.from(takes.flatMap(({ samples }) => [...samples])),
  sampleRate: 16000,
});

describe('a challenge', () => {
  const vocabulary = ['red', 'green', 'blue', 'black', 'white', 'brown'];
  const takesByWord = () => Object.fromEntries(vocabulary.map((word) => [word, takesOf('alice', word)]));
  const saying = (words: string[]) => joined(words.map((word) => say('alice', 0, word)));
  let voiceprint: Uint8Array | undefined;

  async function withWords(options?: VerifierOptions) {
    const verifier = await testVerifier(options);
    if (voiceprint) await verifier.importVoiceprint('alice', voiceprint);
    else await verifier.enrollWords('alice', takesByWord());
    voiceprint = await verifier.exportVoiceprint('alice');
    return verifier;
  }

  it('draws different words, with each as likely in each place', async () => {
    const verifier = await withWords({ lockout: false });
    const counts = new Map<string, number>();
    for (const minute of range(1200)) {
      vi.setSystemTime(60_000 * minute);
      const { words } = await verifier.challenge('alice');
      expect(new Set(words).size).toBe(4);
      words.forEach((word, place) => counts.set(word + place, (counts.get(word + place) ?? 0) + 1));
    }
    // 200 are expected, with a standard deviation of 13.
    expect([...counts.values()].filter((count) => Math.abs(count - 200) < 90)).toHaveLength(24);
  });

  it('is used up by one scored answer, also among simultaneous ones on two replicas', async () => {
    const shared = { store: memoryStore(), defences: false };
    const pair = [await withWords(shared), await testVerifier(shared)];
    const { token: challenge, words } = await pair[0].challenge('alice');
    const silence = { samples: new Float32Array(16000), sampleRate: 16000 };
    expect((await pair[0].verify('alice', silence, { challenge })).reason).toBe('silence');
    const audio = saying(words.toReversed());
    const decisions = await Promise.all(range(4).map((index) => pair[index % 2].verify('alice', audio, { challenge })));
    expect(tally(decisions)).toEqual({ 'wrong-phrase': 1, 'invalid-challenge': 3 });
  });

  it('needs its own token, in time', async () => {
    const verifier = await withWords();
    const { token, words, expiresAt } = await verifier.challenge('alice');
    const reasonWith = async (challenge?: string) =>
      (await verifier.verify('alice', saying(words), { challenge })).reason;
    for (const wrong of [undefined, '', 'é'.repeat(32), '0'.repeat(32)])
      expect(await reasonWith(wrong)).toBe('invalid-challenge');
    vi.setSystemTime(+expiresAt + 1);
    expect(await reasonWith(token)).toBe('invalid-challenge');
  });

  it('cannot be drawn again and again until it suits', async () => {
    const verifier = await withWords();
    vi.setSystemTime(0);
    expect(await verifier.challenge('alice')).toEqual(await verifier.challenge('alice'));
    for (const minute of [1, 2, 3, 4]) {
      vi.setSystemTime(60_000 * minute);
      await verifier.challenge('alice');
    }
    vi.setSystemTime(300_000);
    await expect(verifier.challenge('alice')).rejects.toMatchObject({ code: 'LOCKED' });
    expect(await verifier.inspect('alice')).toMatchObject({ words: vocabulary, lockedUntil: new Date(600_000) });
  });

  it('is not for an id with a pass-phrase, or too few words', async () => {
    const verifier = await withAlice();
    await expect(verifier.challenge('alice')).rejects.toMatchObject({ code: 'NOT_ENROLLED' });
    expect((await verifier.verify('alice', say('alice', 1), { challenge: 'any' })).reason).toBe('invalid-challenge');
    await expect(verifier.enrollWords('bob', { red: takesOf('bob') })).rejects.toThrow('count of words');
  });

  it.skipIf(noTestData)('accepts a real speaker, but no impostor, other sequence or spliced enrolment', async () => {
    const verifier = await testVerifier({ defences: true, lockout: false });
    const realWords = ['record', 'send', 'receive', 'options', 'rotate', 'enable'];
    const take = (speaker: string, word: string, number: number) =>
      loadSpeech({ path: realWord(speaker, word, number) });
    const entries = realWords.map((word) => [
      word,
      [1, 4, 7].map((number) => ({ path: realWord('s01', word, number) })),
    ]);
    await verifier.enrollWords('sam', Object.fromEntries(entries));
    const answer = async (speaker: string, number: number, order = (words: string[]) => words) => {
      const { token, words } = await verifier.challenge('sam');
      const audio = joined(await Promise.all(order(words).map((word) => take(speaker, word, number))));
      return verifier.verify('sam', audio, { challenge: token });
    };
    expect((await answer('s03', 2)).accepted).toBe(false);
    expect((await answer('s01', 2, (words) => words.toReversed())).reason).toBe('wrong-phrase');
    expect((await answer('s01', 1)).reason).toBe('replay');
    // The prompt is random and the model not perfect, so the speaker has three tries.
    expect(tally([await answer('s01', 2), await answer('s01', 5), await answer('s01', 8)])).toHaveProperty('accepted');
  });
});
