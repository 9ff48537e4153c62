import { createHash } from 'node:crypto';
import { zeroMatrix } from '../../runtime/arrays.js';
import { writeWhole } from '../../runtime/files.js';
import { packagePath } from '../../runtime/package.js';
import {
  decodeTensors,
  encodeTensors,
  fillTensors,
  invalidTensorFile,
  readTensorBytes,
} from '../../runtime/tensor-file.js';
import type { TensorFormat, Tensors } from '../../runtime/tensor-file.js';
import { byPart, DIMENSIONS, inputCount, PARTS } from './embedding.js';
import { BANDWIDTHS, byBandwidth, VIEWS, type Bandwidth } from './front-end.js';
import { MEASURE_COUNT } from './measures.js';
import { CEPSTRAL_DIMENSIONS, GAUSSIANS } from './mixture.js';
import { THRESHOLD_STEPS, type BandModel, type SpeakerModel } from './model.js';
import { emptyStatistics } from './training/statistics.js';

// The version covers the front end and the measures too: a model means nothing under others.
const FORMAT: TensorFormat = { name: 'voxproof speaker model', version: 1, errorCode: 'INVALID_MODEL' };

export const bundledModelPath = packagePath('models/default.safetensors');

/** Views of a model's arrays, by their names in the file. */
function tensorsOf(model: Record<Bandwidth, BandModel>): Tensors {
  const tensors: Tensors = {};
  for (const bandwidth of BANDWIDTHS) {
    const { space, calibration, statistics } = model[bandwidth];
    const add = (name: string, data: Float32Array, rows?: number): void => {
      tensors[`${bandwidth}.${name}`] = { data, shape: rows ? [rows, data.length / rows] : [data.length] };
    };
    for (const view of VIEWS) {
      for (const part of PARTS) {
        const { weights, bias } = space[view][part];
        add(`${view}.${part}.weights`, weights.data, weights.rows);
        add(`${view}.${part}.bias`, bias);
        add(`${view}.${part}.sums`, statistics[view][part].sums, weights.rows + 1);
        add(`${view}.${part}.differences`, statistics[view][part].differences, weights.rows + 1);
      }
    }
    add('background.weights', space.background.weights);
    add('background.means', space.background.means.data, GAUSSIANS);
    add('background.variances', space.background.variances.data, GAUSSIANS);
    for (const name of ['voice', 'phrase', 'thresholds'] as const) add(name, calibration[name]);
  }
  return tensors;
}

function emptyBandModel(bandwidth: Bandwidth): BandModel {
  return {
    space: {
      ...byPart((view, part) => ({
        weights: zeroMatrix(inputCount(view, part, bandwidth), DIMENSIONS[view][part]),
        bias: new Float32Array(DIMENSIONS[view][part]),
      })),
      background: {
        weights: new Float32Array(GAUSSIANS),
        means: zeroMatrix(GAUSSIANS, CEPSTRAL_DIMENSIONS),
        variances: zeroMatrix(GAUSSIANS, CEPSTRAL_DIMENSIONS),
      },
    },
    calibration: {
      voice: new Float32Array(MEASURE_COUNT),
      phrase: new Float32Array(MEASURE_COUNT),
      thresholds: new Float32Array(THRESHOLD_STEPS.length),
    },
    statistics: emptyStatistics(bandwidth),
  };
}

export function withId(parts: Record<Bandwidth, BandModel>): SpeakerModel {
  const content = encodeTensors(FORMAT, { tensors: tensorsOf(parts), metadata: {} });
  return { ...parts, id: createHash('sha256').update(content).digest('hex').slice(0, 16) };
}

/** From a file's path or its bytes. By default, the bundled model. */
export async function readSpeakerModel(source: string | Uint8Array = bundledModelPath): Promise<SpeakerModel> {
  const [name, bytes] =
    typeof source === 'string' ? [source, await readTensorBytes(source)] : ['the given bytes', source];
  const { tensors, metadata } = decodeTensors(FORMAT, bytes, name);
  const parts = byBandwidth(emptyBandModel);
  fillTensors(FORMAT, name, tensors, tensorsOf(parts));
  const model = withId(parts);
  if (model.id === metadata.id) return model;
  throw invalidTensorFile(FORMAT, name, 'it is damaged: its content does not match its id');
}

export function writeSpeakerModel(path: string, model: SpeakerModel): Promise<void> {
  return writeWhole(path, encodeTensors(FORMAT, { tensors: tensorsOf(model), metadata: { id: model.id } }));
}
