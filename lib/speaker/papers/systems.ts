import { adaptMeans, scoreHmms, scoreMeans, type DiagonalGmm, type Hmm } from '../../dsp/model/index.js';
import { stackRows, type Matrix } from '../../runtime/arrays.js';
import type { System, TrainingRecording } from '../system.js';
import { paperFrontEnd, type Cepstra, type FrontEndSettings } from './front-end.js';
import { trainPhraseHmm } from './phrase-hmm.js';
import { trainUbm, type UbmSettings } from './ubm.js';

export interface PaperSettings {
  frontEnd: FrontEndSettings;
  models: UbmSettings & { relevance: number; states: number };
}

export interface PaperSystems {
  tdGmm: System<Cepstra, DiagonalGmm, Matrix>;
  tiGmm: System<Cepstra, DiagonalGmm, Matrix>;
  tdHmm: System<Cepstra, DiagonalGmm, Hmm>;
}

const framesOf = ({ features }: Cepstra): Matrix => features;

/** The papers' three verifiers, over one front end and one UBM for each gender. Scores are exact log-likelihood ratios per frame. */
export function paperSystems({ frontEnd, models: settings }: PaperSettings): PaperSystems {
  const shared = {
    trainsByGender: true,
    extract: paperFrontEnd(frontEnd),
    train: (recordings: TrainingRecording<Cepstra>[], seed: number) =>
      trainUbm(
        recordings.map(({ features }) => framesOf(features)),
        settings,
        seed,
      ),
  };
  const tdGmm: PaperSystems['tdGmm'] = {
    ...shared,
    name: 'td-gmm',
    enrol: (takes, ubm) => adaptMeans(ubm, stackRows(takes.map(framesOf)), settings.relevance),
    score: (recordings, models, ubm) => recordings.map(({ features }) => scoreMeans(ubm, models, features)),
  };
  const tdHmm: PaperSystems['tdHmm'] = {
    ...shared,
    name: 'td-hmm',
    enrol: (takes, ubm) => trainPhraseHmm(ubm, takes.map(framesOf), settings),
    score: (recordings, models, ubm) => recordings.map(({ features }) => scoreHmms(ubm, models, features)),
  };
  return { tdGmm, tdHmm, tiGmm: { ...tdGmm, name: 'ti-gmm', textIndependent: true } };
}
