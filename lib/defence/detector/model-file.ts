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
import { emptyLayers, type Layer } from './network.js';

export interface DetectorModel {
  layers: Layer[];
  /** The least score that passes as genuine. */
  threshold: number;
}

// The version covers the features too: weights mean nothing under others.
const FORMAT: TensorFormat = { name: 'voxproof detector', version: 1, errorCode: 'INVALID_MODEL' };

export const bundledDetectorPath = packagePath('models/detector.safetensors');

/** Views of the arrays, by their names in the file. */
function tensorsOf(layers: readonly Layer[], threshold: Float32Array): Tensors {
  const tensors: Tensors = { threshold: { data: threshold, shape: [1] } };
  layers.forEach(({ weights, bias }, depth) => {
    tensors[`layers.${depth}.weights`] = { data: weights.data, shape: [weights.rows, weights.cols] };
    tensors[`layers.${depth}.bias`] = { data: bias, shape: [bias.length] };
  });
  return tensors;
}

export function writeDetector(path: string, { layers, threshold }: DetectorModel): Promise<void> {
  return writeWhole(
    path,
    encodeTensors(FORMAT, { tensors: tensorsOf(layers, Float32Array.of(threshold)), metadata: {} }),
  );
}

export async function readDetector(path = bundledDetectorPath): Promise<DetectorModel> {
  const bytes = await buffer(createReadStream(path, { end: MAX_TENSOR_FILE_BYTES })).catch((cause: unknown) => {
    throw unreadable(path, cause);
  });
  const { tensors } = decodeTensors(FORMAT, bytes, path);
  const [layers, threshold] = [emptyLayers(), new Float32Array(1)];
  for (const [name, { data }] of Object.entries(tensorsOf(layers, threshold))) {
    const stored = tensors[name]?.data;
    if (!(stored instanceof Float32Array) || stored.length !== data.length || !stored.every(Number.isFinite)) {
      throw invalidTensorFile(FORMAT, path, `tensor ${name} is not ${data.length} finite 32-bit floats`);
    }
    data.set(stored);
  }
  return { layers, threshold: threshold[0] };
}
