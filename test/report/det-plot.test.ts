import { DOMParser } from 'linkedom';
import { expect, test } from 'vitest';
import { detPlot, probit } from '../../lib/report/det-plot.js';

const parse = (svg: string) => new DOMParser().parseFromString(svg, 'image/svg+xml');
const numbersIn = (text: string) => text.match(/-?[\d.]+/g)!.map(Number);

/** The last curve's points, in pixels. */
function drawnPoints(svg: string) {
  const path = [...parse(svg).querySelectorAll('[aria-label="line"] path')].at(-1);
  return path.getAttribute('d').split('L').map(numbersIn);
}

function tickPlace(svg: string, axis: 'x' | 'y', label: string) {
  const tick = [...parse(svg).querySelectorAll(`[aria-label="${axis}-axis tick label"] text`)].find(
    (text) => text.textContent === label,
  );
  return numbersIn(tick.getAttribute('transform'))[axis === 'x' ? 0 : 1];
}

test.each([
  [0.0001, -3.719016],
  [0.025, -1.959964],
  [0.5, 0],
  [0.841345, 1],
])('probit(%d) is the normal quantile', (rate, quantile) => {
  expect(Math.abs(probit(rate) - quantile)).toBeLessThan(4.5e-4);
});

test('draws a point where the axes say that its rates are', () => {
  const svg = detPlot([{ label: 'a', far: [0.4, 0.02], frr: [0.005, 0.1] }]);
  const [x, y] = drawnPoints(svg)[1];
  expect(x).toBeCloseTo(tickPlace(svg, 'x', '2'), 2);
  expect(y).toBeCloseTo(tickPlace(svg, 'y', '10'), 2);
});

test('normal scores of equal variance give a straight line', () => {
  // The normal tail areas beyond 0.5, 1, 1.5, 2 and 2.5 deviations.
  const tails = [0.308538, 0.158655, 0.066807, 0.02275, 0.00621];
  const sums = drawnPoints(detPlot([{ label: 'a', far: tails, frr: tails.toReversed() }])).map(([x, y]) => x - y);
  expect(sums).toHaveLength(5);
  expect(Math.max(...sums) - Math.min(...sums)).toBeLessThan(0.2);
});

test('a million points make a small file, and rates of 0 and 1 stay in the frame', () => {
  const far = Float64Array.from({ length: 1e6 + 1 }, (_, i) => (1 - i / 1e6) ** 8);
  const svg = detPlot([{ label: 'a', far, frr: far.toReversed() }]);
  expect(svg.length).toBeLessThan(40_000);
  expect(svg).not.toMatch(/NaN|Infinity/);
  expect(Math.min(...drawnPoints(svg).map(([x]) => x))).toBeCloseTo(tickPlace(svg, 'x', '0.01'), 0);
});

test('says so when a curve lies off the axes', () => {
  expect(detPlot([{ label: 'perfect', far: [1, 0, 0], frr: [0, 0, 1] }])).toContain('perfect (off the axes)');
});

test('refuses rates that do not pair up', () => {
  expect(() => detPlot([{ label: 'a', far: [1, 0], frr: [0] }])).toThrow(/Expected 2 rates for frr of a/);
});

test('refuses rates in per cent, and a curve with no label', () => {
  expect(() => detPlot([{ label: 'a', far: [20, 5], frr: [5, 20] }])).toThrow(/fractions .* far of a but received 20/);
  expect(() => detPlot([{ far: [0.2], frr: [0.1] } as never])).toThrow(/label/);
});
