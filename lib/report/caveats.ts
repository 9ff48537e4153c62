import type { StudyResults } from '../study/results/schema.js';
import { counted, isReplay } from './names.js';

/** What a reader must know before quoting any figure. */
export function caveats({ corpus, settings, rows }: StudyResults): string[] {
  const simulated = rows.filter((row) => !corpus.listedAttacks.includes(row.attack));
  const channel = settings.impulseResponses === null ? 'modelled' : 'the impulse responses of';
  const failures = corpus.failuresToAcquire.length;
  return [
    corpus.synthetic && 'The speech is synthetic: these figures show the method, and say nothing about real voices.',
    simulated.some(isReplay) && `Replay is simulated, with ${channel} loudspeakers, rooms and microphones.`,
    settings.maxPairs !== null &&
      simulated.some((row) => row.trainSize !== null) &&
      `Conversion is measured on a seeded sample of at most ${counted(settings.maxPairs, 'impostor–target pair')}.`,
    failures > 0 && `${counted(failures, 'recording')} failed to acquire; the trials affected count as rejections.`,
  ].filter((caveat) => caveat !== false);
}

export function thresholdRule({ settings }: StudyResults): string {
  return settings.thresholdsFrom === null
    ? 'Unless one was given, a threshold is where that system and gender have equal error rates with no attack.'
    : `The thresholds were fixed beforehand, from ${settings.thresholdsFrom}.`;
}
