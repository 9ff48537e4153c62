import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { unreadable, writeWhole } from '../../runtime/files.js';
import { packagePath } from '../../runtime/package.js';
import {
  decodeTensors,
  encodeTensors,
  invalidTensorFile,
  MAX_TENSOR_FILE_BYTES,
  type TensorFormat,
  type Tensors,
} from '../../runtime/tensor-file.js';
import { zeroMatrix } from '../../runtime/arrays.js';
import { FRAME_DIMENSIONS, SPECTRUM_DIMENSIONS, type Projection } from './embedding.js';
import { BANDWIDTHS, type Bandwidth } from './front-end.js';
import { MEASURE_COUNT } from './measures.js';
import { THRESHOLD_STEPS, type BandModel, type SpeakerModel } from './model.js';
import { emptyStatistics, inputsOf, STREAMS } from './training/statistics.js';

// The version covers the front end and the measures too: a model means nothing under others.
const FORMAT: TensorFormat = { name: 'voxproof speaker model', version: 1, errorCode: 'INVALID_MODEL' };
const DETECTOR_PREFIX = 'detector.';

export const bundledModelPath = packagePath('models/default.safetensors');

/** Views of a model's arrays, by their names in the file. */
function tensorsOf(model: Record<Bandwidth, BandModel>): Tensors {
  const tensors: Tensors = {};
  for (const bandwidth of BANDWIDTHS) {
    const { space, calibration, statistics } = model[bandwidth];
    const add = (name: string, data: Float32Array, rows?: number): void => {
      tensors[`${bandwidth}.${name}`] = { data, shape: rows ? [rows, data.length / rows] : [data.length] };
    };
    for (const stream of STREAMS) {
      const { weights, bias } = space[stream];
      add(`${stream}.weights`, weights.data, weights.rows);
      add(`${stream}.bias`, bias);
      add(`${stream}.sums`, statistics[stream].sums, weights.rows + 1);
      add(`${stream}.differences`, statistics[stream].differences, weights.rows + 1);
    }
    for (const name of ['voice', 'phrase', 'thresholds'] as const) add(name, calibration[name]);
  }
  return tensors;
}

function emptyBandModel(bandwidth: Bandwidth): BandModel {
  const inputs = inputsOf(bandwidth);
  const projection = (rows: number, cols: number): Projection => ({
    weights: zeroMatrix(rows, cols),
    bias: new Float32Array(cols),
  });
  return {
    space: {
      frames: projection(inputs.frames, FRAME_DIMENSIONS),
      spectrum: projection(inputs.spectrum, SPECTRUM_DIMENSIONS),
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

export function encodeSpeakerModel(model: SpeakerModel): Buffer {
  const tensors = tensorsOf(model);
  for (const [name, tensor] of Object.entries(model.detector ?? {})) tensors[DETECTOR_PREFIX + name] = tensor;
  return encodeTensors(FORMAT, { tensors, metadata: { id: model.id } });
}

export function decodeSpeakerModel(bytes: Uint8Array, source = 'the given bytes'): SpeakerModel {
  const { tensors, metadata } = decodeTensors(FORMAT, bytes, source);
  const parts = { wide: emptyBandModel('wide'), narrow: emptyBandModel('narrow') };
  for (const [name, { data }] of Object.entries(tensorsOf(parts))) {
    const stored = tensors[name]?.data;
    if (!(stored instanceof Float32Array) || stored.length !== data.length || !stored.every(Number.isFinite)) {
      throw invalidTensorFile(FORMAT, source, `tensor ${name} is not ${data.length} finite 32-bit floats`);
    }
    data.set(stored);
  }
  const model = withId(parts);
  if (model.id !== metadata.id)
    throw invalidTensorFile(FORMAT, source, 'it is damaged: its content does not match its id');

  const detector = Object.entries(tensors)
    .filter(([name]) => name.startsWith(DETECTOR_PREFIX))
    .map(([name, tensor]) => [name.slice(DETECTOR_PREFIX.length), tensor] as const);
  return detector.length > 0 ? { ...model, detector: Object.fromEntries(detector) } : model;
}

/** From a file's path or its bytes. By default, the bundled model. */
export async function readSpeakerModel(source: string | Uint8Array = bundledModelPath): Promise<SpeakerModel> {
  if (typeof source !== 'string') return decodeSpeakerModel(source);
  // One byte past the limit is enough to refuse a file.
  const bytes = await buffer(createReadStream(source, { end: MAX_TENSOR_FILE_BYTES })).catch((cause: unknown) => {
    throw unreadable(source, cause);
  });
  return decodeSpeakerModel(bytes, source);
}

export const writeSpeakerModel = (path: string, model: SpeakerModel): Promise<void> =>
  writeWhole(path, encodeSpeakerModel(model));
