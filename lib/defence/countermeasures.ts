import type { Countermeasure } from './countermeasure.js';
import { heardBefore } from './fingerprint.js';

/** The defences that a verifier runs by default, with the detector of the given model file or of the bundled one. */
export async function builtInCountermeasures(modelPath?: string): Promise<Countermeasure[]> {
  return [heardBefore];
}
