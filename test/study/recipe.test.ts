import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { recipes, resolveRecipe } from '../../lib/study/recipe.js';
import { scratchFolders } from '../support/scratch.js';

const scratch = scratchFolders();

function recipeFile(content: string | Buffer) {
  const path = join(scratch(), 'mine.yaml');
  writeFileSync(path, content);
  return path;
}

describe('a recipe file', () => {
  const expected = { ...recipes.wu2013, name: 'mine', models: { ...recipes.wu2013.models, gaussians: 128 } };

  it.each([
    'extends: wu2013\nmodels:\n  gaussians: 128\n',
    '\uFEFF# Larger UBMs\r\n\r\nextends: WU2013\r\nmodels:\r\n  gaussians: 128\r\n',
    'extends: wu2013\rmodels:\r  gaussians: 128\r',
    '{\n\t"extends": "wu2013",\n\t"models": { "gaussians": 128 }\n}',
  ])('changes only what it names: %j', async (content) => {
    expect(await resolveRecipe(recipeFile(content))).toEqual(expected);
  });

  it('finds modules beside itself', async () => {
    const path = recipeFile('systems: [td-gmm, ./mine.js]');
    expect((await resolveRecipe(path)).systems).toEqual(['td-gmm', join(dirname(path), 'mine.js')]);
  });

  it.each([
    ['models:\n  gausians: 8', /mine\.yaml, line 2: models\.gausians/],
    ['vocoder: mlsa\nmodels:\n  relevance: 0,5', /line 3: models\.relevance: expected a number but found '0,5'/],
    ['trainShares: [0,5]', /line 1: trainShares\.0/],
    ['frontEnd: { cepstra: 30 }', /more filters than cepstra/],
    ['systems: [td-gmm', /mine\.yaml: .*line 1/],
    ['gaussians: 8', /line 1: gaussians: there is no such setting.* models\.gaussians/],
    ['frontEnd:\n  rasta: no', /line 2: frontEnd\.rasta: expected true or false but found 'no'/],
    ['systems:', /line 1: systems: expected a list of names/],
    ['', /mine\.yaml: .* but found nothing/],
  ])('names the fault in %j', async (content, message) => {
    await expect(resolveRecipe(recipeFile(content))).rejects.toThrow(message);
  });

  it('must be UTF-8', async () => {
    await expect(resolveRecipe(recipeFile(Buffer.from('\uFEFFvocoder: mlsa', 'utf16le')))).rejects.toThrow(/as UTF-8/);
  });
});
