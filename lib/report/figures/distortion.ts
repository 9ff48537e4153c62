import * as Plot from '@observablehq/plot';
import { sweeps, type MeasuredRow } from '../distortion.js';
import { attackName, formatFixed, systemAndGroupName } from '../names.js';
import { axis, chart, GREY, INK, seriesStyle, type Figure } from './chart.js';
import { figureName, type Subject } from './subject.js';

/** FAR against MCD, a line for each conversion method: the content of wu2016's Figure 7. */
export function distortionFigure(subject: Subject): Figure {
  const { view, system, gender } = subject;
  const lines = sweeps(view, system, gender).map((sweep, i) => ({ ...sweep, style: seriesStyle(i + 1) }));
  const place = { x: 'mcd', y: (row: MeasuredRow) => 100 * row.far };
  const unconverted = lines.flatMap(({ rows }) => rows.filter((row) => row.trainSize === null)).slice(0, 1);
  const highest = Math.max(0.01, ...lines.flatMap(({ rows }) => rows.map((row) => row.far)));
  const svg = chart(
    `MCD against FAR: ${systemAndGroupName(system, gender)}`,
    {
      height: 290,
      marginTop: 8,
      marginRight: 12,
      marginBottom: 40,
      marginLeft: 48,
      x: { ...axis('Mel-cepstral distortion (dB)'), inset: 24, ticks: 6 },
      y: { ...axis('False acceptance rate (%)'), domain: [0, 100 * highest], insetTop: 24, insetBottom: 6, ticks: 6 },
      marks: [
        Plot.frame({ stroke: GREY }),
        lines.map(({ rows, style }) => [
          Plot.line(rows, { ...place, ...style, strokeLinecap: 'butt' }),
          Plot.dot(rows, { ...place, fill: style.stroke }),
        ]),
        Plot.dot(unconverted, { ...place, fill: INK, r: 4 }),
        Plot.text(
          lines.flatMap(({ rows }) => rows),
          { ...place, text: (row: MeasuredRow) => String(row.trainSize ?? 'none'), dx: 5, dy: -10, fontSize: 11 },
        ),
      ],
    },
    lines.map(({ attack, correlation, style }) => ({
      label:
        correlation === undefined ? attackName(attack) : `${attackName(attack)}, r = ${formatFixed(correlation, 2)}`,
      ...style,
    })),
  );
  const caption = 'Each point is marked with its number of training utterances; “none” is no conversion.';
  return { name: figureName('mcd-far', subject), caption, svg };
}
