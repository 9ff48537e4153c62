import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeArtefact, encodeArtefact } from '../../lib/study/artefact-codec.js';

it('gives back any plain data', () => {
  const anything = fc.anything({ withTypedArray: true, withMap: true, withSet: true, withBigInt: true });
  fc.assert(
    fc.property(
      anything,
      (content) => void expect(decodeArtefact(encodeArtefact(content))).toEqual(structuredClone(content)),
    ),
  );
});

it('stores a shared array once, and reads arrays as views of the file', () => {
  const shared = new Float32Array(1000).fill(0.5).subarray(1);
  const bytes = encodeArtefact([Uint8Array.of(1), shared, shared]);
  const [, first, second] = decodeArtefact(bytes) as Float32Array[];
  expect(first).toEqual(shared);
  expect(second).toBe(first);
  expect(first.buffer).toBe(bytes.buffer);
});
