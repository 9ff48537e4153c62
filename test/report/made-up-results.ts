import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav } from '../../lib/audio/index.js';
import { detCurve, equalErrorRate, errorRates, scoreHistogram } from '../../lib/metrics/index.js';
import { deriveSeed, Random } from '../../lib/runtime/random.js';
import { resultsSchema, type GenderGroup, type StudyResults } from '../../lib/study/results/schema.js';
import { syntheticWord } from '../support/numeric.js';

/** An attack, its training size, and the mean of its scores. Genuine scores lie around 4, and impostors' around 0. */
export type MadeUpAttack = [attack: string, trainSize: number | null, mean: number];

const WU2016_ATTACKS: MadeUpAttack[] = [
  ['replay', null, 3.2],
  ['jd-gmm', 6, 0],
  ['jd-gmm', 15, 0.4],
  ['jd-gmm', 30, 0.8],
  ['jd-gmm', 60, 1.2],
];

function normalScores(count: number, mean: number, ...identity: string[]) {
  const random = new Random(deriveSeed(mean, ...identity));
  return Array.from({ length: count }, () => random.normal(mean));
}

const around = (rate: number) => [0.8 * rate, rate + 0.2 * Math.min(rate, 1 - rate)];

/** Results of the right shape, from normally distributed scores. */
export function madeUpResults({
  recipe = 'wu2016',
  systems = ['td-gmm', 'td-hmm'],
  genders = ['m', 'f', 'all'] as GenderGroup[],
  attacks = WU2016_ATTACKS,
  defences = false,
  speaker = 'alice',
  phrase = 'open sesame',
} = {}): StudyResults {
  const conditions: MadeUpAttack[] = [['none', null, 0], ...attacks];
  const entries = systems.flatMap((system) =>
    genders.flatMap((gender) => {
      const genuine = normalScores(400, 4, system, gender);
      const { threshold } = equalErrorRate(genuine, normalScores(1500, 0, system, gender));
      return conditions.flatMap(([attack, trainSize, mean]) =>
        (defences ? [false, true] : [false]).map((defended) => {
          const spoof = attack !== 'none';
          const impostor = normalScores(1500, defended && spoof ? mean - 3 : mean, system, gender);
          const { eer } = equalErrorRate(genuine, impostor);
          const { far, frr } = errorRates(genuine, impostor, threshold);
          return {
            ...{ system, gender, attack, trainSize, defended, threshold, eer, far, frr: defended ? frr + 0.01 : frr },
            ...{ genuine: 400, impostor: 1500, failedGenuine: 0, failedImpostor: 0, minDcf: eer / 5 },
            ...{ eerInterval: around(eer), farInterval: around(far), mcd: !spoof ? 11 : trainSize && 9.5 - mean },
            ...{ aDcf: defences && spoof ? 2 * eer : undefined, tDcf: defended && spoof ? 3 * eer : undefined },
            det: detCurve(genuine, impostor),
            histogram: scoreHistogram(genuine, impostor),
            mostExposed: [speaker, 'bob', 'carol'].map((name, i) => ({ speaker: name, trials: 50, accepted: 40 - i })),
          };
        }),
      );
    }),
  );
  return resultsSchema.parse({
    formatVersion: 1,
    version: '0.1.0',
    studyId: '0123456789abcdef',
    settings: {
      ...{ manifest: 'manifest.csv', recipe, systems, attacks: attacks.map(([attack]) => attack), defences, seed: 7 },
      ...{ vocoder: 'hnm', shrinkCovariances: true, instructionSet: 'baseline' },
      ...{ frontEnd: { cepstra: 12, rasta: true }, models: { gaussians: 64 }, countermeasures: [] },
      ...{ maxPairs: null, impulseResponses: null, model: null, thresholdsFrom: null },
    },
    corpus: {
      synthetic: false,
      listedAttacks: [],
      conversionUtterances: 60,
      groups: genders.map((gender) => ({
        gender,
        backgroundSpeakers: 5,
        targetSpeakers: 10,
        models: Object.fromEntries(systems.map((system) => [system, 200])),
      })),
      failuresToAcquire: [],
    },
    rows: entries,
    details: entries,
    examples: conditions.map(([attack, trainSize], i) => ({
      ...{ attack, trainSize, phrase, speaker: trainSize ? 'bob' : speaker, target: speaker },
      file: `examples/${i}.wav`,
    })),
  });
}

export function writeExamples({ examples }: StudyResults, folder: string) {
  mkdirSync(join(folder, 'examples'), { recursive: true });
  for (const { file } of examples) writeFileSync(join(folder, file), encodeWav(syntheticWord()));
}
