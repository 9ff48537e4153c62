import { defaultSystem, readSpeakerModel } from './default/index.js';
import { paperSystems, type PaperSettings } from './papers/systems.js';
import type { Awaitable, System } from './system.js';

/** Makers of the systems that a recipe can name. A stored model saves the default system its training. */
export function builtInSystems(settings: PaperSettings, modelPath?: string): Map<string, () => Awaitable<System>> {
  const { tdGmm, tdHmm, tiGmm } = paperSystems(settings);
  return new Map<string, () => Awaitable<System>>([
    ['td-gmm', () => tdGmm],
    ['td-hmm', () => tdHmm],
    ['ti-gmm', () => tiGmm],
    ['default', async () => defaultSystem(modelPath ? await readSpeakerModel(modelPath) : undefined)],
  ]);
}
