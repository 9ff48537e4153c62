import { detPlot } from '../det-plot.js';
import { Markup } from '../markup.js';
import { conditionName, systemAndGroupName } from '../names.js';
import type { Figure } from './chart.js';
import { drawnRows, figureName, type Subject } from './subject.js';

export function detFigure(subject: Subject): Figure {
  const curves = drawnRows(subject).map((row) => ({ label: conditionName(row), ...row.det }));
  return {
    name: figureName('det', subject),
    caption: 'DET curves, on probit axes. A curve crosses the diagonal at its EER.',
    svg: new Markup(detPlot(curves, `DET curves: ${systemAndGroupName(subject.system, subject.gender)}`)),
  };
}
