import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { voxproof } from '../support/cli.js';
import { noTestData, testData } from '../support/data.js';
import { scratchFolders } from '../support/scratch.js';

const scratch = scratchFolders();

async function summaryOf(args: string[], cwd: string) {
  const { stdout, stderr } = await voxproof(['metrics', ...args, '--json'], { cwd });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

function folderWith(files: Record<string, string>) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

describe('voxproof metrics', () => {
  const cwd = folderWith({ study: 'a 1 3 target\na 2 1 target\na 3 nan target\na 1 2 spoof\na 2 0 spoof\n' });

  it('prints a table and draws the DET curve', async () => {
    const { status, stdout } = await voxproof(['metrics', 'study', '--det', 'det.svg'], { cwd });
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Failures to acquire +1 target +\(left out\)\nEER +50\.000%/m);
    expect(readFileSync(join(cwd, 'det.svg'), 'utf8')).toContain('<svg');
  });

  it('applies a threshold and costs, and can count failures as a study does', async () => {
    const summary = await summaryOf(['study', '--threshold', '-1', '--costs', '0.5', '--reject-failures'], cwd);
    expect(summary).toMatchObject({ threshold: -1, far: 1, frr: 1 / 3, minDcf: 2 / 3 });
  });

  it("gives the t-DCF of ASVspoof 5's tandem columns", async () => {
    const tandem = folderWith({
      scores: 'spk filename cm-score asv-score sasv-score\na 1 3 3 9\nb 1 3 1 0\na 2 0 2 1\na 3 4 2 1\n',
      key: 'spk filename cm-label asv-label\na 1 bonafide target\nb 1 bonafide nontarget\na 2 spoof spoof\na 3 spoof spoof',
    });
    expect(await summaryOf(['scores', '--key', 'key'], tandem)).toMatchObject({ eer: 0, minADcf: 0, minTDcf2019: 0.5 });
  });

  it.each([
    [['--det', 'study'], 'ends in .svg'],
    [['--costs', '2'], 'target prior'],
    [['--dev-key', 'study'], 'needs --dev'],
    [['--asv', 'study'], "needs a countermeasure's scores"],
  ])('refuses %j', async (args, message) => {
    const { status, stderr } = await voxproof(['metrics', 'study', ...args], { cwd });
    expect(status).toBe(2);
    expect(stderr).toContain(message);
  });
});

describe.skipIf(noTestData)('published figures', () => {
  it('reproduces ASVspoof 2019 LA', async () => {
    const args = ['cm-scores.txt', '--key', 'cm-key.txt', '--asv', 'asv-scores.txt'];
    const summary = await summaryOf(args, testData('scores/asvspoof2019-la'));
    expect(summary.eer).toBeCloseTo(0.0106, 4);
    expect(summary.minTDcf2019).toBeCloseTo(0.0335, 4);
    expect(summary.verifierEer).toBeCloseTo(0.0246, 4);
    expect(summary.attacks).toHaveLength(13);
  });

  it.each([
    [1, '-8.025286e-3', { far: 27 / 479, frr: 29 / 473 }],
    [2, '1.652567e-2', { far: 16 / 480, frr: 33 / 471 }],
  ])("reproduces bob's set %i", async (set, threshold, rates) => {
    const summary = await summaryOf([`test-${set}.txt`, '--dev', `dev-${set}.txt`], testData('scores/bob'));
    expect(summary.threshold.toExponential(6)).toBe(threshold);
    expect(summary).toMatchObject(rates);
  });
});
