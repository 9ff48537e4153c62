import { readScoreSources } from '../../lib/metrics/lists/read-scores.js';
import { Random } from '../../lib/runtime/random.js';

export function normalScores(count: number, mean: number, seed: number) {
  const random = new Random(seed);
  return Float64Array.from({ length: count }, () => random.normal(mean));
}

export function textSource(name: string, text: string, chunkLength = 65_536) {
  return {
    name,
    *chunks() {
      for (let start = 0; start < text.length; start += chunkLength) yield text.slice(start, start + chunkLength);
    },
    canReread: async () => true,
  };
}

/** Reads a score file and its key from their text, and gives plain arrays. */
export async function readTexts(scores: string, key?: string, chunkLength?: number) {
  const file = await readScoreSources(
    textSource('scores', scores, chunkLength),
    key === undefined ? undefined : textSource('key', key, chunkLength),
  );
  return {
    kind: file.kind,
    genuine: [...file.genuine],
    impostor: [...file.impostor],
    spoof: [...file.spoof],
    attacks: Object.fromEntries([...file.attacks].map(([attack, values]) => [attack, [...values]])),
  };
}

const lines = (...texts: string[]) => texts.map((text) => `${text}\n`).join('');

const verifier = { kind: 'verifier', genuine: [2.5, 1], impostor: [-0.5], spoof: [], attacks: {} };
const spoofed = { ...verifier, spoof: [0.25] };
const countermeasure = { ...spoofed, kind: 'countermeasure', impostor: [] };
const attacks = { A07: [0.25] };

const pairScores = lines('b u3 -0.5', 'a u1 2.5', 'a u3 1');
const trialScores = lines('E3 0.25', 'E1 2.5', 'E2 1');

/** One small sample of each format. */
export const SAMPLES: Record<string, { scores: string; key?: string; expected: object }> = {
  study: {
    scores: lines('a u1 2.5 target', 'a u3 1 target', 'b u3 -0.5 nontarget', 'a u1 0.25 spoof'),
    expected: spoofed,
  },
  Kaldi: { scores: pairScores, key: lines('a u1 target', 'a u3 target', 'b u3 nontarget'), expected: verifier },
  'compute-eer': { scores: lines('2.5 target', '1 target', '-0.5 nontarget'), expected: verifier },
  VoxCeleb: { scores: pairScores, key: lines('1 a u1', '1 a u3', '0 b u3'), expected: verifier },
  'ASVspoof 2019 countermeasure': {
    scores: lines('E3 A07 spoof 0.25', 'E1 - bonafide 2.5', 'E2 - bonafide 1'),
    expected: { ...countermeasure, attacks },
  },
  'ASVspoof 2019 key': {
    scores: trialScores,
    key: lines('S1 E1 - - bonafide', 'S1 E2 - - bonafide', 'S2 E3 - A07 spoof'),
    expected: { ...countermeasure, attacks },
  },
  'ASVspoof 2019 verifier': {
    scores: lines('A07 spoof 0.25', 'bonafide target 2.5', 'bonafide target 1', 'bonafide nontarget -0.5'),
    expected: { ...spoofed, attacks },
  },
  'ASVspoof 2021 LA': {
    scores: trialScores + lines('E4 9'),
    key: lines(
      'S1 E1 alaw ita_tx bonafide bonafide notrim eval',
      'S1 E2 none - bonafide bonafide notrim eval',
      'S2 E3 gsm loc_tx A07 spoof notrim eval',
      'S2 E4 gsm loc_tx A08 spoof notrim progress',
      'S2 E5 gsm loc_tx A08 spoof only_speech hidden',
    ),
    expected: { ...countermeasure, attacks },
  },
  'ASVspoof 2021 LA verifier': {
    scores: pairScores + lines('b u4 0.25'),
    key: lines(
      'b u4 gsm loc_tx A07 spoof notrim eval',
      'a u1 none - bonafide target notrim eval',
      'a u3 none - bonafide target notrim eval',
      'b u3 none - bonafide nontarget notrim eval',
    ),
    expected: { ...spoofed, attacks },
  },
  'ASVspoof 2021 PA': {
    scores: trialScores,
    key: lines(
      'S1 E1 R3 M3 D4 - - - - bonafide notrim eval',
      'S1 E2 R3 M3 D4 - - - - bonafide notrim eval',
      'S2 E3 R3 M3 d4 r1 m1 s4 c4 spoof notrim eval',
    ),
    expected: countermeasure,
  },
  'ASVspoof 2021 DF': {
    scores: trialScores,
    key: lines(
      'S1 E1 nocodec vcc2018 bonafide bonafide notrim eval bonafide - - - -',
      'S1 E2 nocodec vcc2018 bonafide bonafide notrim eval bonafide - - - -',
      'S2 E3 low_mp3 asvspoof A07 spoof notrim eval unknown - - - -',
    ),
    expected: { ...countermeasure, attacks },
  },
  'ASVspoof 5 track 1': {
    scores: `filename cm-score\n${trialScores}`.replaceAll(' ', '\t'),
    key: lines('filename\tcm-label', 'E1\tbonafide', 'E2\tbonafide', 'E3\tspoof'),
    expected: countermeasure,
  },
  'ASVspoof 5 track 2': {
    scores: lines(
      'spk filename cm-score asv-score sasv-score',
      'a u1 - - 2.5',
      'a u3 - - 1',
      'b u3 - - -0.5',
      'b u4 - - 0.25',
    ).replaceAll(' ', '\t'),
    key: lines(
      'spk filename cm-label asv-label',
      'a u1 bonafide target',
      'a u3 bonafide target',
      'b u3 bonafide nontarget',
      'b u4 spoof spoof',
    ).replaceAll(' ', '\t'),
    expected: spoofed,
  },
  bob: { scores: lines('1 2.5', '1 1', '-1 -0.5'), expected: verifier },
  'bob CSV': {
    scores: lines(
      'bio_ref_subject_id,probe_subject_id,probe_key,probe_attack_type,score',
      '01,01,u1,,2.5',
      '01,01,u2,,1',
      '01,1,u3,,-0.5',
      '01,01,u4,A07,0.25',
    ),
    expected: { ...spoofed, attacks },
  },
};
