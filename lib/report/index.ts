export { detPlot, type DetCurve } from './det-plot.js';
export { formatResults } from './text-table.js';
export { writeReport } from './write-report.js';
