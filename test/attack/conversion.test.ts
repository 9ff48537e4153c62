import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { trainPitchMap } from '../../lib/attack/conversion/pitch.js';
import { gaussiansFor } from '../../lib/attack/conversion/training-data.js';
import {
  analyse,
  attackKinds,
  createAttack,
  melCepstralDistortion,
  trainConversion,
  type ConversionAttack,
  type ParallelUtterance,
  type Spoofer,
  type VocoderFrames,
} from '../../lib/attack/index.js';
import { conversionMethods } from '../../lib/attack/single-files.js';
import { loadSpeech } from '../../lib/audio/index.js';
import { pitch } from '../../lib/dsp/index.js';
import type { Matrix, Waveform } from '../../lib/runtime/arrays.js';
import { noTestData, testData } from '../support/data.js';
import { column, maxError, mean, rms, seededNoise, tone } from '../support/numeric.js';
import { batchOf, framesOf, parallelOf, say, silence } from './voices.js';

const conversion = (name: string, shrinkCovariances = true) =>
  createAttack(name, { vocoder: 'mlsa', shrinkCovariances }) as Promise<ConversionAttack>;
const frames = (audio: Waveform) => analyse(audio, 'mlsa');
const bobAndAlice = (phrase: string) => parallelOf(frames(say('bob', phrase)), frames(say('alice', phrase)));
const training = Array.from({ length: 10 }, (_, i) => bobAndAlice(`training ${i}`));

const distortion = (melCepstrum: Matrix, { target, alignment }: ParallelUtterance) =>
  melCepstralDistortion(melCepstrum, target.melCepstrum, alignment);
const medianPitch = (audio: Waveform) => {
  const voiced = pitch(audio).filter(Boolean).sort();
  return voiced[voiced.length >> 1];
};
const rowsOf = ({ data, rows, cols }: Matrix) =>
  Array.from({ length: rows }, (_, t) => [...data.subarray(t * cols, (t + 1) * cols)]);

async function convertedFrames(spoofer: Spoofer, recording: VocoderFrames) {
  const [spoof] = await spoofer({ ...batchOf([silence]), frames: async () => [recording] });
  return spoof.melCepstrum!;
}

test('every attack is of the kind that the list gives, and no other name is one', async () => {
  for (const [name, kind] of Object.entries(attackKinds)) expect((await conversion(name)).kind).toBe(kind);
  await expect(conversion('constructor')).rejects.toThrow(/one of replay, .*jd-gmm/);
});

describe.each(conversionMethods)('%s', async (name) => {
  const attack = await conversion(name);
  const { forward, backward } = attack.prepare(training, 1);
  const [bob, alice] = [say('bob', 'unseen'), say('alice', 'unseen')];

  test.each([
    ['forward', forward, bob, alice],
    ['backward', backward, alice, bob],
  ])('%s, moves the sound toward the target, and keeps c0 and the length', async (_, spoofer, source, target) => {
    const pair = parallelOf(frames(source), frames(target));
    const [{ audio, melCepstrum }] = await spoofer(batchOf([source]));
    const before = distortion(pair.source.melCepstrum, pair);
    expect(distortion(melCepstrum!, pair)).toBeLessThan(0.95 * before);
    expect(distortion(frames(audio).melCepstrum, pair)).toBeLessThan(0.95 * before);
    expect(column(melCepstrum!, 0)).toEqual(column(pair.source.melCepstrum, 0));
    expect(audio.samples).toHaveLength(source.samples.length);
    const pitchOwner = name === 'differential' ? source : target;
    expect(Math.abs(Math.log(medianPitch(audio) / medianPitch(pitchOwner)))).toBeLessThan(0.15);
  });

  test('is repeatable, and does not depend on the batch', async () => {
    const [alone] = await attack.prepare(training, 1).forward(batchOf([bob], 'mlsa', [9]));
    const [, together] = await forward(batchOf([say('bob', 'other', 0.7), bob], 'mlsa', [3, 9]));
    expect(maxError(together.audio.samples, alone.audio.samples)).toBe(0);
  });

  test('gives finite audio under full scale for silence, noise and scraps', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(2000), fc.constantFrom(0, 1e-6, 0.1, 10), async (length, level) => {
        const [{ audio }] = await forward(batchOf([{ samples: seededNoise(length, 1, level), sampleRate: 16000 }]));
        expect(audio.samples).toHaveLength(length);
        expect(audio.samples.every((value) => Math.abs(value) < 1)).toBe(true);
      }),
      { numRuns: 15 },
    );
  });

  test('trains on one short word, or on 0.1 s of a sound that never changes', async () => {
    const steady = framesOf(Array(20).fill(rowsOf(frames(tone(200, 0.1)).melCepstrum)[10]));
    const word = parallelOf(frames(say('bob', 'word', 0.6)), frames(say('alice', 'word', 0.6)));
    for (const utterance of [word, parallelOf(steady, steady)]) {
      const [{ audio }] = await (await conversion(name, false)).prepare([utterance], 1).forward(batchOf([bob]));
      expect(rms(audio.samples)).toBeGreaterThan(1e-4);
      expect(audio.samples.every((value) => Math.abs(value) < 1)).toBe(true);
    }
  });

  test('leaves out an utterance in which a speaker is silent, and refuses if all are so', async () => {
    const halfSilent = parallelOf(frames(bob), frames(silence));
    const [spoof] = await attack.prepare([halfSilent, ...training], 1).forward(batchOf([bob]));
    expect(maxError(spoof.audio.samples, (await forward(batchOf([bob])))[0].audio.samples)).toBe(0);
    expect(() => attack.prepare([halfSilent], 1)).toThrow(expect.objectContaining({ code: 'UNUSABLE_SPEECH' }));
  });
});

describe('jd-gmm', () => {
  test('recovers a linear map between the speakers', async () => {
    const warp = (row: number[]) => row.map((value, d) => (d === 0 ? value : 0.8 * row[31 - d] + 0.1));
    const noise = (rows: number, seed: number) => rowsOf({ data: seededNoise(31 * rows, seed, 0.1), rows, cols: 31 });
    const [seen, unseen] = [noise(1000, 1), noise(20, 2)];
    const inStep = Int32Array.from(seen.keys());
    const utterance = {
      source: framesOf(seen),
      target: framesOf(seen.map(warp)),
      alignment: { source: inStep, target: inStep },
    };
    const { forward, backward } = (await conversion('jd-gmm', false)).prepare([utterance], 1);
    expect(maxError((await convertedFrames(forward, framesOf(unseen))).data, unseen.flatMap(warp))).toBeLessThan(0.005);
    expect(maxError((await convertedFrames(backward, framesOf(unseen.map(warp)))).data, unseen.flat())).toBeLessThan(
      0.005,
    );
  });

  test('takes a Gaussian for about each second, from 4 to 32', () => {
    const lasting = (seconds: number) => [
      { ...training[0], alignment: { source: new Int32Array(200 * seconds), target: new Int32Array() } },
    ];
    expect([1, 4, 10, 20, 40, 400].map((seconds) => gaussiansFor(lasting(seconds)))).toEqual([4, 4, 8, 16, 32, 32]);
  });
});

describe('unit-selection', async () => {
  const attack = await conversion('unit-selection');

  test("gives each of the source's training frames a target frame that is aligned with it", async () => {
    const { source, target, alignment } = training[3];
    const converted = rowsOf(await convertedFrames(attack.prepare(training, 1).forward, source));
    const targetRows = rowsOf(target.melCepstrum);
    for (const t of new Set(alignment.source)) {
      const partners = [...alignment.target.filter((_, pair) => alignment.source[pair] === t)];
      expect(partners.map((u) => targetRows[u].slice(1))).toContainEqual(converted[t].slice(1));
    }
  });

  test.each([
    ['speaks throughout', training],
    ['is once silent', [parallelOf(training[9].source, frames(silence)), ...training.slice(0, 9)]],
  ])('a survey changes nothing for a target who %s', async (_, parallel) => {
    const batch = batchOf([say('bob', 'unseen')]);
    const surveys = attack.survey!(
      parallel.map(({ source }) => source),
      await batch.frames(),
    );
    const { forward } = attack.prepare(parallel, 1);
    expect(
      maxError((await forward({ ...batch, surveys }))[0].audio.samples, (await forward(batch))[0].audio.samples),
    ).toBe(0);
  });
});

describe('pitch', () => {
  const voice = (f0: number[]) => [
    framesOf(
      f0.map(() => [0]),
      { f0 },
    ),
  ];
  const convert = (source: number[], target: number[], f0: number[]) =>
    [...trainPitchMap(voice(source), voice(target))(Float32Array.from(f0))].map(Math.round);

  test('takes the mean and variance of log F0, and stays unvoiced where it was', () => {
    expect(convert([100, 0, 200], [100, 400, 0], [100, 0, 200, 141.42])).toEqual([100, 0, 400, 200]);
  });

  test('is shifted from a monotone, flattened for one, and kept if either voice is a whisper', () => {
    expect(convert([100, 100, 100], [100, 400], [100, 110])).toEqual([200, 220]);
    expect(convert([100, 200], [150], [100, 300])).toEqual([150, 150]);
    expect(convert([0, 0], [150, 200], [100, 0])).toEqual([100, 0]);
    expect(convert([100, 200], [0], [100, 0])).toEqual([100, 0]);
  });

  test('stays within the range of a voice', () => {
    expect(convert([100, 103], [60, 400], [60, 400])).toEqual([40, 800]);
  });
});

describe('vocoded', () => {
  const audio = say('alice', 'own');
  async function vocoded(name: string, vocoder: 'mlsa' | 'hnm') {
    const attack = await createAttack(name, { vocoder, shrinkCovariances: true });
    return attack.kind === 'playback' ? (await attack.spoof(batchOf([audio], vocoder)))[0].audio : silence;
  }

  test.each([
    ['mlsa', 'hnm'],
    ['hnm', 'mlsa'],
  ] as const)('%s keeps the spectrum, and can be named whatever the settings', async (vocoder, other) => {
    const spoof = await vocoded('vocoded', vocoder);
    const pair = parallelOf(frames(spoof), frames(audio));
    expect(distortion(pair.source.melCepstrum, pair)).toBeLessThan(4);
    expect(maxError(spoof.samples, audio.samples)).toBeGreaterThan(0.01);
    expect(maxError((await vocoded(`vocoded-${vocoder}`, other)).samples, spoof.samples)).toBe(0);
  });
});

test('trainConversion names what is wrong', async () => {
  const pair = { source: say('bob', 'one'), target: say('alice', 'one') };
  await expect(trainConversion([])).rejects.toThrow(/one or more/);
  await expect(trainConversion([pair], { method: 'replay' })).rejects.toThrow(/one of jd-gmm, .* for method/);
  await expect(trainConversion([pair, { ...pair, target: silence }])).rejects.toThrow(
    /no speech in target recording 2/,
  );
  const long = { samples: new Float32Array(81 * 16000), sampleRate: 16000 };
  await expect(trainConversion([{ ...pair, source: long }])).rejects.toThrow(/source recording 1 lasts 81 s/);
  await expect((await trainConversion([pair]))(silence)).rejects.toThrow(/no speech in the recording to convert/);
});

describe.skipIf(noTestData)('on read sentences', () => {
  async function sentencesOf(speaker: string) {
    const paths = readdirSync(testData('sentences', speaker)).sort().slice(0, 14);
    return Promise.all(
      paths.map(async (name) => frames(await loadSpeech({ path: testData('sentences', speaker, name) }))),
    );
  }

  test('JD-GMM lowers MCD for all 12 pairs of speakers, and more with more training', async () => {
    const speakers = await Promise.all(['SF1', 'SM1', 'TF2', 'TM3'].map(sentencesOf));
    const attack = await conversion('jd-gmm');
    expect.assertions(2 * 12);
    for (const first of speakers) {
      for (const second of speakers.filter((other) => other !== first)) {
        const parallel = first.map((source, i) => parallelOf(source, second[i]));
        const unseen = parallel.slice(10);
        const after = async (size: number) => {
          const { forward } = attack.prepare(parallel.slice(0, size), 1);
          return mean(
            await Promise.all(
              unseen.map(async (pair) => distortion(await convertedFrames(forward, pair.source), pair)),
            ),
          );
        };
        const [little, more] = [await after(2), await after(10)];
        expect(more).toBeLessThan(little);
        expect(more).toBeLessThan(mean(unseen.map((pair) => distortion(pair.source.melCepstrum, pair))) - 1);
      }
    }
  });
});
