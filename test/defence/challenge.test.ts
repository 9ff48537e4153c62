import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { synthesiseUtterance } from '../../lib/corpus/synthetic/utterance.js';
import { bestTotal } from '../../lib/defence/challenge/decoding.js';
import { checkAnswer, makeWordTemplate } from '../../lib/defence/index.js';
import { amplify, resample } from '../../lib/dsp/index.js';
import { zeroMatrix } from '../../lib/runtime/arrays.js';
import { extractFeatures, readSpeakerModel, thresholdFor, type Features } from '../../lib/speaker/default/index.js';
import { joined, trimmed, waveform } from '../../scripts/measure-defences/alterations.js';
import { loadSpeakers } from '../../scripts/measure-defences/speakers.js';
import { noTestData, testData } from '../support/data.js';

const model = await readSpeakerModel();
const featuresOf = (samples: Float32Array) => extractFeatures(waveform(samples)) as Features;
const enrolled = (takes: Float32Array[]) => makeWordTemplate(model, takes.map(featuresOf));

describe('decoding', () => {
  const words = [0, 1, 2].map((word) => ({ start: 6 * word, count: 6 }));
  const statesOf = (word: number) => [0, 1, 2, 3, 4, 5].map((state) => 6 * word + state);
  /** Each frame has a cosine of 1 with its own state, and of 0 with the rest. */
  function visiting(states: number[]) {
    const cosines = zeroMatrix(states.length, 18);
    states.forEach((state, frame) => (cosines.data[18 * frame + state] = 1));
    return cosines;
  }

  test('only the spoken sequence reaches the total of a free path', () => {
    const anySequence = fc.array(fc.nat(2), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(anySequence, anySequence, (spoken, prompt) => {
        const cosines = visiting(spoken.flatMap(statesOf));
        const given = (sequence: number[]) =>
          bestTotal(
            cosines,
            sequence.map((word) => words[word]),
            'given',
          );
        expect([bestTotal(cosines, words, 'any'), given(spoken)]).toEqual([cosines.rows, cosines.rows]);
        if (prompt.join() !== spoken.join()) expect(given(prompt)).toBeLessThan(cosines.rows - 0.5);
      }),
    );
  });

  test.each([
    ['a held state', [0, 1, 1, 2, 3, 4, 5], 7 - 0.1],
    ['other sound around the word', [9, 0, 1, 2, 3, 4, 5, 9, 9], 6 + 3 * 0.25],
    ['two skipped states', [0, 3, 4, 5], 4 - 0.2],
    ['a state missing at each end', [1, 2, 3, 4], 4 - 0.4],
  ])('%s has its cost', (_, states, total) => {
    expect(bestTotal(visiting(states), [words[0]], 'given')).toBeCloseTo(total);
  });

  test('more words than frames have no path', () => {
    expect(bestTotal(visiting([0, 6]), words, 'given')).toBe(-Infinity);
  });
});

describe('synthetic words', () => {
  const say = (word: number, session: number) =>
    synthesiseUtterance({ speaker: 'bob', gender: 'm', phrase: `word ${word}`, session: `${session}`, seconds: 1.2 })
      .samples;
  const vocabulary = [0, 1, 2, 3, 4, 5].map((word) => enrolled([1, 2, 3].map((session) => say(word, session))));
  const spoken = [4, 0, 5, 2];
  const paused = joined(spoken.map((word) => say(word, 4)));

  test.each([
    ['with pauses', featuresOf(paused)],
    ['without pauses', featuresOf(joined(spoken.map((word) => trimmed(say(word, 5), 25))))],
    ['quiet', featuresOf(amplify(paused, 0.05))],
    ['at 8 kHz', extractFeatures(resample(waveform(paused), 8000)) as Features],
  ])('an answer %s fits its own prompt and no other', (_, features) => {
    const fits = (prompt: number[]) => checkAnswer(model, features, vocabulary, prompt).phraseMatched;
    expect(fits(spoken)).toBe(true);
    const others = [
      [4, 0, 5, 1],
      [3, 0, 5, 2],
      [0, 4, 5, 2],
      [4, 0, 5],
      [4, 0, 1, 5, 2],
    ];
    expect(others.filter(fits)).toEqual([]);
  });

  test('a recording of the whole vocabulary answers nothing', () => {
    const everything = featuresOf(joined([0, 1, 2, 3, 4, 5].map((word) => say(word, 4))));
    expect(checkAnswer(model, everything, vocabulary, [0, 2, 3, 5]).phraseMatched).toBe(false);
  });

  test('a recording too short for the prompt fails with a finite score', () => {
    const { score, phraseMatched } = checkAnswer(model, featuresOf(say(0, 4)), vocabulary, Array(60).fill(0));
    expect([Number.isFinite(score), phraseMatched]).toEqual([true, false]);
  });

  test.each([[[]], [[6]], [[-1]], [[0.5]]])('the prompt %j is refused', (prompt) => {
    expect(() => checkAnswer(model, featuresOf(paused), vocabulary, prompt)).toThrow('indices below 6 for prompt');
  });

  test.each([undefined, new Int8Array(0), new Int8Array(25)])('damaged sounds are refused', (sounds) => {
    const damaged = vocabulary.with(1, { ...vocabulary[1], sounds: sounds! });
    expect(() => checkAnswer(model, featuresOf(paused), damaged, spoken)).toThrow(
      expect.objectContaining({ code: 'INVALID_VOICEPRINT' }),
    );
  });
});

test.skipIf(noTestData)('real answers pass for their own speaker and prompt only', async () => {
  const speakers = await loadSpeakers(testData('words', 'manifest.csv'), true);
  const vocabularies = speakers.map(({ phrases }) => phrases.slice(0, 10).map(({ enrol }) => enrolled(enrol)));
  const spoken = [7, 2, 9, 4];
  const answers = speakers.map(({ phrases }) => featuresOf(joined(spoken.map((word) => phrases[word].test[0]))));
  const accepted = (prompt: number[], offset: number) =>
    answers
      .map((features, i) => checkAnswer(model, features, vocabularies[(i + offset) % speakers.length], prompt))
      .filter(({ score, phraseMatched }) => phraseMatched && score >= thresholdFor(model)).length;

  expect(accepted(spoken, 0)).toBeGreaterThanOrEqual(9);
  expect([accepted([7, 2, 1, 4], 0), accepted([2, 7, 9, 4], 0)]).toEqual([0, 0]);
  expect(accepted(spoken, 1)).toBeLessThanOrEqual(1);
});
