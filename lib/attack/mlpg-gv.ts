import type { AttackSettings, ConversionAttack } from './attack.js';
import { resynthesising } from './conversion/resynthesis.js';
import { trajectoryAttack } from './conversion/trajectory-map.js';

/** Converts whole trajectories, with realignment and global variance, and resynthesises them. */
export function mlpgGvAttack({ vocoder }: AttackSettings): ConversionAttack {
  return trajectoryAttack((shapeMap, parallel) => resynthesising(shapeMap, parallel, vocoder));
}
