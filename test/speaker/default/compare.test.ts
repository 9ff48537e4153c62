import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadSpeech, type Waveform } from '../../../lib/audio/index.js';
import { addNoise, amplify, changeSpeed, resample, signalLevel } from '../../../lib/dsp/index.js';
import { acceptRate } from '../../../lib/metrics/index.js';
import {
  compare,
  compareSequence,
  makeTemplate,
  oddTake,
  readSpeakerModel,
  thresholdFor,
} from '../../../lib/speaker/default/index.js';
import { decoyOf } from '../../../lib/speaker/default/decoys.js';
import { contextsOf, filterbanks, harmonicsOf } from '../../../lib/speaker/default/front-end.js';
import { bestOfThree } from '../../../lib/speaker/default/likeness.js';
import { unpack } from '../../../lib/speaker/default/template.js';
import { noTestData, testData } from '../../support/data.js';
import { mean, rms } from '../../support/numeric.js';
import { featuresOf, say, withSamples } from './voices.js';

const model = await readSpeakerModel();
const threshold = thresholdFor(model);
const takesOf = (speaker: string, phrase: string) =>
  [1, 2, 3].map((session) => featuresOf(say(speaker, phrase, session)));

describe('compare', () => {
  const template = makeTemplate(model, takesOf('ann', 'open'));
  const attempt = say('ann', 'open', 4);
  const scoreOf = (audio: Waveform) => compare(model, featuresOf(audio), [template])[0].score;

  it.each([
    ['gain', withSamples(amplify(attempt.samples, 0.02)), 0.01],
    ['padding', withSamples([...Array(7001).fill(0), ...attempt.samples, ...Array(20000).fill(0)]), 0.01],
    ['a wide-band sample rate', resample(attempt, 44100), 0.3],
  ])('barely moves with %s', (_, altered, tolerance) => {
    expect(Math.abs(scoreOf(altered) - scoreOf(attempt))).toBeLessThan(tolerance);
  });

  it('gives each template the score that it gets alone', () => {
    const telephone = makeTemplate(model, [featuresOf(resample(say('bob', 'open', 1), 8000))]);
    const features = featuresOf(attempt);
    const together = compare(model, features, [template, telephone]);
    expect(together).toEqual([template, telephone].flatMap((one) => compare(model, features, [one])));
    expect(together.map(({ bandwidth }) => bandwidth)).toEqual(['wide', 'narrow']);
  });

  it('refuses a template of the wrong length, and an enrolment of no takes', () => {
    const cut = { ...template, wide: template.wide.subarray(1) };
    expect(() => compare(model, featuresOf(attempt), [cut])).toThrow(/not one of this model's/);
    expect(() => makeTemplate(model, [])).toThrow(/1 to 127 takes/);
  });
});

it('takes the best of three as the mean of the highest over every choice of three', () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { minLength: 3, maxLength: 8 }), (values) => {
      const highest = values.flatMap((a, i) =>
        values.slice(0, i).flatMap((b, j) => values.slice(0, j).map((c) => Math.max(a, b, c))),
      );
      expect(bestOfThree(values)).toBeCloseTo(mean(highest), 9);
    }),
  );
});

it.each(['fine', 'envelope', 'mel'] as const)('gives a decoy the %s spectrum of the take played faster', (bank) => {
  const take = say('ann', 'open', 1);
  const shapeOf = (features) => {
    const { spectrum } = contextsOf(features, bank, 'wide');
    return spectrum.map((level) => level - mean(spectrum));
  };
  const faster = shapeOf(featuresOf(withSamples(changeSpeed(take.samples, 1.13))));
  const errorOf = (features) => rms(shapeOf(features).map((level, band) => level - faster[band]));
  expect(errorOf(decoyOf(featuresOf(take), 'wide', 1.13))).toBeLessThan(0.5 * errorOf(featuresOf(take)));
});

describe.skipIf(noTestData)('the bundled model, on real words', () => {
  const word = (speaker: string, phrase: string, take: number) =>
    loadSpeech({ path: testData('words', 'audio', speaker, `${phrase}_${take}.flac`) });
  const takes = (speaker: string, phrase: string) =>
    Promise.all([1, 4, 7].map(async (take) => featuresOf(await word(speaker, phrase, take))));

  it('accepts the speaker, also by telephone, and neither another speaker nor another word', async () => {
    const template = makeTemplate(model, await takes('s11', 'record'));
    const verdictOf = (audio: Waveform) => compare(model, featuresOf(audio), [template])[0];
    const genuine = await word('s11', 'record', 5);
    expect(verdictOf(genuine).score).toBeGreaterThan(threshold);
    expect(verdictOf(resample(genuine, 8000)).score).toBeGreaterThan(threshold);
    expect(verdictOf(await word('s01', 'record', 5)).score).toBeLessThan(threshold);
    const wrongWord = verdictOf(await word('s11', 'options', 5));
    expect(wrongWord.score).toBeLessThan(0);
    expect(wrongWord.phraseMatched).toBe(false);
  });

  it('keeps impostors out when the takes and the attempt share a loud noise', async () => {
    let seed = 0;
    const noisy = async (speaker: string, phrase: string, take: number) => {
      const { samples } = await word(speaker, phrase, take);
      return featuresOf(withSamples(addNoise(samples, seed++, signalLevel(samples).rms / 6)));
    };
    const speakers = ['s01', 's03', 's11', 's15', 's19', 's25'];
    const [genuine, impostor]: number[][] = [[], []];
    for (const phrase of ['record', 'rotate', 'three', 'zoom-in']) {
      const said = await Promise.all(
        speakers.map((speaker) => Promise.all([1, 4, 7, 5].map((take) => noisy(speaker, phrase, take)))),
      );
      const templates = said.map((own) => makeTemplate(model, own.slice(0, 3)));
      said.forEach((own, source) =>
        compare(model, own[3], templates).forEach(({ score }, claimed) =>
          (claimed === source ? genuine : impostor).push(score),
        ),
      );
    }
    expect(acceptRate(impostor, threshold)).toBeLessThan(0.03);
    expect(acceptRate(genuine, threshold)).toBeGreaterThan(0.5);
  });

  it('rejects a buzz that got past the checks for speech', async () => {
    const template = makeTemplate(model, await takes('s11', 'record'));
    const speech = Int32Array.from({ length: 50 }, (_, i) => 20 + i);
    for (const hz of [90, 110, 130, 160, 200]) {
      const buzz = Float32Array.from({ length: 16000 }, (_, i) => ((((hz + i / 1000) * i) / 16000) % 1) - 0.5);
      const audio = withSamples(addNoise(buzz, hz, 0.03));
      const found = { bands: filterbanks(audio.samples), speech };
      const features = {
        ...found,
        bends: harmonicsOf(resample(audio, 8000).samples, found).bends,
        bandwidth: 'wide',
      } as const;
      expect(compare(model, features, [template])[0].score).toBeLessThan(threshold - 1);
    }
  });

  it('finds decoys more alike for a voice unlike any that it has heard', async () => {
    const said = await Promise.all([1, 4, 7].map((take) => word('s19', 'record', take)));
    const decoyScoreAt = (speed: number) => {
      const takes = said.map(({ samples }) => featuresOf(withSamples(changeSpeed(samples, speed))));
      return unpack(makeTemplate(model, takes), 'wide').decoyScore;
    };
    expect(decoyScoreAt(1)).toBeLessThan(0.05);
    expect(decoyScoreAt(0.65)).toBeGreaterThan(0.1);
  });

  it('names the take of another word or speaker', async () => {
    const own = await takes('s11', 'record');
    expect(oddTake(model, own)).toBeUndefined();
    expect(oddTake(model, own.with(1, featuresOf(await word('s11', 'options', 4))))).toBe(1);
    expect(oddTake(model, own.with(0, featuresOf(await word('s20', 'record', 1))))).toBe(0);
  });

  it('scores each word of a sequence', async () => {
    const templates = await Promise.all(
      ['record', 'options', 'cancel'].map(async (phrase) => makeTemplate(model, await takes('s11', phrase))),
    );
    const said = await Promise.all(['record', 'three', 'cancel'].map((phrase) => word('s11', phrase, 5)));
    const answer = featuresOf(withSamples(said.flatMap(({ samples }) => [...samples])));
    expect(compareSequence(model, answer, templates).map(({ score }) => score > 0)).toEqual([true, false, true]);
  });
});
