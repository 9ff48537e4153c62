import * as Plot from '@observablehq/plot';
import { invalidArgument } from '../runtime/error.js';
import { axis, chart, GREY, seriesStyle } from './figures/chart.js';

/** Error rates as fractions, point for point, in the order of their thresholds. */
export interface DetCurve {
  label: string;
  far: ArrayLike<number>;
  frr: ArrayLike<number>;
}

type Point = [x: number, y: number];

const TICKS_PERCENT = [0.01, 0.1, 0.5, 2, 5, 10, 20, 40, 60, 80, 95];
const STEPS_ACROSS = 500;

/** The standard normal quantile to within 4.5e-4, far under a pixel (Abramowitz and Stegun, 26.2.23). */
export function probit(rate: number): number {
  if (rate > 0.5) return -probit(1 - rate);
  if (rate <= 0) return -Infinity;
  const t = Math.sqrt(-2 * Math.log(rate));
  return (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308))) - t;
}

/** Where the curve comes nearest to the origin, which is about its EER. */
function knee({ far, frr }: DetCurve): number {
  let nearest = 1;
  for (let i = 0; i < far.length; i++) nearest = Math.min(nearest, Math.max(far[i], frr[i]));
  return nearest;
}

/** The stretch of a curve that crosses the frame, without points too close together to tell apart. */
function visiblePoints({ far, frr }: DetCurve, low: number, high: number): Point[] {
  const inside = (i: number): boolean => Math.min(far[i], frr[i]) >= low && Math.max(far[i], frr[i]) <= high;
  const place = (rate: number): number => probit(Math.min(Math.max(rate, low), high));
  const step = (probit(high) - probit(low)) / STEPS_ACROSS;
  const points: Point[] = [];
  for (let i = 0; i < far.length; i++) {
    if (!inside(i - 1) && !inside(i) && !inside(i + 1)) continue;
    const [x, y, last] = [place(far[i]), place(frr[i]), points.at(-1)];
    if (!last || Math.abs(x - last[0]) + Math.abs(y - last[1]) >= step) points.push([x, y]);
  }
  return points;
}

function checkCurve({ label, far, frr }: DetCurve): void {
  if (typeof label !== 'string') throw invalidArgument('text', "a curve's label", label);
  if (far.length !== frr.length) throw invalidArgument(`${far.length} rates`, `frr of ${label}`, frr);
  for (const [name, rates] of Object.entries({ far, frr })) {
    const stray = Array.from(rates).find((rate) => !(rate >= 0 && rate <= 1));
    if (stray !== undefined) throw invalidArgument('fractions from 0 to 1', `${name} of ${label}`, stray);
  }
}

/** Detection error trade-off curves on probit axes, as a standalone SVG. */
export function detPlot(curves: readonly DetCurve[], title = 'Detection error trade-off'): string {
  curves.forEach(checkCurve);
  const knees = curves.map(knee);
  const [low, high] = [Math.min(...knees) < 0.01 ? 0.0001 : 0.001, Math.max(...knees) > 0.25 ? 0.95 : 0.6];
  const domain = [probit(low), probit(high)];
  const ticks = TICKS_PERCENT.filter((tick) => tick / 100 >= low && tick / 100 <= high);
  const scale: Plot.ScaleOptions = {
    domain,
    ticks: ticks.map((tick) => probit(tick / 100)),
    tickFormat: (_, i) => String(ticks[i]),
  };
  const lines = curves.map((curve) => visiblePoints(curve, low, high));
  return chart(
    title,
    {
      height: 408,
      marginTop: 8,
      marginRight: 12,
      marginBottom: 40,
      marginLeft: 48,
      x: { ...axis('False acceptance rate (%)'), ...scale },
      y: { ...axis('False rejection rate (%)'), ...scale },
      marks: [
        Plot.frame({ stroke: GREY }),
        Plot.line(domain, { x: Plot.identity, y: Plot.identity, stroke: GREY, strokeWidth: 0.5 }),
        lines.map((points, i) => Plot.line(points, { ...seriesStyle(i), strokeLinecap: 'butt' })),
      ],
    },
    curves.map(({ label }, i) => ({
      label: lines[i].length > 0 ? label : `${label} (off the axes)`,
      ...seriesStyle(i),
    })),
  ).source;
}
