import { existsSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { encodeWav, loadSpeech } from '../audio/index.js';
import type { Waveform } from '../runtime/arrays.js';
import { VoxproofError } from '../runtime/error.js';
import type { StudyResults } from '../study/results/schema.js';

export type Example = StudyResults['examples'][number] & { audio: Waveform; wav: Buffer };

/** The examples that are still in `folder`: deleting one is how a voice is kept out of the report. */
export async function loadExamples({ examples }: StudyResults, folder: string): Promise<Example[]> {
  // Results may come from someone else, and must not draw other recordings on this machine into the report.
  const outside = examples.find(({ file }) => relative(folder, resolve(folder, file)).split(sep)[0] === '..');
  if (outside) throw new VoxproofError('INVALID_RESULTS', `The example ${outside.file} is outside ${folder}`);
  const present = examples.filter(({ file }) => existsSync(join(folder, file)));
  return Promise.all(
    present.map(async (example) => {
      const audio = await loadSpeech({ path: join(folder, example.file) });
      return { ...example, audio, wav: encodeWav(audio) };
    }),
  );
}
