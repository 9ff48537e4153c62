import { compareNames } from '../../corpus/name-order.js';
import { groupBy } from '../../runtime/collections.js';
import { problemsError } from '../../runtime/error.js';
import type { System } from '../../speaker/system.js';
import { idOf } from '../ids.js';
import { whereListed, type Plan, type Recording, type Speaker } from './plan.js';

function speakerOf(name: string, rows: Omit<Recording, 'id'>[]): Speaker {
  const recordings: Speaker['recordings'] = { background: [], enrol: [], test: [], conversion: [], attack: [] };
  rows.sort(
    (a, b) =>
      compareNames(a.phrase, b.phrase) || compareNames(a.session, b.session) || compareNames(a.digest, b.digest),
  );
  for (const [id, takes] of groupBy(rows, (row) => idOf(name, row.phrase, row.session))) {
    takes.forEach((row, take) => recordings[row.role].push({ ...row, id: take === 0 ? id : `${id}-${take + 1}` }));
  }
  return { name, group: rows[0].gender ?? 'all', recordings };
}

/** In name order throughout, so that the order of a manifest's rows changes no result. */
export function speakersOf(rows: Omit<Recording, 'id'>[]): Speaker[] {
  return [...groupBy(rows, (row) => row.speaker)]
    .sort(([a], [b]) => compareNames(a, b))
    .map(([name, own]) => speakerOf(name, own));
}

type Corpus = Pick<Plan, 'manifest' | 'speakers' | 'passPhrases'>;

/** A speaker's one text-independent model stands under this phrase. */
const ANY_PHRASE = '';

export function modelPhrase(system: System, spoken: string): string {
  return system.textIndependent ? ANY_PHRASE : spoken;
}

/** For each of a speaker's models, by phrase: the places of its takes among the speaker's enrol rows. */
export function enrolmentTakes({ passPhrases }: Corpus, speaker: Speaker, system: System): Map<string, number[]> {
  const { enrol } = speaker.recordings;
  const takes = [...enrol.keys()].filter((take) => passPhrases.has(enrol[take].phrase) === !system.textIndependent);
  return groupBy(takes, (take) => modelPhrase(system, enrol[take].phrase));
}

export function isTarget(speaker: Speaker): boolean {
  return speaker.recordings.enrol.length > 0;
}

function trialProblems(corpus: Corpus, system: System): string[] {
  const models = corpus.speakers.flatMap((speaker) =>
    [...enrolmentTakes(corpus, speaker, system).keys()].map((phrase) => ({ speaker, phrase })),
  );
  const claimable = groupBy(models, ({ speaker, phrase }) => `${speaker.group} ${phrase}`);
  const tests = corpus.speakers.flatMap((speaker) =>
    speaker.recordings.test.map((recording) => ({ speaker, recording })),
  );
  const hasTrial = (genuine: boolean): boolean =>
    tests.some(({ speaker, recording }) =>
      claimable
        .get(`${speaker.group} ${modelPhrase(system, recording.phrase)}`)
        ?.some((model) => (model.speaker === speaker) === genuine),
    );

  if (tests.length === 0) return [`${corpus.manifest} yields no trials: it has no test rows`];
  const { recording } = tests[0];
  const lack = (kind: string, cause: string): string[] => [
    `${whereListed(corpus.manifest, recording)}: neither this test row nor any other yields ${kind} trials for ${system.name}: ${cause}`,
  ];
  const needed = system.textIndependent ? 'a phrase that has no test rows' : `'${recording.phrase}'`;
  if (!hasTrial(true)) return lack('genuine', `${recording.speaker} has no enrol row of ${needed}`);
  if (!hasTrial(false)) return lack('impostor', `no other speaker of the same gender has an enrol row of ${needed}`);
  return [];
}

function backgroundProblems({ manifest, speakers }: Corpus, system: System): string[] {
  if (!system.train) return [];
  const trained = new Set(
    speakers.filter(({ recordings }) => recordings.background.length > 0).map(({ group }) => group),
  );
  if (trained.size === 0) return [`${manifest} has no background rows, which ${system.name} trains on`];
  const stranded = speakers.find((speaker) => isTarget(speaker) && !trained.has(speaker.group));
  if (!system.trainsByGender || !stranded) return [];
  const place = whereListed(manifest, stranded.recordings.enrol[0]);
  return [
    `${place}: ${system.name} trains by gender, but no background row has the gender of ${stranded.name} (${stranded.group})`,
  ];
}

function unclaimableSpoofs(corpus: Corpus, systems: System[]): string[] {
  return corpus.speakers.flatMap((speaker) => {
    const models = systems.map((system) => enrolmentTakes(corpus, speaker, system));
    return speaker.recordings.attack
      .filter(({ phrase }) => !systems.some((system, index) => models[index].has(modelPhrase(system, phrase))))
      .map(
        (spoof) =>
          `${whereListed(corpus.manifest, spoof)}: this attack has no target: ${speaker.name} has no enrol and test rows of '${spoof.phrase}'`,
      );
  });
}

/** Throws unless every system can be trained and has both genuine and impostor trials. */
export function checkProtocol(corpus: Corpus, systems: System[]): void {
  const problems = [
    ...systems.flatMap((system) => [...trialProblems(corpus, system), ...backgroundProblems(corpus, system)]),
    ...unclaimableSpoofs(corpus, systems),
  ];
  if (problems.length > 0) throw problemsError('INVALID_MANIFEST', [...new Set(problems)]);
}
