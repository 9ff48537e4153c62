import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadSpeech } from '../lib/audio/index.js';
import { synthesiseUtterance } from '../lib/corpus/index.js';
import { detectorScore, readDetector } from '../lib/defence/index.js';
import { writeReport } from '../lib/report/index.js';
import { compare, extractFeatures, makeTemplate, readSpeakerModel, type Features } from '../lib/speaker/index.js';
import { readResults } from '../lib/study/index.js';
import { scratchFolders } from './support/scratch.js';

const scratch = scratchFolders();

// Every later release must read these, so they are never written again. Voiceprints and stores: verifier/fixtures.test.ts.
describe('format version 1', () => {
  it('of results opens whole, and gives a report', async () => {
    const path = 'test/fixtures/results-1.json';
    const results = await readResults(path);
    expect(results.rows).toMatchObject(JSON.parse(readFileSync(path, 'utf8')).rows);
    const folder = scratch();
    await writeReport(results, folder);
    expect(existsSync(join(folder, 'report.html'))).toBe(true);
  });

  it('of a speaker model still tells two synthetic voices apart', async () => {
    const model = await readSpeakerModel('test/fixtures/model-1.safetensors');
    const say = (speaker: string, session: string) =>
      extractFeatures(synthesiseUtterance({ speaker, gender: 'm', phrase: 'open', session })) as Features;
    const template = makeTemplate(
      model,
      ['1', '2', '3'].map((session) => say('a', session)),
    );
    const [own, other] = ['a', 'b'].map((speaker) => compare(model, say(speaker, '4'), [template])[0].score);
    expect(own).toBeGreaterThan(other);
  });

  it('of a detector gives the score that it gave when it was stored', async () => {
    const detector = await readDetector('test/fixtures/detector-1.safetensors');
    expect(detectorScore(detector, await loadSpeech({ path: 'test/fixtures/accepted.wav' }))).toBeCloseTo(5.67, 1);
  });
});
