import { existsSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { z } from 'zod';
import { unique } from '../runtime/collections.js';
import { VoxproofError } from '../runtime/error.js';
import { readText, remove, writeWhole } from '../runtime/files.js';
import { EXPORTED } from './export/layout.js';
import { conditionId, fileNameOf } from './ids.js';
import { readResults, RESULTS_FILE } from './results/results-file.js';
import type { StudyResults } from './results/schema.js';

export const OUTPUT = { scores: 'scores', examples: 'examples', export: 'export' };

// Written after the study, by code that clears away its own stale files.
const REPORT = ['report.html', 'figures', 'tables'];

export const scoreFileName = (system: string, condition: string): string =>
  `${OUTPUT.scores}/${fileNameOf(system)}/${condition}.txt`;
export const exampleFileName = (condition: string): string => `${OUTPUT.examples}/${condition}.wav`;

const claimSchema = z.object({
  studyId: z.string().regex(/^\w+$/),
  systems: z.array(z.string()),
  conditions: z.array(z.object({ attack: z.string(), trainSize: z.number().nullable() })),
  exported: z.boolean(),
});

/** A study that writes in the folder, and what the names of its files follow from. */
export type Claim = z.infer<typeof claimSchema>;

function filesOf({ systems, conditions, exported }: Claim): string[] {
  return [
    ...unique(conditions.map(conditionId)).flatMap((condition) => [
      ...systems.map((system) => scoreFileName(system, condition)),
      exampleFileName(condition),
    ]),
    ...(exported ? Object.values(EXPORTED).map((name) => `${OUTPUT.export}/${name}`) : []),
  ];
}

/** A study's `--out` folder. It removes only what a study wrote, and finished results only when asked to. */
export class OutputFolder {
  readonly workFolder: string;
  readonly #allWork: string;
  readonly #claimFile: string;

  constructor(
    readonly path: string,
    readonly study: Claim,
  ) {
    this.#allWork = resolve(path, '.voxproof-work');
    this.workFolder = join(this.#allWork, study.studyId);
    this.#claimFile = join(this.#allWork, 'claim.json');
  }

  /** Throws if running here would destroy something. `inputs` are the study's own recordings. */
  async check(overwrite: boolean, inputs: string[]): Promise<void> {
    const refusal = (cause: string): VoxproofError => new VoxproofError('OUTPUT_EXISTS', `${this.path} ${cause}`);
    const present = [...Object.values(OUTPUT), RESULTS_FILE, ...REPORT].filter((name) =>
      existsSync(join(this.path, name)),
    );
    const ownedFolders = present.map((name) => resolve(this.path, name) + sep);
    const endangered = inputs.find((input) => ownedFolders.some((folder) => input.startsWith(folder)));
    if (endangered)
      throw refusal(`holds the recording ${endangered} where the study would write. Choose another folder.`);

    if (present.includes(RESULTS_FILE)) {
      const earlier = await this.#finished();
      if (!earlier)
        throw refusal(
          `holds a ${RESULTS_FILE} that this version of voxproof did not write. Move it, or choose another folder.`,
        );
      if (earlier.studyId !== this.study.studyId && !overwrite) {
        throw refusal(
          'holds the results of a study with other settings or audio. Choose another folder, or pass --overwrite to replace them.',
        );
      }
    } else if (present.length > 0 && !(await this.#unfinished())) {
      throw refusal(`already holds ${present.join(' and ')}, which no study wrote. Choose another folder.`);
    }
  }

  /**
   * Clears away another study's files. Its unfinished work stays until this study ends, so that one mistyped command
   * does not cost hours.
   */
  async claim(): Promise<void> {
    const isOther = (claim?: Claim): claim is Claim => claim !== undefined && claim.studyId !== this.study.studyId;
    const [finished, unfinished] = [await this.#finished(), await this.#unfinished()];
    // Such work vouches for audio that is about to go.
    if (isOther(unfinished) && unfinished.exported)
      await remove(join(this.#allWork, unfinished.studyId), { recursive: true });
    await this.#removeFiles([finished, unfinished].filter(isOther).flatMap(filesOf));
    await writeWhole(this.#claimFile, JSON.stringify(this.study));
    if (isOther(finished)) await remove(join(this.path, RESULTS_FILE));
  }

  /** For a study that cannot start. */
  async removeOwnWork(): Promise<void> {
    await remove(this.workFolder, { recursive: true });
    await removeIfEmpty(this.#allWork);
  }

  async removeAllWork(): Promise<void> {
    await remove(this.#allWork, { recursive: true });
  }

  async #removeFiles(names: string[]): Promise<void> {
    for (const name of names) await remove(join(this.path, name), { recursive: true });
    for (const folder of unique([...names.map(dirname), ...Object.values(OUTPUT)]))
      await removeIfEmpty(join(this.path, folder));
  }

  async #finished(): Promise<Claim | undefined> {
    const claimOf = ({ studyId, settings, rows }: StudyResults): Claim => ({
      studyId,
      systems: settings.systems,
      conditions: rows,
      exported: existsSync(join(this.path, OUTPUT.export, EXPORTED.conditions)),
    });
    return readResults(this.path).then(claimOf, () => undefined);
  }

  async #unfinished(): Promise<Claim | undefined> {
    return readText(this.#claimFile)
      .then((text) => claimSchema.parse(JSON.parse(text)))
      .catch(() => undefined);
  }
}

async function removeIfEmpty(folder: string): Promise<void> {
  await rmdir(folder).catch(() => undefined);
}
