import * as Plot from '@observablehq/plot';
import { DOMParser } from 'linkedom';
import { markup, Markup } from '../markup.js';
import { printable } from '../names.js';

/** Narrow enough to be read on a phone and in one column of a paper. */
export const CHART_WIDTH = 420;

export const INK = '#1c2430';
export const GREY = '#69727f';
export const PALE_GREY = '#aab1bb';
export const PALE_BLUE = '#c3dff0';
export const BLUE = '#0072b2';
export const VERMILION = '#d55e00';

// Okabe and Ito's colours, which stay apart under colour blindness. Dashes keep series apart in greyscale.
const COLOURS = [INK, VERMILION, BLUE, '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const DASHES = ['none', 'none', '7 3', '2 2.5', '9 3 2 3'];

export interface SeriesStyle {
  stroke: string;
  strokeWidth: number;
  strokeDasharray?: string;
}

export function seriesStyle(index: number): SeriesStyle {
  return { stroke: COLOURS[index % COLOURS.length], strokeWidth: 1.8, strokeDasharray: DASHES[index % DASHES.length] };
}

export function axis(label: string): Plot.ScaleOptions {
  return { label, grid: true, labelAnchor: 'center', labelArrow: 'none' };
}

export interface LegendEntry extends SeriesStyle {
  label: string;
}

export interface Figure {
  /** The file's name, without folder or extension. */
  name: string;
  caption: string;
  svg: Markup;
}

const TITLE_HEIGHT = 24;
const LEGEND_LINE = 18;
const CHARACTERS_IN_HALF_WIDTH = 29;

/** SVG text does not wrap, so a user's long name is cut. Tables give it whole. */
export function fitted(text: string, length: number): string {
  const characters = [...printable(text)];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

function drawLegend(entries: LegendEntry[], top: number): { legend: Markup[]; bottom: number } {
  const columns = entries.every(({ label }) => label.length <= CHARACTERS_IN_HALF_WIDTH) ? 2 : 1;
  const lines = Math.ceil(entries.length / columns);
  const legend = entries.map(({ label, stroke, strokeWidth, strokeDasharray = 'none' }, i) => {
    const [x, y] = [(Math.floor(i / lines) * CHART_WIDTH) / 2, top + ((i % lines) + 0.5) * LEGEND_LINE];
    return markup`<path d="M${x + 2},${y}h24" stroke="${stroke}" stroke-width="${strokeWidth}"
      stroke-dasharray="${strokeDasharray}"/><text x="${x + 32}" y="${y + 4}">${fitted(label, 60)}</text>`;
  });
  return { legend, bottom: top + lines * LEGEND_LINE };
}

/** A standalone SVG: a title, the plot, and a legend below it. */
export function chart(title: string, options: Plot.PlotOptions & { height: number }, key: LegendEntry[] = []): Markup {
  const document: unknown = new DOMParser().parseFromString('<svg/>', 'image/svg+xml');
  const plot = Plot.plot({ ...options, width: CHART_WIDTH, document: document as never }) as unknown as {
    children: { localName: string; outerHTML: string }[];
  };
  const marks = plot.children.filter((child) => child.localName !== 'style').map((mark) => new Markup(mark.outerHTML));
  const { legend, bottom } = drawLegend(key, TITLE_HEIGHT + options.height + 4);
  return markup`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img"
    width="${CHART_WIDTH}" height="${bottom}" viewBox="0 0 ${CHART_WIDTH} ${bottom}" color="${INK}" fill="${INK}"
    font-family="Helvetica, Arial, sans-serif" font-size="12"><title>${title}</title>
    <rect width="100%" height="100%" fill="#fff"/><text y="14" font-size="13" font-weight="bold">${fitted(title, 58)}</text>
    <g transform="translate(0,${TITLE_HEIGHT})" text-anchor="middle">${marks}</g>${legend}</svg>`;
}
