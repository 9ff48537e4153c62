import { z } from 'zod';
import { VoxproofError } from '../runtime/error.js';
import type { RecipeChanges } from './recipe.js';

export interface StudyProgress {
  stage: string;
  done: number;
  total: number;
}

export interface StudyOptions {
  /** A CSV manifest, or the folder of RSR2015. */
  manifest: string;
  /** The folder for results.json, the score files and the example audio. */
  out: string;
  /** A built-in name, a YAML or JSON file, or an object. Default: `default`. */
  recipe?: string | RecipeChanges;
  /** Built-in names, or paths of modules that export a System. Default: the recipe's. */
  systems?: string[];
  /** `['none']` runs the baseline alone. Default: the recipe's, and those that the manifest lists. */
  attacks?: string[];
  /** Numbers of parallel utterances. Default: the recipe's shares of all there are. */
  trainSizes?: number[];
  /** Converts only a seeded sample of this many impostor–target pairs. */
  maxPairs?: number;
  /** A folder of loudspeakers/, rooms/ and microphones/, in place of the built-in replay model. */
  impulseResponses?: string;
  /** Adds trials of the target saying another pass-phrase. */
  wrongPhrase?: boolean;
  /** A stored model, or `bundled`, for the default system to use in place of training. */
  model?: string;
  /** An earlier study (its folder or results.json) whose thresholds apply here. */
  thresholdsFrom?: string;
  /** Measures every row again behind the built-in countermeasures. */
  defences?: boolean;
  /** A stored detector for `defences`, in place of the bundled one. */
  detector?: string;
  /** Paths of modules that export a Countermeasure, to measure alone or beside the built-in ones. */
  countermeasures?: string[];
  /** Saves the attack audio and Kaldi-style lists in `out`/export, for scoring elsewhere. */
  export?: boolean;
  /** Allows another study's results in `out` to be replaced. */
  overwrite?: boolean;
  /** Default: 1. */
  seed?: number;
  /** Default: all the cores that this process may use. */
  threads?: number;
  /** A Redis URL. Shards then run on `voxproof worker` processes. */
  queue?: string;
  signal?: AbortSignal;
  onProgress?: (progress: StudyProgress) => void;
  /** Told of things that do not stop the study, such as a wait for workers. */
  onNotice?: (message: string) => void;
}

const text = z.string().min(1);
const positive = z.int().positive();
const callback = z.custom<() => void>((value) => typeof value === 'function', 'expected a function');

const optionsSchema = z
  .strictObject({
    recipe: z.union([text, z.looseObject({})]),
    systems: z.array(text).min(1),
    attacks: z.array(text),
    trainSizes: z.array(positive).min(1),
    maxPairs: positive,
    impulseResponses: text,
    wrongPhrase: z.boolean(),
    model: text,
    thresholdsFrom: text,
    defences: z.boolean(),
    detector: text,
    countermeasures: z.array(text),
    export: z.boolean(),
    overwrite: z.boolean(),
    seed: z.uint32(),
    threads: positive,
    queue: text,
    signal: z.instanceof(AbortSignal),
    onProgress: callback,
    onNotice: callback,
  })
  .partial()
  .extend({ manifest: text, out: text });

export function checkOptions(options: StudyOptions): void {
  const { error } = optionsSchema.safeParse(options);
  if (error) throw new VoxproofError('INVALID_ARGUMENT', `Invalid study options:\n${z.prettifyError(error)}`);
}
