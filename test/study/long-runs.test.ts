import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import {
  readResults,
  runStudy,
  type StudyOptions,
  type StudyProgress,
  type StudyResults,
} from '../../lib/study/index.js';
import { runShard, shardsOf } from '../../lib/study/shards.js';
import { Workspace } from '../../lib/study/workspace.js';
import { cliPath, voxproof } from '../support/cli.js';
import { scratchFolders } from '../support/scratch.js';
import { smallRecipe, writeSmallCorpus } from './small-corpus.js';

const scratch = scratchFolders();
let manifest: string;
let whole: StudyResults;

const study = (out: string, options: Partial<StudyOptions> = {}) =>
  runStudy({ manifest, out, recipe: smallRecipe, ...options });

async function interrupt(out: string, options: Partial<StudyOptions> = {}) {
  const stop = new AbortController();
  const onProgress = ({ stage, done }: StudyProgress) => stage === 'trials' && done === 2 && stop.abort();
  await expect(study(out, { ...options, signal: stop.signal, onProgress })).rejects.toMatchObject({ code: 'ABORTED' });
}

beforeAll(async () => {
  manifest = await writeSmallCorpus(scratch());
  whole = await study(scratch());
});

describe('resuming', () => {
  it('skips finished shards and gives identical results', async () => {
    const out = scratch();
    await interrupt(out);
    const progress: StudyProgress[] = [];
    expect(await study(out, { onProgress: (step) => progress.push(step) })).toEqual(whole);
    expect(progress.filter(({ stage }) => stage === 'features')).toHaveLength(1);
    expect(progress.find(({ stage }) => stage === 'trials')?.done).toBeGreaterThanOrEqual(2);
  });

  it('survives kill -9', async () => {
    const out = scratch();
    const recipe = join(scratch(), 'small.json');
    writeFileSync(recipe, JSON.stringify(smallRecipe));
    const args = ['study', manifest, '--recipe', recipe, '--out', out];
    const child = spawn(process.execPath, [cliPath, ...args, '--threads', '1'], { stdio: 'ignore' });
    const exited = once(child, 'exit');
    const backgrounds = join(out, '.voxproof-work', whole.studyId, 'background');
    await vi.waitUntil(() => existsSync(backgrounds), { timeout: 120_000, interval: 2 });
    child.kill('SIGKILL');
    await exited;
    expect((await voxproof(args)).stderr).toContain('Resuming');
    expect(await readResults(out)).toEqual(whole);
  });

  it('does not reuse the work of other settings', async () => {
    const out = scratch();
    await interrupt(out, { seed: 2 });
    expect(await study(out)).toEqual(whole);
    expect(readdirSync(out)).not.toContain('.voxproof-work');
  });

  it('keeps its work through a mistaken start with other settings', async () => {
    const out = scratch();
    await interrupt(out);
    await interrupt(out, { seed: 2 });
    const progress: StudyProgress[] = [];
    expect(await study(out, { onProgress: (step) => progress.push(step) })).toEqual(whole);
    expect(progress.find(({ stage }) => stage === 'trials')?.done).toBeGreaterThanOrEqual(2);
  });

  it('exports again the audio that another study cleared away', async () => {
    const out = scratch();
    await interrupt(out, { attacks: ['replay'], export: true });
    await interrupt(out, { attacks: ['replay'] });
    expect(readdirSync(out)).not.toContain('export');
    await study(out, { attacks: ['replay'], export: true });
    const listed = readFileSync(join(out, 'export/wav.scp'), 'utf8').trimEnd().split('\n');
    expect(readdirSync(join(out, 'export/audio'))).toHaveLength(listed.length);
  });

  it('takes no work from a shard that outlasts its study', async () => {
    const out = scratch();
    await interrupt(out);
    const work = join(out, '.voxproof-work', whole.studyId);
    const late = await Workspace.open(
      join(
        work,
        readdirSync(work).find((name) => name.startsWith('plan'))!,
      ),
    );
    await study(out);
    await expect(runShard(late, shardsOf(late, 'features')[0])).rejects.toMatchObject({ code: 'ABORTED' });
    expect(existsSync(work)).toBe(false);
  });

  it('does not reuse the work of other audio', async () => {
    const changing = await writeSmallCorpus(scratch());
    const [take, other] = ['m001/pass001_1.wav', 'm002/pass001_1.wav'].map((name) =>
      join(dirname(changing), 'audio', name),
    );
    const original = readFileSync(take);
    const out = scratch();
    copyFileSync(other, take);
    await interrupt(out, { manifest: changing });
    writeFileSync(take, original);
    expect((await study(out, { manifest: changing })).rows).toEqual(whole.rows);
  });
});

describe('the output folder', () => {
  it("keeps another study's results unless asked, and then leaves none of its files", async () => {
    const out = scratch();
    const first = await study(out, { attacks: ['replay'] });
    await expect(study(out, { attacks: ['none'] })).rejects.toMatchObject({ code: 'OUTPUT_EXISTS' });
    expect(await readResults(out)).toEqual(first);
    expect(await study(out, { attacks: ['replay'] })).toEqual(first);
    await study(out, { attacks: ['none'], overwrite: true });
    expect(readdirSync(join(out, 'scores/td-gmm'))).toEqual(['none.txt']);
  });

  it("leaves a user's own files among those of the study that it replaces", async () => {
    const out = scratch();
    await study(out, { attacks: ['none'], export: true });
    const own = ['scores/mine.txt', 'scores/td-hmm/notes.txt', 'examples/mine.wav', 'export/feats.scp'];
    for (const name of own) writeFileSync(join(out, name), 'mine');
    await study(out, { attacks: ['none'], systems: ['td-gmm'], overwrite: true });
    expect(own.filter((name) => existsSync(join(out, name)))).toEqual(own);
    expect(readdirSync(join(out, 'scores/td-hmm'))).toEqual(['notes.txt']);
    expect(readdirSync(join(out, 'export'))).toEqual(['feats.scp']);
  });

  it.each(['figures/mine.svg', 'results.json'])("never removes a user's own %s", async (name) => {
    const out = scratch();
    mkdirSync(dirname(join(out, name)), { recursive: true });
    writeFileSync(join(out, name), '{}');
    await expect(study(out, { overwrite: true })).rejects.toMatchObject({ code: 'OUTPUT_EXISTS' });
    expect(readFileSync(join(out, name), 'utf8')).toBe('{}');
  });
});
