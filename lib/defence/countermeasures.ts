import type { Countermeasure } from './countermeasure.js';
import { detectorCountermeasure } from './detector/detector.js';
import { readDetector } from './detector/model-file.js';
import { heardBefore } from './fingerprint.js';

/** The defences that a verifier runs by default, with the detector in the given file or the bundled one. */
export async function builtInCountermeasures(detectorPath?: string): Promise<Countermeasure[]> {
  return [heardBefore, detectorCountermeasure(await readDetector(detectorPath))];
}
