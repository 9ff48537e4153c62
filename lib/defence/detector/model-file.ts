import { writeWhole } from '../../runtime/files.js';
import { packagePath } from '../../runtime/package.js';
import {
  decodeTensors,
  encodeTensors,
  fillTensors,
  readTensorBytes,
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
  const { tensors } = decodeTensors(FORMAT, await readTensorBytes(path), path);
  const [layers, threshold] = [emptyLayers(), new Float32Array(1)];
  fillTensors(FORMAT, path, tensors, tensorsOf(layers, threshold));
  return { layers, threshold: threshold[0] };
}
