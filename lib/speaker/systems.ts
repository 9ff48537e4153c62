import { paperSystems, type PaperSettings } from './papers/systems.js';
import type { Awaitable, System } from './system.js';

/** Makers of the systems that a recipe can name. */
export function builtInSystems(settings: PaperSettings): Map<string, () => Awaitable<System>> {
  const { tdGmm, tdHmm, tiGmm } = paperSystems(settings);
  return new Map<string, () => Awaitable<System>>([
    ['td-gmm', () => tdGmm],
    ['td-hmm', () => tdHmm],
    ['ti-gmm', () => tiGmm],
  ]);
}
