import { attackKinds } from '../../attack/attacks.js';
import { unique } from '../../runtime/collections.js';
import { invalidArgument, VoxproofError } from '../../runtime/error.js';
import type { StudyOptions } from '../options.js';
import { conditionId } from '../ids.js';
import type { Recipe } from '../recipe.js';
import { impostorPairs, parallelCount, samplePairs } from './pairs.js';
import { BASELINE, UNHEARD_REPLAY, WRONG_PHRASE, type Condition, type Plan, type Speaker } from './plan.js';

const kinds = new Map<string, Condition['kind']>([
  [WRONG_PHRASE, 'stored'],
  ...Object.entries(attackKinds),
  [UNHEARD_REPLAY, 'playback'],
]);

export const attackNames = [...kinds.keys()];

/** A manifest's own attack keeps its name, unless a built-in attack has it in any letter case. */
export function listedAttackName(name: string): string {
  return [BASELINE, ...attackNames].includes(name.toLowerCase()) ? `${name}-listed` : name;
}

export function listedAttacks(speakers: Speaker[]): string[] {
  return unique(
    speakers.flatMap(({ recordings }) => recordings.attack.map(({ attack = '' }) => listedAttackName(attack))),
  ).sort();
}

function chooseAttacks(recipe: Recipe, options: StudyOptions, listed: string[]): string[] {
  const unheard = options.defences && recipe.attacks.includes('replay') ? [UNHEARD_REPLAY] : [];
  const asked = options.attacks ?? [...recipe.attacks, ...unheard, ...listed];
  const names = [...asked, ...(options.wrongPhrase ? [WRONG_PHRASE] : [])].map((given) => {
    const name = listed.includes(given) ? given : given.trim().toLowerCase();
    const known = [BASELINE, ...attackNames, ...listed];
    if (!known.includes(name)) throw invalidArgument(`one of ${known.join(', ')}`, 'attacks', given);
    return name;
  });
  return unique(names).filter((name) => name !== BASELINE);
}

function chooseTrainSizes(recipe: Recipe, options: StudyOptions, available: number): number[] {
  const sizes = options.trainSizes ?? recipe.trainShares.map((share) => Math.max(1, Math.round(share * available)));
  const excess = sizes.find((size) => size > available);
  if (excess)
    throw invalidArgument(
      `at most the ${available} parallel utterances that a pair of speakers has`,
      'train sizes',
      excess,
    );
  return unique(sizes).sort((a, b) => a - b);
}

/** The attacks to run, and the speakers to convert. Only pairs with parallel recordings can be converted. */
export function planConditions(
  { manifest, speakers, setup }: Pick<Plan, 'manifest' | 'speakers' | 'setup'>,
  options: StudyOptions,
): Pick<Plan, 'conditions' | 'conversionPairs'> {
  const attacks = chooseAttacks(setup.recipe, options, listedAttacks(speakers));
  const conversions = attacks.filter((name) => kinds.get(name) === 'conversion');
  const candidates = conversions.length > 0 ? impostorPairs(speakers) : [];
  const counts = candidates.map((pair) => parallelCount(speakers, pair));
  const pairs = candidates.filter((_, index) => counts[index] > 0);
  if (conversions.length > 0 && pairs.length === 0) {
    throw new VoxproofError(
      'INVALID_MANIFEST',
      `${manifest} has no two speakers of one gender with conversion rows of the same phrase, which ` +
        `${conversions.join(' and ')} must train on. Add such rows, or choose other attacks (--attacks replay).`,
    );
  }

  const available = counts.reduce((most, count) => Math.max(most, count), 0);
  const conditions = [BASELINE, ...attacks].flatMap((attack) => {
    const kind = kinds.get(attack) ?? 'stored';
    const sizes = kind === 'conversion' ? chooseTrainSizes(setup.recipe, options, available) : [null];
    return sizes.map((trainSize) => ({ id: conditionId({ attack, trainSize }), attack, trainSize, kind }));
  });
  return { conditions, conversionPairs: samplePairs(speakers, pairs, options.maxPairs ?? Infinity, setup.seed) };
}
