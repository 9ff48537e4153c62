import { afterEach, describe, expect, it, vi } from 'vitest';
import type { Verifier } from '../../lib/index.js';
import { range, say, tally, withAlice } from './voices.js';

afterEach(() => void vi.useRealTimers());

const guess = (verifier: Verifier, times: number) =>
  verifier.verifyBatch(range(times).map((take) => ({ id: 'alice', audio: say('bob', take) })));

describe('lock-out', () => {
  it('locks after five failures, twice as long each time, until an attempt is accepted', async () => {
    const verifier = await withAlice();
    vi.setSystemTime(0);
    for (const seconds of [300, 600, 1200]) {
      expect(tally(await guess(verifier, 6))).toEqual({ 'voice-mismatch': 5, locked: 1 });
      expect(await verifier.verify('alice', say('alice', 1))).toEqual({
        accepted: false,
        score: null,
        reason: 'locked',
        retryAfterSeconds: seconds,
      });
      const { lockedUntil } = (await verifier.inspect('alice'))!;
      expect(lockedUntil).toEqual(new Date(Date.now() + 1000 * seconds));
      vi.setSystemTime(lockedUntil!);
    }
    expect((await verifier.verify('alice', say('alice', 1))).accepted).toBe(true);
    expect((await guess(verifier, 6))[5]).toMatchObject({ retryAfterSeconds: 300 });
  });

  it('never locks for more than a day', async () => {
    const verifier = await withAlice({ lockout: { attempts: 1, seconds: 50_000 } });
    vi.setSystemTime(0);
    await guess(verifier, 1);
    vi.setSystemTime(50_000_000);
    expect((await guess(verifier, 2))[1]).toMatchObject({ retryAfterSeconds: 86_400 });
  });

  it('can be lifted, or turned off', async () => {
    const verifier = await withAlice();
    await guess(verifier, 5);
    expect([await verifier.unlock('alice'), await verifier.unlock('nobody')]).toEqual([true, false]);
    expect((await verifier.verify('alice', say('alice', 1))).accepted).toBe(true);
    expect(tally(await guess(await withAlice({ lockout: false }), 8))).toEqual({ 'voice-mismatch': 8 });
  });

  it('counts every verdict that it gives, whenever an abort comes', async () => {
    const verifier = await withAlice({ lockout: { attempts: 1000 } });
    const outcomes = await Promise.allSettled(
      range(30).map((take) => verifier.verify('alice', say('bob', take), { signal: AbortSignal.timeout(2 * take) })),
    );
    const verdicts = outcomes.filter(({ status }) => status === 'fulfilled');
    for (const outcome of outcomes) if (outcome.status === 'rejected') expect(outcome.reason.code).toBe('ABORTED');
    expect(await verifier.inspect('alice')).toMatchObject({ failures: verdicts.length });
  });
});
