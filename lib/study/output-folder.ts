import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { VoxproofError } from '../runtime/error.js';
import { unwritable, writeWhole } from '../runtime/files.js';
import { readResults, RESULTS_FILE } from './results/results-file.js';

export const OUTPUT = { scores: 'scores', examples: 'examples', export: 'export' };

const OWNED = [...Object.values(OUTPUT), RESULTS_FILE];
// Written after the study, by code that clears away its own stale files.
const REPORT = ['report.html', 'figures', 'tables'];

/** A study's `--out` folder. It removes only what a study wrote, and finished results only when asked to. */
export class OutputFolder {
  readonly workFolder: string;
  readonly #allWork: string;
  readonly #claimMark: string;

  constructor(
    readonly path: string,
    readonly studyId: string,
  ) {
    this.#allWork = resolve(path, '.voxproof-work');
    this.workFolder = join(this.#allWork, studyId);
    this.#claimMark = join(this.workFolder, 'claimed');
  }

  /** Throws if running here would destroy something. `inputs` are the study's own recordings. */
  async check(overwrite: boolean, inputs: string[]): Promise<void> {
    const refusal = (cause: string): VoxproofError => new VoxproofError('OUTPUT_EXISTS', `${this.path} ${cause}`);
    const present = [...OWNED, ...REPORT].filter((name) => existsSync(join(this.path, name)));
    const ownedFolders = present.map((name) => resolve(this.path, name) + sep);
    const endangered = inputs.find((input) => ownedFolders.some((folder) => input.startsWith(folder)));
    if (endangered)
      throw refusal(`holds the recording ${endangered} where the study would write. Choose another folder.`);

    if (present.includes(RESULTS_FILE)) {
      const earlier = await readResults(this.path).catch(() => undefined);
      if (!earlier)
        throw refusal(
          `holds a ${RESULTS_FILE} that this version of voxproof did not write. Move it, or choose another folder.`,
        );
      if (earlier.studyId !== this.studyId && !overwrite) {
        throw refusal(
          'holds the results of a study with other settings or audio. Choose another folder, or pass --overwrite to replace them.',
        );
      }
    } else if (
      present.length > 0 &&
      !(await this.#workFolders()).some((folder) => existsSync(join(folder, 'claimed')))
    ) {
      throw refusal(`already holds ${present.join(' and ')}, which no study wrote. Choose another folder.`);
    }
  }

  /** Clears away what another study left. A resumed or repeated study keeps its own files. */
  async claim(): Promise<void> {
    if (existsSync(this.#claimMark)) return;
    const earlier = await readResults(this.path).catch(() => undefined);
    const leftovers = earlier?.studyId === this.studyId ? [] : OWNED.map((name) => join(this.path, name));
    const staleWork = (await this.#workFolders()).filter((folder) => folder !== this.workFolder);
    for (const path of [...leftovers, ...staleWork]) await remove(path);
    await writeWhole(this.#claimMark, '');
  }

  async removeWork(): Promise<void> {
    await remove(this.workFolder);
    if ((await this.#workFolders()).length === 0) await remove(this.#allWork);
  }

  async #workFolders(): Promise<string[]> {
    return existsSync(this.#allWork) ? (await readdir(this.#allWork)).map((name) => join(this.#allWork, name)) : [];
  }
}

async function remove(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true }).catch((cause: unknown) => Promise.reject(unwritable(path, cause)));
}
