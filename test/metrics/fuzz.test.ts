import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Evaluation } from '../../lib/metrics/index.js';
import { readScoreSources } from '../../lib/metrics/lists/read-scores.js';
import { VoxproofError } from '../../lib/runtime/error.js';
import { SAMPLES, textSource } from './support.js';

const numRuns = Number(process.env.VOXPROOF_FUZZ_RUNS ?? 2000);

const PIECES = [
  ...' \t\n\r,;|"#-.\\019e\0\uFEFF\u00A0é\uD800',
  ...[
    '',
    '""',
    '\r\n',
    'nan',
    '1e308',
    '-1e308',
    '1e999',
    'target',
    'spoof',
    'bonafide',
    'score',
    'label',
    '__proto__',
  ],
];

const edit = fc.record({ inKey: fc.boolean(), at: fc.nat(300), cut: fc.nat(6), piece: fc.constantFrom(...PIECES) });

function numbersIn(value: unknown): number[] {
  if (typeof value === 'number') return [value];
  return typeof value === 'object' ? Object.values(value!).flatMap(numbersIn) : [];
}

it('gives finite figures or a typed error for any damaged list', { timeout: 20_000 + 5 * numRuns }, async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.values(SAMPLES)),
    fc.array(edit, { minLength: 1, maxLength: 4 }),
    fc.integer({ min: 1, max: 200 }),
    fc.boolean(),
    async ({ scores, key }, edits, chunkLength, rejectFailures) => {
      const texts = key ? [scores, key] : [scores];
      for (const { inKey, at, cut, piece } of edits) {
        const file = Number(inKey) % texts.length;
        const start = at % (texts[file].length + 1);
        texts[file] = texts[file].slice(0, start) + piece + texts[file].slice(start + cut);
      }
      const [scoreSource, keySource] = texts.map((text) => textSource('list', text, chunkLength));
      try {
        const summary = new Evaluation(await readScoreSources(scoreSource, keySource), { rejectFailures }).summary();
        expect(numbersIn(summary).every(Number.isFinite)).toBe(true);
      } catch (error) {
        if (!(error instanceof VoxproofError && error.code === 'INVALID_SCORES')) throw error;
      }
    },
  );
  await fc.assert(property, { numRuns });
});
