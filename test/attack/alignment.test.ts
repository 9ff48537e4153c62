import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { alignFrames, analyse, melCepstralDistortion, reversed } from '../../lib/attack/index.js';
import { syntheticWord } from '../support/numeric.js';
import { framesOf, silence } from './voices.js';

describe('alignFrames', () => {
  test('follows the spectral shape, whatever the level, and leaves silence out', () => {
    const source = framesOf(
      [
        [0, 7],
        [90, 1],
        [0, 2],
        [0, 7],
        [0, 3],
      ],
      { speech: [0, 1, 1, 0, 1] },
    );
    const target = framesOf(
      [
        [0, 1],
        [90, 2],
        [0, 2],
        [0, 3],
        [0, 3],
      ],
      { speech: [1, 1, 1, 1, 0] },
    );
    const alignment = alignFrames(source, target);
    expect([...alignment.source]).toEqual([1, 2, 2, 4]);
    expect([...alignment.target]).toEqual([0, 1, 2, 3]);
    expect(reversed(alignment)).toEqual(alignFrames(target, source));
  });

  test('pairs every speech frame and no other', () => {
    const recording = fc
      .array(fc.tuple(fc.integer({ min: -9, max: 9 }), fc.nat(1)), { minLength: 1, maxLength: 40 })
      .map((frames) =>
        framesOf(
          frames.map(([value]) => [0, value]),
          { speech: frames.map(([, flag]) => flag) },
        ),
      );
    const numbers = (speech: Uint8Array) => [...speech.keys()].filter((t) => speech[t]);
    fc.assert(
      fc.property(recording, recording, (source, target) => {
        const alignment = alignFrames(source, target);
        const bothSpeak = source.speech.includes(1) && target.speech.includes(1);
        expect([...new Set(alignment.source)]).toEqual(bothSpeak ? numbers(source.speech) : []);
        expect([...new Set(alignment.target)]).toEqual(bothSpeak ? numbers(target.speech) : []);
      }),
    );
  });
});

describe('analyse', () => {
  test('flags the frames of a word, centred on it', () => {
    const { speech } = analyse(syntheticWord(), 'mlsa');
    expect(speech).toHaveLength(200);
    expect(Math.abs(speech.indexOf(1) - 50)).toBeLessThanOrEqual(3);
    expect(Math.abs(speech.lastIndexOf(1) - 150)).toBeLessThanOrEqual(3);
    expect(analyse(silence, 'mlsa').speech).not.toContain(1);
  });

  test('refuses another rate and an unknown vocoder', () => {
    expect(() => analyse(syntheticWord(1, 1, 8000), 'mlsa')).toThrow(/16000 for sampleRate/);
    expect(() => analyse(silence, 'world' as never)).toThrow(/mlsa or hnm for vocoder/);
  });
});

describe('melCepstralDistortion', () => {
  const source = framesOf([
    [50, 3, 4],
    [0, 1, 1],
  ]).melCepstrum;
  const target = framesOf([
    [0, 0, 0],
    [0, 1, 2],
  ]).melCepstrum;
  const along = (first: number[], second: number[]) => ({
    source: Int32Array.from(first),
    target: Int32Array.from(second),
  });

  test("is the mean of wu2016's equation 1, without c0", () => {
    const expected = ((10 / Math.log(10)) * (Math.sqrt(2 * 25) + Math.sqrt(2 * 1))) / 2;
    expect(melCepstralDistortion(source, target, along([0, 1], [0, 1]))).toBeCloseTo(expected, 5);
  });

  test('throws where it would give NaN', () => {
    expect(() => melCepstralDistortion(source, target, along([], []))).toThrow(/no aligned speech/);
    expect(() => melCepstralDistortion(source, target, along([2], [0]))).toThrow(/Expected/);
  });
});
