import * as Plot from '@observablehq/plot';
import { BLUE, chart, GREY } from '../lib/report/figures/chart.js';
import type { Run } from './results.js';
import { TWIN } from './row.js';
import { times } from './table.js';

const CHARTED: Record<string, string> = {
  'gmm-trial': 'GMM trial',
  'attack-trial': 'Attack trial',
  fft: 'FFT',
  mfcc: 'MFCC',
  'gmm-64': 'GMM, K 64',
  'gmm-512': 'GMM, K 512',
  'em-diagonal': 'EM, diagonal',
  'em-full': 'EM, full',
  hmm: 'HMM score',
  'mel-cepstrum': 'Mel-cepstrum',
  rapt: 'Pitch',
  mlsa: 'MLSA synthesis',
  'hnm-synthesis': 'HNM synthesis',
  dtw: 'DTW',
  nearest: 'Nearest frame',
  eer: 'EER and minDCF',
};

const BAR_HEIGHT = 21;

/** A bar for each main row: how many times as fast as the fastest of its peers we are. */
export function drawChart({ rows }: Run): string {
  const bars = rows
    .filter(({ id }) => id in CHARTED)
    .flatMap(({ id, rivals }) =>
      rivals
        .filter(({ name, ratio }) => name !== TWIN && ratio !== undefined)
        .sort((a, b) => a.seconds - b.seconds)
        .slice(0, 1)
        .map(({ name, ratio }) => ({ label: CHARTED[id], name: name.split(',')[0], ratio: ratio! })),
    )
    .sort((a, b) => b.ratio - a.ratio);
  const svg = chart('Times as fast as the fastest peer, on one core', {
    height: BAR_HEIGHT * bars.length + 26,
    marginTop: 0,
    marginBottom: 26,
    marginLeft: 108,
    marginRight: 100,
    x: { type: 'log', domain: [1, bars[0].ratio], label: null, ticks: [1, 3, 10, 30, 100], tickFormat: times },
    y: { domain: bars.map(({ label }) => label), label: null, tickSize: 0, padding: 0.25 },
    marks: [
      Plot.barX(bars, { y: 'label', x1: 1, x2: 'ratio', fill: BLUE }),
      Plot.text(bars, {
        y: 'label',
        x: 'ratio',
        text: ({ name, ratio }) => `${times(ratio)} ${name}`,
        textAnchor: 'start',
        dx: 5,
      }),
      Plot.ruleX([1], { stroke: GREY }),
    ],
  });
  return `${svg.source}\n`;
}
