import type { GenderGroup } from '../../study/results/schema.js';
import { caveats } from '../caveats.js';
import { sweeps } from '../distortion.js';
import type { Example } from '../examples.js';
import { acceptanceFigure } from '../figures/acceptance.js';
import type { Figure } from '../figures/chart.js';
import { detFigure } from '../figures/det.js';
import { distortionFigure } from '../figures/distortion.js';
import { scoresFigure } from '../figures/scores.js';
import { exampleName, spectrogramFigure } from '../figures/spectrogram.js';
import type { Subject } from '../figures/subject.js';
import { markup, type Content, type Markup } from '../markup.js';
import { systemName } from '../names.js';
import type { StudyView } from '../study-view.js';
import { modelsTable, trialsTable } from '../tables/counts.js';
import { defencesTable, genuineCostTable } from '../tables/defences.js';
import { correlationTable, distortionTable } from '../tables/distortion.js';
import { failedRecordingsTable, failedTrialsTable } from '../tables/failures.js';
import { ratesTable, thresholdsTable } from '../tables/rates.js';
import { exposedSpeakersTable } from '../tables/speakers.js';
import type { Exhibits } from './exhibits.js';
import { finding } from './finding.js';
import { settingDefinitions } from './settings.js';
import { attackDefinitions, MEASURE_DEFINITIONS, type Definition } from './terms.js';

export interface Material {
  view: StudyView;
  examples: Example[];
  exhibits: Exhibits;
}

/** Gives nothing where the study has nothing to show under its title. */
type Section = (material: Material) => Markup | undefined;

/** Shows all speakers together, and folds each gender away beneath. */
function withGenders(view: StudyView, show: (gender: GenderGroup) => Content): Markup {
  const others = view.groups.filter((gender) => gender !== view.overall);
  return markup`${show(view.overall)}
    ${others.length > 0 && markup`<details><summary>The same by gender</summary>${others.map(show)}</details>`}`;
}

function figureGrid({ view, exhibits }: Material, kinds: ((subject: Subject) => Figure)[]): Markup {
  return withGenders(view, (gender) => {
    const figures = view.systems.flatMap((system) =>
      kinds.map((draw) => exhibits.figure(draw({ view, system, gender }))),
    );
    return markup`<div class="figures">${figures}</div>`;
  });
}

function definitions(entries: Definition[]): Markup {
  return markup`<dl>${entries.map(([term, meaning]) => markup`<dt>${term}</dt><dd>${meaning}</dd>`)}</dl>`;
}

const findings: Section = ({ view, exhibits }) => {
  const cards = view.systems
    .flatMap((system) => view.baseline(system) ?? [])
    .map((baseline) => {
      const { headline, sentences, defended } = finding(view, baseline);
      return markup`<article class="finding">
      <div><h3>${systemName(baseline.system)}</h3><p class="headline">${headline}</p><p>${sentences.join(' ')}</p>
      ${defended && markup`<p class="defended"><b>With defences.</b> ${defended}</p>`}</div>
      ${view.conditions.length > 1 && exhibits.figure(acceptanceFigure({ view, system: baseline.system, gender: view.overall }))}
    </article>`;
    });
  const notes = caveats(view.results);
  return markup`${notes.length > 0 && markup`<p class="caveats">${notes.join(' ')}</p>`}${cards}`;
};

const trials: Section = ({ view, exhibits }) =>
  markup`${definitions(attackDefinitions(view))}${[trialsTable(view), modelsTable(view)].map((it) => exhibits.table(it))}`;

const errorRates: Section = ({ view, exhibits }) => {
  const tables = [thresholdsTable(view), ratesTable(view, 'far'), ratesTable(view, 'eer'), ratesTable(view, 'minDcf')];
  return markup`<p>A deployed verifier does not know when it is under attack, so the threshold is set once and each
    attack’s trials then take the impostors’ place. These figures are without defences.</p>
    ${definitions(MEASURE_DEFINITIONS)}${tables.map((table) => exhibits.table(table))}`;
};

const defences: Section = ({ view, exhibits }) => {
  if (!view.results.rows.some((row) => row.defended)) return undefined;
  return markup`<p>The same trials at the same thresholds, now accepted only if the defences pass them too. a-DCF and t-DCF
    (2021) are ASVspoof’s costs, which weigh false rejections, impostors and attacks together. Each is given at its own
    best threshold, and lower is better.</p>
    ${withGenders(view, (gender) => exhibits.table(defencesTable(view, gender)))}${exhibits.table(genuineCostTable(view))}`;
};

const scores: Section = (material) =>
  markup`<p>How the two kinds of error trade off at every threshold, and where each attack moves the impostors’ scores.
    The nearer a DET curve lies to the top right, the stronger the attack. These figures are without defences.</p>
    ${figureGrid(material, [detFigure, scoresFigure])}`;

const conversion: Section = (material) => {
  const { view, exhibits } = material;
  if (sweeps(view, view.systems[0]).length === 0) return undefined;
  return markup`<p>Mel-cepstral distortion (MCD) is the distance between an impostor’s spectrum and the target’s, when
    both say the same phrase. A negative correlation means that closer conversions are accepted more often.</p>
    ${figureGrid(material, [distortionFigure])}${exhibits.table(distortionTable(view))}${exhibits.table(correlationTable(view))}`;
};

const listen: Section = ({ examples, exhibits }) => {
  if (examples.length === 0) return undefined;
  const figures = examples.map((example) => {
    const source = `data:audio/wav;base64,${example.wav.toString('base64')}`;
    const figure = spectrogramFigure(example);
    return exhibits.figure(
      figure,
      markup`<audio controls preload="metadata" aria-label="${exampleName(example)}" src="${source}"></audio>`,
    );
  });
  return markup`<p>One phrase, as its speaker said it and under each attack. Darker is louder. The audio is part of this
    file: share it only as you would share the recordings.</p><div class="figures">${figures}</div>`;
};

const speakers: Section = ({ view, exhibits }) =>
  markup`<p>An average can hide a speaker who is far easier to imitate. Each rate rests on one speaker, so the
    highest of many is likely to overstate.</p>${exhibits.table(exposedSpeakersTable(view))}`;

const failures: Section = ({ view, exhibits }) => {
  const tables = [failedTrialsTable(view), failedRecordingsTable(view.results)];
  if (tables.every(({ sections }) => sections.length === 0)) return markup`<p>None: every trial was scored.</p>`;
  return markup`<p>A trial that a system could not score counts as a rejection, so refusing hard recordings never hides
    them.</p>${tables.map((table) => exhibits.table(table))}`;
};

/** By title, in the page's order. */
export const SECTIONS: [string, Section][] = [
  ['Findings', findings],
  ['Attacks and trials', trials],
  ['Error rates', errorRates],
  ['Defences', defences],
  ['Scores', scores],
  ['Conversion quality', conversion],
  ['Listen', listen],
  ['Most exposed speakers', speakers],
  ['Failures to acquire', failures],
  ['Settings', ({ view }) => definitions(settingDefinitions(view.results))],
];
