import { existsSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { z } from 'zod';
import { messageOf, problemsError, shown, VoxproofError } from '../runtime/error.js';
import { readText } from '../runtime/files.js';
import { isModulePath } from './plugins.js';

const MAX_RECIPE_CHARACTERS = 100_000;

const keyword = <const Choices extends readonly string[]>(choices: Choices): z.ZodType<Choices[number]> =>
  z.string().trim().toLowerCase().pipe(z.enum(choices));

const names = z.union(
  [z.array(z.string()), z.string().transform((text) => text.split(','))],
  'expected a list of names',
);

const frontEnd = z.strictObject({
  cepstra: z.int().min(1).max(64),
  filters: z.int().min(2).max(128),
  rasta: z.boolean(),
  reuseSpeechDecisions: z.boolean(),
});

const models = z.strictObject({
  gaussians: z.int().min(1).max(4096),
  iterations: z.int().min(1).max(200),
  relevance: z.number().positive().max(1e6),
  states: z.int().min(1).max(64),
});

const recipeSchema = z.strictObject({
  name: z.string().min(1),
  /** Whose rule assigns roles, where the manifest has none. */
  roles: keyword(['wu2013', 'wu2016']),
  frontEnd,
  models,
  systems: names,
  attacks: names,
  /** Shares of the parallel utterances that conversion trains on. */
  trainShares: z.array(z.number().positive().max(1)).min(1),
  vocoder: keyword(['mlsa', 'hnm']),
  shrinkCovariances: z.boolean(),
});

export type Recipe = z.output<typeof recipeSchema>;

const wu2013: Recipe = {
  name: 'wu2013',
  roles: 'wu2013',
  frontEnd: { cepstra: 12, filters: 27, rasta: false, reuseSpeechDecisions: false },
  models: { gaussians: 64, iterations: 15, relevance: 4, states: 5 },
  systems: ['td-gmm', 'ti-gmm'],
  attacks: ['unit-selection', 'jd-gmm'],
  trainShares: [1],
  vocoder: 'mlsa',
  shrinkCovariances: false,
};

const wu2016: Recipe = {
  ...wu2013,
  name: 'wu2016',
  roles: 'wu2016',
  frontEnd: { ...wu2013.frontEnd, rasta: true, reuseSpeechDecisions: true },
  systems: ['td-gmm', 'td-hmm'],
  attacks: ['replay', 'jd-gmm'],
  trainShares: [0.1, 0.25, 0.5, 1],
  vocoder: 'hnm',
  shrinkCovariances: true,
};

export const recipes = {
  wu2013,
  wu2016,
  default: { ...wu2016, name: 'default', systems: ['default'], trainShares: [1] },
} satisfies Record<string, Recipe>;

const builtInName = keyword(Object.keys(recipes) as (keyof typeof recipes)[]);

const changesSchema = recipeSchema
  .extend({ extends: builtInName, frontEnd: frontEnd.partial(), models: models.partial() })
  .partial();

/** What differs from the built-in recipe that `extends` names: wu2016, unless it says otherwise. */
export type RecipeChanges = Partial<Omit<Recipe, 'frontEnd' | 'models'>> & {
  extends?: keyof typeof recipes;
  frontEnd?: Partial<Recipe['frontEnd']>;
  models?: Partial<Recipe['models']>;
};

type Locate = (path: PropertyKey[]) => string;

const SETTINGS = [
  ...Object.keys(changesSchema.shape).filter((name) => name !== 'frontEnd' && name !== 'models'),
  ...Object.keys(frontEnd.shape).map((name) => `frontEnd.${name}`),
  ...Object.keys(models.shape).map((name) => `models.${name}`),
];

const TYPE_NAMES: Partial<Record<string, string>> = {
  array: 'a list such as [a, b]',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'lines of "setting: value"',
  string: 'text',
};

/** In a recipe's terms, where zod's own message names JavaScript's types and leaves out what was written. */
const describeIssue: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'unrecognized_keys') return `there is no such setting. There are ${SETTINGS.join(', ')}`;
  if (issue.code !== 'invalid_type') return undefined;
  const found = issue.input === null ? 'nothing' : shown(issue.input);
  return `expected ${TYPE_NAMES[issue.expected] ?? issue.expected} but found ${found}`;
};

function applyChanges(changes: unknown, name: string, locate: Locate): Recipe {
  const parsed = changesSchema.safeParse(changes, { error: describeIssue });
  if (!parsed.success) {
    const problems = parsed.error.issues.map((issue) => {
      const field = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path;
      return `${locate(field)}: ${field.join('.') || 'the recipe'}: ${issue.message}`;
    });
    throw problemsError('INVALID_RECIPE', problems);
  }
  const { extends: baseName = 'wu2016', ...own } = parsed.data;
  const base = recipes[baseName];
  const recipe = {
    ...base,
    name,
    ...own,
    frontEnd: { ...base.frontEnd, ...own.frontEnd },
    models: { ...base.models, ...own.models },
  };
  if (recipe.frontEnd.cepstra >= recipe.frontEnd.filters) {
    throw new VoxproofError('INVALID_RECIPE', `${locate(['frontEnd'])}: frontEnd needs more filters than cepstra`);
  }
  return recipe;
}

// YAML reads JSON too.
async function readRecipeFile(path: string): Promise<Recipe> {
  const { isNode, LineCounter, parseDocument } = await import('yaml');
  const text = await readText(path);
  if (text.length > MAX_RECIPE_CHARACTERS) {
    throw new VoxproofError(
      'LIMIT_EXCEEDED',
      `${path} is over ${MAX_RECIPE_CHARACTERS} characters, too long for a recipe`,
    );
  }
  if (text.includes('\0')) throw new VoxproofError('INVALID_RECIPE', `${path} is not UTF-8 text. Save it as UTF-8`);
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r(?!\n)/g, '\n'), { lineCounter });
  let changes: unknown;
  try {
    if (document.errors.length > 0) throw document.errors[0];
    changes = document.toJS();
  } catch (cause) {
    throw new VoxproofError('INVALID_RECIPE', `${path}: ${messageOf(cause)}`, { cause });
  }
  const recipe = applyChanges(changes, basename(path, extname(path)), (field) => {
    const node = document.getIn(field, true);
    return isNode(node) && node.range ? `${path}, line ${lineCounter.linePos(node.range[0]).line}` : path;
  });
  const besideRecipe = (system: string): string =>
    isModulePath(system) ? resolve(dirname(path), system.trim()) : system;
  return { ...recipe, systems: recipe.systems.map(besideRecipe) };
}

/** From a built-in name, the path of a YAML or JSON file, or an object. */
export async function resolveRecipe(recipe: string | RecipeChanges): Promise<Recipe> {
  if (typeof recipe !== 'string') return applyChanges(recipe, 'custom', () => 'recipe');
  const builtIn = builtInName.safeParse(recipe);
  if (builtIn.success) return recipes[builtIn.data];
  if (existsSync(recipe)) return readRecipeFile(recipe);
  const known = Object.keys(recipes).join(', ');
  throw new VoxproofError('INVALID_RECIPE', `The recipe '${recipe}' is neither one of ${known} nor a file`);
}
