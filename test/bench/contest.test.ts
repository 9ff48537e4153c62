import { expect, test } from 'vitest';
import { runRow } from '../../bench/contest.js';
import { dataTask, row } from '../../bench/row.js';

const timer = (seconds: number, answer: number[]) => ({ time: async () => ({ seconds, answer }), close() {} });

async function rivalWith(theirs: number[], oursOnSecondSet = [1, 2]) {
  const entry = row({
    id: 'pair',
    title: 'A pair',
    items: 2,
    input: () => undefined,
    job: () => dataTask(() => [1, 2]),
    peers: { peer: { task: 'module.function' } },
  });
  const ours = [timer(2, [1, 2]), timer(3, oursOnSecondSet)];
  return (await runRow(entry, { ours, outside: timer(8, theirs), budget: 0 })).rivals[0];
}

test('a rival that agrees gets a ratio against the fastest set, and a time for one item', async () => {
  expect(await rivalWith([1, 2.00001])).toMatchObject({ ratio: 4, seconds: 4 });
});

test.each([[[1, 2.01]], [[1, NaN]], [[1]], [[1, 2, 3]], [[]]])('the answer %j gets no ratio', async (answer) => {
  expect((await rivalWith(answer)).ratio).toBeUndefined();
});

test('every instruction set must agree', async () => {
  expect((await rivalWith([1, 2], [1, 3])).ratio).toBeUndefined();
});
