import { invalidArgument } from '../runtime/error.js';
import type { Attack, AttackSettings } from './attack.js';
import { differentialAttack } from './differential.js';
import { jdGmmAttack } from './jd-gmm.js';
import { mlpgGvAttack } from './mlpg-gv.js';
import { replayAttack } from './replay.js';
import { unitSelectionAttack } from './unit-selection.js';
import { vocodedAttack } from './vocoded.js';

type Entry<Made extends Attack> = Made extends Attack
  ? { kind: Made['kind']; create: (settings: AttackSettings) => Made | Promise<Made> }
  : never;

const ATTACKS: Record<string, Entry<Attack>> = {
  replay: { kind: 'playback', create: replayAttack },
  vocoded: { kind: 'playback', create: vocodedAttack },
  'vocoded-mlsa': { kind: 'playback', create: (settings) => vocodedAttack(settings, 'mlsa') },
  'vocoded-hnm': { kind: 'playback', create: (settings) => vocodedAttack(settings, 'hnm') },
  'jd-gmm': { kind: 'conversion', create: jdGmmAttack },
  'unit-selection': { kind: 'conversion', create: unitSelectionAttack },
  'mlpg-gv': { kind: 'conversion', create: mlpgGvAttack },
  differential: { kind: 'conversion', create: differentialAttack },
};

export const attackKinds: Record<string, Attack['kind']> = Object.fromEntries(
  Object.entries(ATTACKS).map(([name, { kind }]) => [name, kind]),
);

export async function createAttack(name: string, settings: AttackSettings): Promise<Attack> {
  if (!Object.hasOwn(ATTACKS, name))
    throw invalidArgument(`one of ${Object.keys(ATTACKS).join(', ')}`, 'the attack', name);
  return ATTACKS[name].create(settings);
}
