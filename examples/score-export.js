// Stands in for a verifier that runs elsewhere: it reads only the folder that `voxproof study --export` wrote.
//   node examples/score-export.js DIR/export > scores.txt
//   voxproof report DIR --scores scores.txt --name dtw
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadSpeech } from 'voxproof/audio';
import verifier from './own-verifier.js';

const folder = process.argv[2];
const readList = (name) =>
  readFileSync(join(folder, name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(' '));

const features = new Map();
for (const [id, file] of readList('wav.scp')) {
  features.set(id, verifier.extract(await loadSpeech({ path: join(folder, file) })));
}

const models = new Map();
for (const [model, ...takes] of readList('enrol')) {
  models.set(model, verifier.enrol(takes.map((id) => features.get(id)).filter(Boolean)));
}

for (const [model, test] of readList('trials')) {
  const isUsable = features.get(test) && models.get(model).length > 0;
  console.log(model, test, isUsable ? verifier.score([features.get(test)], [models.get(model)])[0][0] : 'nan');
}
