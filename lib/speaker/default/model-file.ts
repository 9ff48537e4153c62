import { createHash } from 'node:crypto';
import { zeroMatrix } from '../../runtime/arrays.js';
import { writeWhole } from '../../runtime/files.js';
import {
  decodeTensors,
  encodeTensors,
  fillTensors,
  invalidTensorFile,
  readTensorBytes,
} from '../../runtime/tensor-file.js';
import type { TensorFormat, Tensors } from '../../runtime/tensor-file.js';
import { bySource, DIMENSIONS, inputCount, SOURCES } from './embedding.js';
import { BANDWIDTHS, byBandwidth, type Bandwidth } from './front-end.js';
import { MEASURE_COUNT } from './measures.js';
import { byStream, GAUSSIANS, STREAMS } from './mixture.js';
import { bundledModelPath } from './model-path.js';
import { THRESHOLD_STEPS, VOICE_FRAMES, type BandModel, type SpeakerModel } from './model.js';

// The version covers the front end and the measures too: a model means nothing under others.
const FORMAT: TensorFormat = { name: 'voxproof speaker model', version: 1, errorCode: 'INVALID_MODEL' };

/** Views of a model's arrays, by their names in the file. */
function tensorsOf(model: Record<Bandwidth, BandModel>): Tensors {
  const tensors: Tensors = {};
  for (const bandwidth of BANDWIDTHS) {
    const { space, calibration } = model[bandwidth];
    const add = (name: string, data: Float32Array, rows?: number): void => {
      tensors[`${bandwidth}.${name}`] = { data, shape: rows ? [rows, data.length / rows] : [data.length] };
    };
    for (const source of SOURCES) {
      const { weights, bias } = space[source];
      add(`${source}.weights`, weights.data, weights.rows);
      add(`${source}.bias`, bias);
    }
    for (const stream of STREAMS) {
      const { weights, means, variances } = space.mixtures[stream];
      add(`mixture.${stream}.weights`, weights);
      add(`mixture.${stream}.means`, means.data, GAUSSIANS);
      add(`mixture.${stream}.variances`, variances.data, GAUSSIANS);
    }
    add('voices', space.voices.data, VOICE_FRAMES);
    for (const name of ['voice', 'phrase', 'thresholds'] as const) add(name, calibration[name]);
  }
  return tensors;
}

function emptyBandModel(bandwidth: Bandwidth): BandModel {
  return {
    space: {
      ...bySource((source) => ({
        weights: zeroMatrix(inputCount(source, bandwidth), DIMENSIONS[source][bandwidth]),
        bias: new Float32Array(DIMENSIONS[source][bandwidth]),
      })),
      mixtures: byStream((stream) => ({
        weights: new Float32Array(GAUSSIANS),
        means: zeroMatrix(GAUSSIANS, DIMENSIONS[stream][bandwidth]),
        variances: zeroMatrix(GAUSSIANS, DIMENSIONS[stream][bandwidth]),
      })),
      voices: zeroMatrix(VOICE_FRAMES, DIMENSIONS.fine[bandwidth]),
    },
    calibration: {
      voice: new Float32Array(MEASURE_COUNT),
      phrase: new Float32Array(MEASURE_COUNT),
      thresholds: new Float32Array(THRESHOLD_STEPS.length),
    },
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
