import { heardBefore, matchFingerprints, type Fingerprint } from '../../lib/defence/fingerprint.js';
import { amplify } from '../../lib/dsp/index.js';
import { chunked } from '../../lib/runtime/collections.js';
import {
  each,
  hurried,
  joined,
  mp3,
  noisilyReplayed,
  offSpeed,
  opus,
  otherMicrophone,
  percent,
  replayed,
  shareOf,
  telephone,
  trimmed,
  waveform,
  wavering,
  withHum,
  type Alteration,
} from './alterations.js';
import type { Material } from './speakers.js';

const FULL_HISTORY = 19;
const WORDS_A_PHRASE = 5;
const COPIED_TAKES = 2;
/** In per cent. */
const SPEED_RANGES = [
  [0, 1],
  [1, 6],
  [6, 12],
] as const;

export const isCopy = (match: number): boolean => -match < heardBefore.threshold;
/** The share of attempts that would be rejected, from the share of pairs of takes that match. */
export const withFullHistory = (rate: number): number => 1 - (1 - rate) ** FULL_HISTORY;

const fingerprints = (recordings: Float32Array[]): Fingerprint[] => recordings.map(waveform).map(heardBefore.inspect);
const quantile = (values: number[], share: number): string =>
  Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))].toFixed(1);

const padded = each((samples, seed) =>
  joined([new Float32Array(4000 + (seed % 512)), samples, new Float32Array(8000)]),
);

/** Every pair of takes in a group, both altered. */
function honestTakes(groups: Float32Array[][], alter: Alteration): object {
  const all = fingerprints(alter(groups.flat()));
  const matches = groups.flatMap(({ length }) =>
    all.splice(0, length).flatMap((take, index, takes) => [...matchFingerprints(take, takes.slice(0, index))]),
  );
  const rate = shareOf(matches, isCopy);
  return {
    pairs: matches.length,
    median: quantile(matches, 0.5),
    '99.9%': quantile(matches, 0.999),
    highest: quantile(matches, 1),
    matched: percent(rate),
    'with a full history': percent(withFullHistory(rate)),
  };
}

function copies(originals: Float32Array[], heard: Fingerprint[], alter: Alteration): object {
  const matches = fingerprints(alter(originals)).map((copy, index) => matchFingerprints(copy, [heard[index]])[0]);
  return {
    copies: matches.length,
    lowest: quantile(matches, 0),
    '1%': quantile(matches, 0.01),
    median: quantile(matches, 0.5),
    missed: percent(1 - shareOf(matches, isCopy)),
  };
}

function printTable(alterations: Record<string, Alteration>, row: (alter: Alteration) => object): void {
  console.table(Object.fromEntries(Object.entries(alterations).map(([name, alter]) => [name, row(alter)])));
}

/** Takes of longer phrases, made of one take of each of several words. */
function longPhrases(words: Float32Array[][]): Float32Array[][] {
  return chunked(words, WORDS_A_PHRASE).map((phrase) =>
    Array.from({ length: Math.min(...phrase.map(({ length }) => length)) }, (_, take) =>
      joined(phrase.map((takes) => trimmed(takes[take], 35))),
    ),
  );
}

export function measureFingerprint({ speakers, responses }: Material): void {
  const words = speakers.map(({ phrases }) => phrases.map(({ enrol, test }) => [...enrol, ...test]));
  const kinds = { 'One word': words.flat(), [`${WORDS_A_PHRASE} words joined`]: words.flatMap(longPhrases) };
  const channels = { 'Opus, 16 kbit/s': opus, '8 kHz': telephone, 'other microphone': otherMicrophone(responses) };

  for (const [kind, groups] of Object.entries(kinds)) {
    console.log(`${kind}: honest takes`);
    printTable(
      { unchanged: (same) => same, ...channels, hum: each(withHum), 'hum, padded': (all) => padded(all.map(withHum)) },
      (alter) => honestTakes(groups, alter),
    );

    console.log(`${kind}: copies`);
    const originals = groups.flatMap((takes) => takes.slice(0, COPIED_TAKES));
    const heard = fingerprints(originals);
    printTable(
      {
        'same bytes': (same) => same,
        'MP3, 32 kbit/s': mp3,
        ...channels,
        'rescaled and shifted': each((samples, seed) => amplify(samples.subarray(seed % 512), -0.1)),
        padded,
        'trimmed to 30 dB': each((samples) => trimmed(samples, 30)),
        replayed: replayed(responses),
        'replayed, distorted, noisy': noisilyReplayed(responses),
        'the same, then Opus': (all) => opus(noisilyReplayed(responses)(all)),
        ...Object.fromEntries(
          SPEED_RANGES.map((range) => [`speed off by ${range.join(' to ')}%`, offSpeed(range[0], range[1])]),
        ),
        'speed off by up to 12%, then Opus': (all) => opus(offSpeed(0, 12)(all)),
        'speed off by up to 12%, replayed': (all) => replayed(responses)(offSpeed(0, 12)(all)),
        'speed off by up to 12%, replayed, noisy': (all) => noisilyReplayed(responses)(offSpeed(0, 12)(all)),
        'speed wavering by 1%': wavering(1),
        '3% faster at the same pitch': hurried,
      },
      (alter) => copies(originals, heard, alter),
    );
  }
}
