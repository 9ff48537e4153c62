import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as file from '../../lib/runtime/tensor-file.js';
import { fuzzRuns, mutant } from '../audio/fuzzing.js';
import { scratchFolders } from '../support/scratch.js';

const folder = scratchFolders();
const format: file.TensorFormat = { name: 'sample', version: 2, errorCode: 'INVALID_MODEL' };
const decode = (bytes: Uint8Array) => file.decodeTensors(format, bytes, 'model.bin');
const tensors = {
  bytes: { data: Int8Array.of(-1, 2, 3), shape: [3] },
  floats: { data: Float32Array.of(1, 2, 3, 4), shape: [2, 2] },
};
const sample = file.encodeTensors(format, { tensors, metadata: { note: 'é' } });

/** A file laid out from the safetensors specification, not by the writer. */
function laidOut(entries: object, body: number[], metadata: object = { format: 'sample', version: '2' }) {
  const json = Buffer.from(JSON.stringify({ __metadata__: metadata, ...entries }));
  return Buffer.concat([new Uint8Array(BigUint64Array.of(BigInt(json.length)).buffer), json, Buffer.from(body)]);
}

const entry = (start: number, end: number, shape = [end - start]) => ({
  dtype: 'U8',
  shape,
  data_offsets: [start, end],
});

describe('tensor files', () => {
  it('follow the safetensors layout, with the data aligned', () => {
    const length = Number(sample.readBigUInt64LE());
    expect(length % 8).toBe(0);
    expect(JSON.parse(sample.toString('utf8', 8, 8 + length))).toEqual({
      __metadata__: { note: 'é', format: 'sample', version: '2' },
      floats: { dtype: 'F32', shape: [2, 2], data_offsets: [0, 16] },
      bytes: { dtype: 'I8', shape: [3], data_offsets: [16, 19] },
    });
    expect(sample.readFloatLE(8 + length + 4)).toBe(2);
    const unaligned = laidOut({ one: { dtype: 'F32', shape: [], data_offsets: [0, 4] } }, [0, 0, 128, 63]);
    expect(decode(unaligned).tensors.one.data).toEqual(Float32Array.of(1));
  });

  it('give back what was written', () => {
    const arrays = fc.oneof(fc.float64Array(), fc.float32Array(), fc.int32Array(), fc.int8Array(), fc.uint8Array());
    const named = fc.dictionary(
      fc.string(),
      arrays.map((data) => ({ data, shape: [data.length] })),
    );
    fc.assert(
      fc.property(named, (tensors) => {
        expect(decode(file.encodeTensors(format, { tensors, metadata: {} }))).toEqual({ tensors, metadata: {} });
      }),
    );
  });

  it.each([
    ['text', Buffer.from('path,speaker,phrase'), /whole safetensors header/],
    ['another format', laidOut({}, [], { format: 'pt' }), /another format/],
    ['another version', laidOut({}, [], { format: 'sample', version: '3' }), /version 3, .* version 2/],
    ['a cut-off file', sample.subarray(0, -1), /cut short/],
    ['trailing bytes', laidOut({ a: entry(0, 1) }, [1, 2]), /bytes after/],
    ['overlapping tensors', laidOut({ a: entry(0, 2), b: entry(1, 2) }, [1, 2]), /offsets of tensor b/],
    ['a huge shape', laidOut({ a: entry(0, 1, [2 ** 40, 2 ** 40]) }, [1]), /offsets of tensor a/],
    ['an unknown type', laidOut({ a: { ...entry(0, 1), dtype: 'constructor' } }, [1]), /known type/],
  ])('refuse %s', (_, bytes, cause) => {
    expect(() => decode(bytes)).toThrow(/^Cannot use model.bin as a sample/);
    expect(() => decode(bytes)).toThrow(cause);
  });

  it('are not read past the size limit', async () => {
    const path = join(folder(), 'huge');
    writeFileSync(path, sample);
    truncateSync(path, 2 ** 33);
    const bytes = await file.readTensorBytes(path);
    expect(() => decode(bytes)).toThrow(/over 64 MiB/);
  });

  it('fill only tensors of the same type and length, with finite values', () => {
    const into = { floats: { data: new Float32Array(4), shape: [4] } };
    file.fillTensors(format, 'x', tensors, into);
    expect(into.floats.data).toEqual(tensors.floats.data);
    for (const data of [new Float64Array(4), new Float32Array(3), Float32Array.of(1, 2, 3, NaN)]) {
      expect(() => file.fillTensors(format, 'x', { floats: { data, shape: [] } }, into)).toThrow(/tensor floats/);
    }
  });

  it('are read consistently or refused, however they are damaged', () => {
    const tokens = ['"', '{', '}', '[', ']', ',', '-1', '1e99', '0', 'null', '"F64"', '__proto__'].map((text) =>
      Buffer.from(text),
    );
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        let read;
        try {
          read = decode(mutant([sample], tokens, seed));
        } catch (error) {
          return (error as { code: string }).code === 'INVALID_MODEL';
        }
        return Object.values(read.tensors).every(({ data, shape }) => data.length === shape.reduce((a, b) => a * b, 1));
      }),
      { numRuns: fuzzRuns },
    );
  });
});
