import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { drawChannel, generateNoise, playThrough } from '../../lib/attack/index.js';
import { synthesiseUtterance } from '../../lib/corpus/synthetic/utterance.js';
import { heardBefore, takeFingerprint } from '../../lib/defence/fingerprint.js';
import { amplify, changeSpeed, resample, signalLevel } from '../../lib/dsp/index.js';
import {
  each,
  joined,
  mp3,
  offSpeed,
  opus,
  trimmed,
  waveform,
  withHum,
} from '../../scripts/measure-defences/alterations.js';
import { loadSpeakers } from '../../scripts/measure-defences/speakers.js';
import { noTestData, testData } from '../support/data.js';
import { seededNoise } from '../support/numeric.js';
import { lacks } from '../support/programs.js';

const take = (session: number, seconds = 1.5) =>
  synthesiseUtterance({ speaker: 'alice', gender: 'f', phrase: 'open sesame', session: `${session}`, seconds }).samples;

const inspect = (samples: Float32Array) => heardBefore.inspect(waveform(samples));

const passes = (attempt: Float32Array, ...history: Float32Array[]) =>
  heardBefore.score(inspect(attempt), history.map(waveform).map(takeFingerprint)) >= heardBefore.threshold;

const silence = (length: number) => new Float32Array(length);

test('anything passes against an empty history', () => {
  expect(passes(take(0))).toBe(true);
});

describe.each([1.5, 3.2])('in %s s of synthetic speech', (seconds) => {
  const [fresh, heard, ...others] = [0, 1, 2, 3, 4, 5].map((session) => take(session, seconds));

  test('another take passes, and a heard one fails wherever it is in the history', () => {
    expect(passes(fresh, heard, ...others)).toBe(true);
    for (const place of [0, 2, 4]) expect(passes(heard, ...others.toSpliced(place, 0, heard))).toBe(false);
  });

  test('a copy fails at any level, polarity, shift and padding', () => {
    fc.assert(
      fc.property(fc.constantFrom(-4, 1e-3, 0.7), fc.nat(4000), fc.nat(40000), (gain, cut, padding) => {
        expect(passes(joined([silence(padding), amplify(heard.subarray(cut), gain)]), heard)).toBe(false);
      }),
      { numRuns: 30 },
    );
  });

  test('a copy fails through a loudspeaker, a room and a drifting clock', () => {
    for (let seed = 0; seed < 8; seed++) expect(passes(playThrough(heard, drawChannel(seed)), heard)).toBe(false);
    expect(passes(changeSpeed(heard, 1.0005), heard)).toBe(false);
  });

  test('a copy fails at any speed that still sounds like the speaker, and another take passes', () => {
    fc.assert(
      fc.property(fc.integer({ min: 8800, max: 11400 }), fc.nat(512), (speed, cut) => {
        const [copy, other] = [heard, fresh].map((samples) => changeSpeed(samples.subarray(cut), speed / 1e4));
        expect([passes(copy, heard), passes(other, heard)]).toEqual([false, true]);
      }),
      { numRuns: 30 },
    );
  });

  test.each([8000, 44100])('a copy at %s Hz fails', (rate) => {
    const copy = heardBefore.inspect(resample(waveform(heard), rate));
    expect(heardBefore.score(copy, [inspect(heard)])).toBeLessThan(heardBefore.threshold);
  });

  test('hum does not make two takes match, even beside digital silence', () => {
    const [first, second] = [fresh, heard].map(withHum);
    expect(passes(first, second)).toBe(true);
    expect(passes(joined([silence(9000), first]), joined([second, silence(20000)]))).toBe(true);
  });

  test('nor does the very same noise', () => {
    const noise = generateNoise(fresh.length, 1, 0.05 * signalLevel(fresh).rms);
    const [first, second] = [fresh, heard].map((samples) => samples.map((sample, n) => sample + noise[n]));
    expect(passes(first, second)).toBe(true);
  });
});

test('noise matches its own bytes and no other noise', () => {
  expect(passes(seededNoise(8000), seededNoise(8000))).toBe(false);
  expect(passes(seededNoise(8000), seededNoise(8000, 2))).toBe(true);
});

test('the shortest speech that a verifier takes matches its own bytes', () => {
  const short = joined([silence(4000), trimmed(take(0), 6).subarray(0, 2400), silence(4000)]);
  expect(passes(short, short)).toBe(false);
});

test('a minute of speech takes 3,264 bytes, and is found in an excerpt', () => {
  const long = joined(Array.from({ length: 20 }, (_, session) => take(session, 3)));
  const stored = Object.values(takeFingerprint(waveform(long)));
  expect(stored.reduce((bytes, { byteLength }) => bytes + byteLength, 0)).toBe(3264);
  expect(passes(long.subarray(long.length / 3), long)).toBe(false);
});

describe.skipIf(noTestData || lacks('ffmpeg'))('on real words', () => {
  test('every copy is caught, nearly every replay, and hardly any other take', async () => {
    const speakers = await loadSpeakers(testData('words', 'manifest.csv'), true);
    const words = speakers.flatMap(({ phrases }) => phrases.slice(0, 8));
    const originals = words.map(({ test }) => test[0]);
    const missed = (copies: Float32Array[]) => copies.filter((copy, i) => passes(copy, originals[i])).length;

    const copies = [mp3, opus, offSpeed(0, 12), each((word) => trimmed(word, 30))].map((alter) => alter(originals));
    expect(copies.map(missed)).toEqual([0, 0, 0, 0]);
    expect(missed(originals.map((word, seed) => playThrough(word, drawChannel(seed))))).toBeLessThanOrEqual(2);
    expect(words.filter(({ enrol, test }) => !passes(test[0], ...enrol, ...test.slice(1))).length).toBeLessThanOrEqual(
      1,
    );
  });
});
