import { packagePath } from '../../runtime/package.js';
import { readText } from '../../runtime/files.js';
import type { StudyResults } from '../../study/results/schema.js';
import type { Example } from '../examples.js';
import { markup, Markup } from '../markup.js';
import { counted } from '../names.js';
import { StudyView } from '../study-view.js';
import { Exhibits } from './exhibits.js';
import { SECTIONS } from './sections.js';

// The browser itself then guarantees that the page runs nothing and fetches nothing.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; media-src data:";

function scope(view: StudyView): string {
  const { corpus, settings } = view.results;
  const targets = corpus.groups.find(({ gender }) => gender === view.overall)?.targetSpeakers;
  const baseline = view.baseline(view.systems[0]);
  return [
    `Recipe ${settings.recipe}`,
    targets !== undefined && counted(targets, corpus.synthetic ? 'synthetic speaker' : 'target speaker'),
    baseline && counted(baseline.genuine, 'genuine trial'),
    baseline && counted(baseline.impostor, 'impostor trial'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The page, and the files of its tables and figures by path. */
export async function renderPage(
  results: StudyResults,
  examples: Example[],
): Promise<{ html: string; files: Map<string, string> }> {
  const [view, exhibits] = [new StudyView(results), new Exhibits()];
  const sections = SECTIONS.flatMap(([title, render]) => {
    const body = render({ view, examples, exhibits });
    return body ? [{ title, body, id: title.toLowerCase().replaceAll(' ', '-') }] : [];
  });
  const style = new Markup(await readText(packagePath('assets/report/report.css')));
  const page = markup`<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Spoofing study: ${results.settings.recipe}</title>
<style>${style}</style>
</head>
<body>
<header>
<h1>Speaker verification under attack</h1>
<p>${scope(view)}</p>
<nav aria-label="Contents">${sections.map(({ id, title }) => markup`<a href="#${id}">${title}</a>\n`)}</nav>
</header>
<main>${sections.map(({ id, title, body }) => markup`<section id="${id}"><h2>${title}</h2>${body}</section>\n`)}</main>
</body>
</html>
`;
  return { html: page.source, files: exhibits.files };
}
