import { loadSpeech } from '../../audio/index.js';
import { VoxproofError } from '../../runtime/error.js';
import { detectorScore } from './detector.js';
import type { DetectorModel } from './model-file.js';

/** For each file: its score, or why it could not be read. */
export async function scoreFiles({
  model,
  paths,
}: {
  model: DetectorModel;
  paths: string[];
}): Promise<(number | string)[]> {
  const outcomes: (number | string)[] = [];
  for (const path of paths) {
    try {
      outcomes.push(detectorScore(model, await loadSpeech({ path })));
    } catch (error) {
      if (!(error instanceof VoxproofError)) throw error;
      outcomes.push(error.message);
    }
  }
  return outcomes;
}
