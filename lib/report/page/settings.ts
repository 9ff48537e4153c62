import type { StudyResults } from '../../study/results/schema.js';
import type { Definition } from './terms.js';

const listed = (options: object): string | null =>
  Object.entries(options)
    .map((option) => option.join(' '))
    .join(', ') || null;

/** Enough to run the study again. */
export function settingDefinitions({ settings, version, studyId }: StudyResults): Definition[] {
  const entries: [string, string | number | null][] = [
    ['Manifest', settings.manifest],
    ['Recipe', settings.recipe],
    ['Systems', settings.systems.join(', ')],
    ['Front end', listed(settings.frontEnd)],
    ['Speaker models', listed(settings.models)],
    ['Attacks', settings.attacks.join(', ') || 'none'],
    ['Vocoder', settings.vocoder],
    ['JD-GMM covariances', settings.shrinkCovariances ? 'shrunk toward the pooled one' : 'plain maximum likelihood'],
    ['Impostor–target pairs', settings.maxPairs === null ? 'all' : `at most ${settings.maxPairs}`],
    ['Impulse responses', settings.impulseResponses ?? 'built-in model'],
    ['Model', settings.model],
    ['Thresholds from', settings.thresholdsFrom],
    ['Defences', settings.defences ? 'measured off and on' : 'off'],
    ['Countermeasures', settings.countermeasures.join(', ') || null],
    ['Seed', settings.seed],
    ['Version', `voxproof ${version}`],
    ['Instruction set', settings.instructionSet],
    ['Study id', studyId],
  ];
  return entries.flatMap(([term, value]): Definition[] => (value === null ? [] : [[term, String(value)]]));
}
