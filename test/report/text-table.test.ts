import { expect, test, vi } from 'vitest';
import { formatResults } from '../../lib/report/text-table.js';
import { madeUpResults } from './made-up-results.js';

// Printing a table must not wait for these to load.
vi.mock('@observablehq/plot', () => Promise.reject(new Error('Plot was loaded')));
vi.mock('linkedom', () => Promise.reject(new Error('linkedom was loaded')));

const fieldsOf = (line: string) => line.trim().split(/ {2,}/);

test('gives an aligned block for each system and gender', () => {
  const blocks = formatResults(madeUpResults()).split('\n\n').slice(0, -1);
  expect(blocks.map((block) => fieldsOf(block)[0])).toEqual(
    ['TD-GMM', 'TD-HMM'].flatMap((system) => ['male', 'female', 'all speakers'].map((group) => `${system}, ${group}`)),
  );
  expect(new Set(blocks.flatMap((block) => block.split('\n').map((line) => line.length))).size).toBe(1);
});

test('puts each figure under its heading, with the defended rates beside the others', () => {
  const results = madeUpResults({
    systems: ['mine'],
    genders: ['all'],
    attacks: [['replay', null, 3]],
    defences: true,
  });
  Object.assign(results.rows[2], {
    eer: 0.25,
    minDcf: 0.0987,
    far: 0.931,
    frr: 0.03,
    failedGenuine: 1,
    failedImpostor: 2,
  });
  Object.assign(results.rows[3], { far: 0.012, frr: 0.045 });
  const [headings, , replay] = formatResults(results).split('\n').map(fieldsOf);
  expect(Object.fromEntries(headings.map((heading, i) => [heading, replay[i]]))).toEqual({
    'mine, all speakers': 'Replay',
    Genuine: '400',
    Impostor: '1,500',
    Failed: '3',
    'EER %': '25.00',
    '100×minDCF': '9.87',
    'MCD dB': '–',
    'FAR %': '93.10',
    'FRR %': '3.00',
    'Defended FAR %': '1.20',
    'Defended FRR %': '4.50',
  });
});

test('says that speech is synthetic or replay simulated, and only when it is', () => {
  const results = madeUpResults();
  expect(formatResults(results)).toMatch(/Replay is simulated/);
  expect(formatResults(results)).not.toMatch(/synthetic|failed to acquire/);
  results.corpus.synthetic = true;
  results.corpus.listedAttacks = ['replay'];
  results.corpus.failuresToAcquire = [{ path: 'a.wav', line: 2, systems: ['td-gmm'] }];
  expect(formatResults(results)).toMatch(/speech is synthetic[^]*1 recording failed to acquire/);
  expect(formatResults(results)).not.toMatch(/simulated/);
});

test('says when an attack had no trials, or a conversion only some', () => {
  const results = madeUpResults();
  expect(formatResults(results)).not.toMatch(/Not measured|leaves out/);
  results.settings.attacks.push('unit-selection');
  results.rows.at(-1)!.impostor -= 20;
  expect(formatResults(results)).toMatch(/Conversion leaves out the pairs[^]*Not measured.*: Unit selection\./);
});

test('a name cannot steer the terminal or add a line', () => {
  const text = formatResults(madeUpResults({ systems: ['a\x1b[2Jb'], attacks: [['c\nd', null, 1]] }));
  expect(text).toContain('a\ufffd[2Jb');
  expect(text).toContain('c\ufffdd');
});
