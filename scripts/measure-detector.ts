// Prints the figures of docs/detector.md, in per cent. It needs ffmpeg with libopus and libmp3lame.
// Usage: tsx scripts/measure-detector.ts DATA_FOLDER
import { readDetector } from '../lib/defence/detector/index.js';
import {
  besideBaseline,
  errorsByCondition,
  withAttackLeftOut,
  withCorpusLeftOut,
  type Measured,
} from './detector/figures.js';
import { lfcc } from './detector/lfcc-gmm.js';
import { measuringClips } from './detector/measuring-clips.js';
import { describeTrainingClips, exampleOf, type LabelledClip } from './detector/training.js';

const data = process.argv[2];
if (data === undefined) throw new Error('Name the data folder, which holds words/, english/ and sentences/');

const describe = (clip: LabelledClip): Measured => ({ ...exampleOf(clip), cepstra: lfcc(clip.audio) });

function show(title: string, table: object): void {
  console.log(title);
  console.table(table);
}

const model = await readDetector();
const tests: Measured[] = [];
for await (const clips of measuringClips(data)) tests.push(...clips.map(describe));
show('Genuine clips rejected and spoofs missed', errorsByCondition(model, tests));

const training = await describeTrainingClips(data, describe);
show('EER', besideBaseline(model, training, tests));
show('Errors with an attack left out of training', withAttackLeftOut(training, tests));
show('Errors on a corpus left out of training', withCorpusLeftOut(training));
