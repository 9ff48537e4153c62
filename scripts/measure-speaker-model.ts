// The verifier's decisions at a model's default threshold, with the defences off.
// Usage: tsx scripts/measure-speaker-model.ts MANIFEST... [--model FILE] [--phrases a,b,...]
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { loadSpeech } from '../lib/audio/index.js';
import { readManifest, type ManifestRow } from '../lib/corpus/index.js';
import { resample } from '../lib/dsp/index.js';
import { acceptRate, equalErrorRate } from '../lib/metrics/index.js';
import { TELEPHONE_RATE } from '../lib/runtime/arrays.js';
import { groupBy } from '../lib/runtime/collections.js';
import * as speaker from '../lib/speaker/default/index.js';

/** The sample rates of enrolment and of attempts. */
const CONDITIONS = [
  [16000, 16000],
  [16000, TELEPHONE_RATE],
  [TELEPHONE_RATE, TELEPHONE_RATE],
];

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { model: { type: 'string' }, phrases: { type: 'string' } },
});
const model = await speaker.readSpeakerModel(values.model);
const threshold = speaker.thresholdFor(model);

/** None if the recording is refused. */
async function featuresOf({ path }: ManifestRow, sampleRate: number): Promise<speaker.Features[]> {
  const features = speaker.extractFeatures(resample(await loadSpeech({ path }), sampleRate));
  return speaker.isUnusable(features) ? [] : [features];
}

async function measure(rows: ManifestRow[], enrolmentRate: number, attemptRate: number): Promise<object> {
  const tests = rows.filter(
    ({ role, phrase }) => role === 'test' && (values.phrases?.split(',').includes(phrase) ?? true),
  );
  const phrases = new Set(tests.map(({ phrase }) => phrase));
  const enrolments = rows.filter(({ role, phrase }) => role === 'enrol' && phrases.has(phrase));
  const ids = [];
  let oddTakes = 0;
  for (const takes of groupBy(enrolments, (row) => `${row.speaker} ${row.phrase}`).values()) {
    const features = (await Promise.all(takes.map((take) => featuresOf(take, enrolmentRate)))).flat();
    if (speaker.oddTake(model, features) !== undefined) oddTakes++;
    ids.push({ ...takes[0], template: speaker.makeTemplate(model, features) });
  }

  const [genuine, impostor, wrongPhrase]: number[][] = [[], [], []];
  let refused = 0;
  for (const test of tests) {
    const claims = ids.filter(
      (id) => id.speaker === test.speaker || (id.phrase === test.phrase && id.gender === test.gender),
    );
    const templates = claims.map(({ template }) => template);
    const compared = (await featuresOf(test, attemptRate)).flatMap((features) =>
      speaker.compare(model, features, templates),
    );
    if (compared.length === 0) refused++;
    claims.forEach((id, index) => {
      const scores = id.speaker !== test.speaker ? impostor : id.phrase === test.phrase ? genuine : wrongPhrase;
      scores.push(compared[index]?.score ?? -Infinity);
    });
  }
  const percent = (rate: number): number => Number((100 * rate).toFixed(2));
  return {
    EER: percent(equalErrorRate(genuine, impostor).eer),
    FAR: percent(acceptRate(impostor, threshold)),
    FRR: percent(1 - acceptRate(genuine, threshold)),
    'wrong phrase': percent(acceptRate(wrongPhrase, threshold)),
    refused: percent(refused / tests.length),
    'odd take': percent(oddTakes / ids.length),
  };
}

const table: Record<string, object> = {};
for (const manifest of positionals) {
  const { rows } = await readManifest(manifest);
  for (const [enrolmentRate, attemptRate] of CONDITIONS) {
    table[`${basename(manifest)}, ${enrolmentRate} then ${attemptRate} Hz`] = await measure(
      rows,
      enrolmentRate,
      attemptRate,
    );
  }
}
console.log(`Model ${model.id}, threshold ${threshold.toFixed(2)}; rates in %`);
console.table(table);
