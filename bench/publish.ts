// Rewrites the tables of docs/benchmarks.md, and its chart, from one run's JSON.
import { readFile } from 'node:fs/promises';
import { Command } from 'commander';
import { format, resolveConfig } from 'prettier';
import { writeWhole } from '../lib/runtime/files.js';
import { packagePath } from '../lib/runtime/package.js';
import { drawChart } from './chart.js';
import type { Run } from './results.js';
import { formatAgreement, formatRun } from './table.js';

const PAGE = packagePath('docs/benchmarks.md');

const [file] = new Command('publish').argument('<run>', 'the output of "npm run bench:peers -- --json"').parse().args;
const run = JSON.parse(await readFile(file, 'utf8')) as Run;

let page = await readFile(PAGE, 'utf8');
for (const [name, text] of Object.entries({ times: formatRun(run), agreement: formatAgreement(run) })) {
  page = page.replace(new RegExp(`(?<=<!-- ${name} -->).*(?=<!-- /${name} -->)`, 's'), () => `\n\n${text}\n\n`);
}
await writeWhole(packagePath('docs/images/benchmark.svg'), drawChart(run));
await writeWhole(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
