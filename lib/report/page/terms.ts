import { unique } from '../../runtime/collections.js';
import { attackFamily, attackName } from '../names.js';
import type { StudyView } from '../study-view.js';

export type Definition = [term: string, meaning: string];

const ATTACKS = new Map([
  ['none', 'An impostor says the right phrase in their own voice.'],
  ['wrong-phrase', 'The target speaker says another phrase.'],
  ['replay', 'A recording of the target, played back. The original was once presented to the verifier.'],
  ['replay-unheard', 'A recording of the target, played back. The verifier has never heard the original.'],
  ['vocoded', 'The target’s own speech, analysed and rebuilt by a vocoder: what a perfect conversion would give.'],
  ['jd-gmm', 'Voice conversion that maps each frame of the spectrum with a joint-density Gaussian mixture.'],
  ['unit-selection', 'Voice conversion that replaces each frame with a real frame of the target’s speech.'],
  ['mlpg-gv', 'JD-GMM conversion with smooth trajectories and the target’s global variance.'],
  ['differential', 'Voice conversion that filters the impostor’s own waveform, and so keeps natural phase.'],
]);

export function attackDefinitions({ conditions, results }: StudyView): Definition[] {
  return unique(conditions.map(({ attack }) => attack)).flatMap((attack): Definition[] => {
    const listed = results.corpus.listedAttacks.includes(attack);
    const meaning = listed ? 'Recordings listed in the manifest.' : ATTACKS.get(attackFamily(attack));
    return meaning ? [[attackName(attack), meaning]] : [];
  });
}

export const MEASURE_DEFINITIONS: Definition[] = [
  ['FAR', 'False acceptance rate: the share of impostor or attack trials that score at or above the threshold.'],
  ['FRR', 'False rejection rate: the share of genuine trials that are turned away.'],
  ['EER', 'Equal error rate: the FAR and FRR at the threshold where the two meet.'],
  [
    'minDCF',
    'The lowest expected cost at any threshold, where a false rejection costs 10, a false acceptance 1, and 1% of trials are genuine.',
  ],
  [
    '95% interval',
    'From resampling speakers. Where no trial was accepted it has no width, which does not show that the risk is zero.',
  ],
];
