import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { chunked } from '../../runtime/collections.js';
import { invalidArgument, VoxproofError } from '../../runtime/error.js';
import { readText, writeWhole } from '../../runtime/files.js';
import { sharedPool, type ThreadPool } from '../../runtime/pool.js';
import { formatTable } from '../manifest-csv.js';
import type { Gender, ManifestRow, Role } from '../manifest-row.js';
import { GENERATOR } from '../read-manifest.js';
import { ENROLMENT_SESSIONS } from '../roles.js';
import type * as jobs from './jobs.js';
import { checkSeconds, DEFAULT_SECONDS } from './utterance.js';

export interface SyntheticCorpusOptions {
  seed: number;
  backgroundSpeakers: Record<Gender, number>;
  evaluationSpeakers: Record<Gender, number>;
  /** Pass-phrases. */
  phrases: number;
  /** Takes of each pass-phrase. Takes 1, 4 and 7 enrol, and the others test. */
  takes: number;
  /** Other phrases, said in the enrolment sessions for the text-independent model. */
  freeTextPhrases: number;
  /** Yet other phrases, said once by every evaluation speaker. */
  conversionUtterances: number;
  /** How often a background speaker says each phrase, of all three kinds. */
  backgroundTakes: number;
  /** The length of each file. */
  seconds: number;
  pool?: ThreadPool;
}

const DEFAULTS: SyntheticCorpusOptions = {
  seed: 0,
  backgroundSpeakers: { m: 8, f: 8 },
  evaluationSpeakers: { m: 6, f: 6 },
  phrases: 3,
  takes: 9,
  freeTextPhrases: 2,
  conversionUtterances: 10,
  backgroundTakes: 1,
  seconds: DEFAULT_SECONDS,
};

const MAX_FILES = 500_000;
const FILES_PER_JOB = 64;

type Row = ManifestRow & { gender: Gender };

function checkCounts(options: SyntheticCorpusOptions): void {
  const { backgroundSpeakers, evaluationSpeakers, phrases, takes, freeTextPhrases, conversionUtterances } = options;
  const counts = {
    'backgroundSpeakers.m': backgroundSpeakers.m,
    'backgroundSpeakers.f': backgroundSpeakers.f,
    'evaluationSpeakers.m': evaluationSpeakers.m,
    'evaluationSpeakers.f': evaluationSpeakers.f,
    backgroundTakes: options.backgroundTakes,
    phrases,
    takes,
    freeTextPhrases,
    conversionUtterances,
  };
  for (const [name, count] of Object.entries(counts)) {
    if (!Number.isInteger(count) || count < 0 || count > MAX_FILES) {
      throw invalidArgument(`a whole number from 0 to ${MAX_FILES}`, name, count);
    }
  }
}

/** Paths are relative to the corpus's folder. */
function planCorpus(options: SyntheticCorpusOptions): Row[] {
  const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);
  const named = (prefix: string, count: number): string[] => upTo(count).map((n) => prefix + `${n}`.padStart(3, '0'));
  const passPhrases = named('pass', options.phrases);
  const freeText = named('text', options.freeTextPhrases);
  const conversion = named('parallel', options.conversionUtterances);
  const takes = upTo(options.takes);
  const enrolment = takes.filter((take) => ENROLMENT_SESSIONS.includes(take));
  const tests = takes.filter((take) => !ENROLMENT_SESSIONS.includes(take));

  const rows: Row[] = [];
  const add = (role: Role, gender: Gender, speakers: string[], phrases: string[], sessions: number[]): void => {
    if (rows.length + speakers.length * phrases.length * sessions.length > MAX_FILES) {
      throw new VoxproofError('LIMIT_EXCEEDED', `A synthetic corpus can have at most ${MAX_FILES} files`);
    }
    for (const speaker of speakers) {
      for (const phrase of phrases) {
        for (const take of sessions) {
          rows.push({
            path: `audio/${speaker}/${phrase}_${take}.wav`,
            speaker,
            gender,
            phrase,
            session: `${take}`,
            role,
          });
        }
      }
    }
  };
  for (const gender of ['m', 'f'] as const) {
    const background = named(`b${gender}`, options.backgroundSpeakers[gender]);
    const speakers = named(gender, options.evaluationSpeakers[gender]);
    add('background', gender, background, [...passPhrases, ...freeText, ...conversion], upTo(options.backgroundTakes));
    add('enrol', gender, speakers, [...passPhrases, ...freeText], enrolment);
    add('test', gender, speakers, passPhrases, tests);
    add('conversion', gender, speakers, conversion, [1]);
  }
  return rows;
}

/** Writes `manifest.csv` and `audio/` in a folder, and returns the manifest's path. Replaces only its own kind. */
export async function writeSyntheticCorpus(
  folder: string,
  options: Partial<SyntheticCorpusOptions> = {},
): Promise<string> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings = { ...DEFAULTS, ...Object.fromEntries(given) };
  const { seed, seconds, pool = sharedPool() } = settings;
  checkCounts(settings);
  checkSeconds(seconds);
  const rows = planCorpus(settings);

  const manifestPath = resolve(folder, 'manifest.csv');
  if (existsSync(manifestPath)) {
    if (!(await readText(manifestPath)).includes(`,${GENERATOR}\n`)) {
      throw new VoxproofError('OUTPUT_EXISTS', `${manifestPath} is another corpus's manifest. Choose another folder`);
    }
    // If this run is cut short, the old manifest must not vouch for a mixture of two corpora.
    await rm(manifestPath);
  }
  const run = pool.jobsOf<typeof jobs>('corpus/synthetic/jobs.js');
  const utterances = rows.map((row) => ({ ...row, path: resolve(folder, row.path), seed, seconds }));
  await Promise.all(chunked(utterances, FILES_PER_JOB).map((batch) => run('writeUtterances', batch)));
  await writeWhole(manifestPath, formatTable(rows.map((row) => ({ ...row, generator: GENERATOR }))));
  return manifestPath;
}
