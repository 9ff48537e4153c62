import type { GenderGroup, StudyResults } from '../study/results/schema.js';
import type { Condition } from './names.js';

export type ByGender = [male: number, female: number];

/** EER and FAR in per cent; minDCF times 100. */
export type PublishedRates = Partial<Record<'eer' | 'far' | 'minDcf', ByGender>>;

export interface Paper {
  citation: string;
  vocoder: string;
  /** Which of the paper's tables or figures holds each thing. */
  places: Partial<Record<'trials' | 'models' | 'mcd' | keyof PublishedRates, string>>;
  counts: Record<'backgroundSpeakers' | 'targetSpeakers' | 'genuine' | 'impostor', ByGender>;
  /** By system. */
  modelsPerSpeaker: Record<string, number | undefined>;
  rows: PublishedRow[];
}

export interface PublishedRow {
  attack: string;
  /** The share of the paper's parallel utterances that trained the conversion. */
  share?: number;
  /** The paper's name for the row, where ours differs. */
  label?: string;
  /** In dB. */
  mcd?: ByGender;
  /** By system. */
  rates: Record<string, PublishedRates | undefined>;
}

const WU2013: Paper = {
  citation: 'Wu, Larcher, Lee, Chng, Kinnunen and Li (2013)',
  vocoder: 'mlsa',
  places: { trials: 'Table 1', models: 'Table 2', eer: 'Table 3', minDcf: 'Table 3', far: 'Table 4' },
  counts: { backgroundSpeakers: [50, 47], targetSpeakers: [50, 47], genuine: [5942, 5615], impostor: [290622, 258180] },
  modelsPerSpeaker: { 'td-gmm': 20, 'ti-gmm': 1 },
  rows: [
    {
      attack: 'none',
      rates: {
        'td-gmm': { eer: [6.62, 4.79], minDcf: [3.25, 2.81], far: [6.62, 4.79] },
        'ti-gmm': { eer: [15.32, 17.17], minDcf: [6.85, 7.71], far: [15.32, 17.17] },
      },
    },
    {
      attack: 'unit-selection',
      share: 1,
      rates: {
        'td-gmm': { eer: [4.85, 2.39], minDcf: [2.76, 1.55], far: [3.44, 1.19] },
        'ti-gmm': { eer: [27.3, 30.2], minDcf: [10, 9.92], far: [42.56, 44.4] },
      },
    },
    {
      attack: 'jd-gmm',
      share: 1,
      rates: {
        'td-gmm': { eer: [4.51, 1.84], minDcf: [2.55, 1.19], far: [2.88, 0.73] },
        'ti-gmm': { eer: [25.87, 27.53], minDcf: [9.99, 9.88], far: [39.22, 39.28] },
      },
    },
  ],
};

const WU2016: Paper = {
  citation: 'Wu and Li (2016)',
  vocoder: 'hnm',
  places: { trials: 'Table 1', eer: 'Table 3', far: 'Table 3', mcd: 'Section 5.3' },
  counts: { backgroundSpeakers: [60, 60], targetSpeakers: [30, 30], genuine: [1796, 1797], impostor: [51621, 51853] },
  modelsPerSpeaker: {},
  rows: [
    {
      attack: 'none',
      mcd: [7.81, 8.07],
      rates: { 'td-hmm': { eer: [2.92, 2.39], far: [2.92, 2.39] }, 'td-gmm': { eer: [4.01, 3.67], far: [4.01, 3.67] } },
    },
    {
      attack: 'replay',
      rates: {
        'td-hmm': { eer: [25.56, 20.05], far: [78.36, 73.14] },
        'td-gmm': { eer: [24.94, 21.95], far: [74.32, 65.28] },
      },
    },
    {
      attack: 'jd-gmm',
      share: 2 / 20,
      label: 'VC-2',
      mcd: [6.86, 7.09],
      rates: { 'td-hmm': { eer: [3.9, 1.78], far: [4.8, 1.06] }, 'td-gmm': { eer: [5.9, 3.98], far: [9.12, 4.3] } },
    },
    {
      attack: 'jd-gmm',
      share: 5 / 20,
      label: 'VC-5',
      rates: {
        'td-hmm': { eer: [5.07, 2.51], far: [9.17, 2.64] },
        'td-gmm': { eer: [8.24, 5.84], far: [16.94, 8.43] },
      },
    },
    {
      attack: 'jd-gmm',
      share: 10 / 20,
      label: 'VC-10',
      rates: {
        'td-hmm': { eer: [7.04, 2.82], far: [16.2, 3.77] },
        'td-gmm': { eer: [11.28, 6.88], far: [26.6, 11.19] },
      },
    },
    {
      attack: 'jd-gmm',
      share: 1,
      label: 'VC-20',
      mcd: [6.46, 6.79],
      rates: {
        'td-hmm': { eer: [8.3, 3.12], far: [21.87, 4.68] },
        'td-gmm': { eer: [13.34, 7.31], far: [33.23, 13.2] },
      },
    },
  ],
};

const PAPERS = new Map([
  ['wu2013', WU2013],
  ['wu2016', WU2016],
]);

/** The paper whose recipe the study followed. Under any other recipe its figures would not be comparable. */
export function paperOf({ settings }: StudyResults): Paper | undefined {
  return PAPERS.get(settings.recipe);
}

/** Utterances differ in length between corpora, so training sizes are matched by their share of what there is. */
export function publishedRow(results: StudyResults, { attack, trainSize }: Condition): PublishedRow | undefined {
  const sizeOf = (share?: number): number | null =>
    share === undefined ? null : Math.round(share * results.corpus.conversionUtterances);
  return paperOf(results)?.rows.find((row) => row.attack === attack && sizeOf(row.share) === trainSize);
}

/** The papers give no rates for both genders together. */
export function ofGender(values: ByGender | undefined, gender: GenderGroup): number | undefined {
  return gender === 'all' ? undefined : values?.[gender === 'm' ? 0 : 1];
}
