import { decodeTensors, encodeTensors, type Tensor, type TensorFormat } from '../../runtime/tensor-file.js';

/** A template or a fingerprint. */
export type Arrays = Record<string, Tensor['data']>;

/** Array `name` of item `index` is the tensor `index.name`. */
export function encodeArrayList(
  format: TensorFormat,
  items: readonly Arrays[],
  metadata: Record<string, string> = {},
): Buffer {
  const tensors = items.flatMap((item, index) =>
    Object.entries(item).map(([name, data]): [string, Tensor] => [`${index}.${name}`, { data, shape: [data.length] }]),
  );
  return encodeTensors(format, { tensors: Object.fromEntries(tensors), metadata });
}

export function decodeArrayList(
  format: TensorFormat,
  bytes: Uint8Array,
  source: string,
): { items: Arrays[]; metadata: Record<string, string> } {
  const { tensors, metadata } = decodeTensors(format, bytes, source);
  const items = new Map<number, Arrays>();
  for (const [key, { data }] of Object.entries(tensors)) {
    const index = parseInt(key);
    items.set(index, { ...items.get(index), [key.slice(key.indexOf('.') + 1)]: data });
  }
  return { items: [...items].sort(([a], [b]) => a - b).map(([, item]) => item), metadata };
}
