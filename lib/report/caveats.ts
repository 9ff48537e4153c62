import type { StudyResults } from '../study/results/schema.js';
import { attackName, BASELINE, counted, formatList, isReplay } from './names.js';

/** Whether conversion replaced fewer impostor trials than the baseline has. */
function convertsOnlySome(rows: StudyResults['rows']): boolean {
  const pooled = rows.filter(({ gender }) => gender === 'all');
  const baselines = new Map(pooled.filter(({ attack }) => attack === BASELINE.attack).map((row) => [row.system, row]));
  return pooled.some((row) => row.trainSize !== null && row.impostor < (baselines.get(row.system)?.impostor ?? 0));
}

/** What a reader must know before quoting any figure. */
export function caveats({ corpus, settings, rows }: StudyResults): string[] {
  const simulated = rows.filter((row) => !corpus.listedAttacks.includes(row.attack));
  const channel = settings.impulseResponses === null ? 'modelled' : 'the impulse responses of';
  const failures = corpus.failuresToAcquire.length;
  const untried = settings.attacks.filter((attack) => !rows.some((row) => row.attack === attack)).map(attackName);
  return [
    corpus.synthetic && 'The speech is synthetic: these figures show the method, and say nothing about real voices.',
    simulated.some(isReplay) && `Replay is simulated, with ${channel} loudspeakers, rooms and microphones.`,
    settings.maxPairs !== null &&
      simulated.some((row) => row.trainSize !== null) &&
      `Conversion is measured on a seeded sample of at most ${counted(settings.maxPairs, 'impostor–target pair')}.`,
    settings.maxPairs === null &&
      convertsOnlySome(rows) &&
      'Conversion leaves out the pairs of speakers that have too little parallel speech, so it has fewer trials.',
    untried.length > 0 && `Not measured, as these recordings and systems give no trials: ${formatList(untried)}.`,
    failures > 0 && `${counted(failures, 'recording')} failed to acquire; the trials affected count as rejections.`,
  ].filter((caveat) => caveat !== false);
}

export function thresholdRule({ settings }: StudyResults): string {
  return settings.thresholdsFrom === null
    ? 'Unless one was given, a threshold is where that system and gender have equal error rates with no attack.'
    : `The thresholds were fixed beforehand, from ${settings.thresholdsFrom}.`;
}
