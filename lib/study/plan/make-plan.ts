import { statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { listImpulseResponses } from '../../attack/impulse-responses.js';
import type { Manifest } from '../../corpus/manifest-row.js';
import { readManifest } from '../../corpus/index.js';
import { instructionSet } from '../../runtime/addon.js';
import { chunked, unique } from '../../runtime/collections.js';
import { invalidArgument, problemsError, VoxproofError } from '../../runtime/error.js';
import { readBytes } from '../../runtime/files.js';
import { packageVersion } from '../../runtime/package.js';
import { modelPath } from '../../speaker/default/model-path.js';
import { digestOf } from '../digest.js';
import type { StudyOptions } from '../options.js';
import { OUTPUT } from '../output-folder.js';
import { isModulePath, type SourceFile } from '../plugins.js';
import { resolveRecipe } from '../recipe.js';
import { readResults, thresholdsOf } from '../results/results-file.js';
import type { StudyJobs } from '../runner.js';
import { createTools, type Tools } from '../tools.js';
import { planConditions } from './conditions.js';
import { whereListed, type Plan, type Recording, type Setup } from './plan.js';
import { checkProtocol, isTarget, speakersOf } from './protocol.js';

const FILES_A_JOB = 256;

async function sourceFile(path: string): Promise<SourceFile> {
  return { path: resolve(path), digest: digestOf(await readBytes(path)) };
}

async function makeSetup(options: StudyOptions): Promise<Setup> {
  const recipe = await resolveRecipe(options.recipe ?? 'default');
  const systems = unique(
    (options.systems ?? recipe.systems).map((name) => (isModulePath(name) ? name : name.trim().toLowerCase())),
  );
  if (systems.length === 0) throw invalidArgument('at least one name', 'systems', systems);
  if (options.model && !systems.includes('default')) {
    throw new VoxproofError(
      'INVALID_ARGUMENT',
      `--model is for the system "default", but this study runs ${systems.join(', ')}. Add default to --systems`,
    );
  }
  if (options.detector && !options.defences) throw new VoxproofError('INVALID_ARGUMENT', '--detector needs --defences');
  const { impulseResponses } = options;
  return {
    recipe,
    systems: await Promise.all(systems.map(async (name) => (isModulePath(name) ? sourceFile(name) : name))),
    attackSettings: {
      vocoder: recipe.vocoder,
      shrinkCovariances: recipe.shrinkCovariances,
      impulseResponses: impulseResponses && resolve(impulseResponses),
    },
    impulseResponses: await Promise.all(
      (impulseResponses ? await listImpulseResponses(impulseResponses) : []).map(sourceFile),
    ),
    model: options.model ? await sourceFile(modelPath(options.model)) : undefined,
    defences: options.defences ?? false,
    detector: options.detector ? await sourceFile(options.detector) : undefined,
    countermeasures: await Promise.all((options.countermeasures ?? []).map(sourceFile)),
    seed: options.seed ?? 1,
  };
}

async function digestRows({ source, rows }: Manifest, run: StudyJobs): Promise<Omit<Recording, 'id'>[]> {
  const folder = statSync(source).isDirectory() ? source : dirname(source);
  const jobs = chunked(rows, FILES_A_JOB).map((chunk) =>
    run(
      'digestRecordings',
      chunk.map(({ path }) => path),
    ),
  );
  const outcomes = (await Promise.all(jobs)).flat();
  const problems: string[] = [];
  const digested = rows.flatMap((row, index) => {
    const outcome = outcomes[index];
    if ('digest' in outcome) return { ...row, digest: outcome.digest, listedPath: relative(folder, row.path) };
    problems.push(`${whereListed(source, row)}: ${outcome.problem}`);
    return [];
  });
  if (problems.length > 0) throw problemsError('INVALID_MANIFEST', problems);
  return digested;
}

function chooseExample({ speakers, conversionPairs }: Pick<Plan, 'speakers' | 'conversionPairs'>): Plan['example'] {
  const alone = [...speakers.keys()]
    .filter((index) => isTarget(speakers[index]))
    .map((index) => ({ source: index, target: index }));
  for (const { source, target } of [...conversionPairs, ...alone]) {
    const says = (speaker: number, phrase: string): boolean =>
      speakers[speaker].recordings.test.some((take) => take.phrase === phrase);
    const shared = speakers[target].recordings.test.find(({ phrase }) => says(source, phrase));
    if (shared) return { source, target, phrase: shared.phrase };
  }
  return { ...alone[0], phrase: '' };
}

/** Finds all that is wrong with a study before any of it is run, except for what only decoding the audio shows. */
export async function makePlan(options: StudyOptions, run: StudyJobs): Promise<{ plan: Plan; tools: Tools }> {
  const setup = await makeSetup(options);
  const tools = await createTools(setup);
  const { thresholdsFrom = '' } = options;
  const earlier = thresholdsFrom ? await readResults(thresholdsFrom) : undefined;
  const fixedThresholds = tools.systems.map(({ name }) => (earlier ? thresholdsOf(earlier, thresholdsFrom, name) : {}));

  const manifest = await readManifest(options.manifest, setup.recipe.roles);
  const speakers = speakersOf(await digestRows(manifest, run));
  const passPhrases = new Set(speakers.flatMap(({ recordings }) => recordings.test.map(({ phrase }) => phrase)));
  const corpus = { setup, manifest: manifest.source, synthetic: manifest.synthetic, speakers, passPhrases };
  checkProtocol(corpus, tools.systems);

  const { conditions, conversionPairs } = planConditions(corpus, options);
  // Loads the impulse responses, so that a bad one is found now.
  for (const { kind, attack } of conditions) if (kind !== 'stored') await tools.attack(attack);
  const example = chooseExample({ speakers, conversionPairs });
  const exportFolder = options.export ? resolve(options.out, OUTPUT.export) : undefined;
  return { plan: { ...corpus, conditions, conversionPairs, example, fixedThresholds, exportFolder }, tools };
}

/** Changes with anything that can change a result, but not with where the files are or the order they are listed in. */
export function identifyStudy({ exportFolder, setup, ...plan }: Plan): string {
  const locations = new Set(['manifest', 'path', 'listedPath', 'line']);
  const settings = { ...setup, attackSettings: undefined, exported: exportFolder !== undefined };
  return digestOf(
    JSON.stringify([packageVersion(), instructionSet(), settings, plan], (key, value: unknown) =>
      locations.has(key) ? undefined : value,
    ),
  );
}
