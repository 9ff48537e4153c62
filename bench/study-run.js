// One study in a process of its own, so that its CPU time and peak memory are its alone.
import { runStudy } from 'voxproof/study';

const stageStarts = new Map();
const onProgress = ({ stage }) => stageStarts.has(stage) || stageStarts.set(stage, performance.now());
const { rows } = await runStudy({ ...JSON.parse(process.argv[2]), recipe: 'wu2013', onProgress });

const edges = [0, ...stageStarts.values(), performance.now()];
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
const conversions = rows.filter((row) => row.system === 'td-gmm' && row.gender === 'all' && row.trainSize !== null);
console.log(
  JSON.stringify({
    trials: conversions.reduce((count, { impostor }) => count + impostor, 0),
    seconds: performance.now() / 1e3,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    peakMegabytes: maxRSS / 1024,
    stages: ['checks', ...stageStarts.keys()].map((stage, i) => [stage, (edges[i + 1] - edges[i]) / 1e3]),
  }),
);
