import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeArrayList, encodeArrayList } from '../../lib/verifier/record/array-lists.js';
import { History } from '../../lib/verifier/record/history.js';
import { range } from './voices.js';

describe('lists of arrays', () => {
  it('come back as they were, at any alignment, also when appended to', () => {
    const array = fc.oneof(fc.int8Array(), fc.uint16Array(), fc.uint32Array(), fc.float32Array(), fc.float64Array());
    const items = fc.array(fc.dictionary(fc.stringMatching(/^[a-z]{1,9}$/), array), { maxLength: 4 });
    fc.assert(
      fc.property(items, items, fc.nat(8), (first, second, shift) => {
        const bytes = encodeArrayList(second, encodeArrayList(first));
        const shifted = Buffer.concat([Buffer.alloc(shift), bytes]).subarray(shift);
        expect(decodeArrayList(shifted, 'a list')).toEqual([...first, ...second]);
      }),
    );
  });

  it('name a version that they cannot read', () => {
    expect(() => decodeArrayList(encodeArrayList([{}]).fill(9, 1, 2), 'a list')).toThrow('version 9');
  });
});

describe('the history', () => {
  it('always holds the last 15 fingerprints and 1,025 checksums, and stays bounded', () => {
    const parts = {};
    for (let heard = 0; heard < 2700; heard++) {
      const written = new History(parts, heard, 'a record').adding({ serial: Int32Array.of(heard) }, heard);
      Object.assign(parts, written);
      const history = new History(parts, heard + 1, 'a record');
      const ages = history.fingerprints().map(({ serial }) => heard - serial[0]);
      expect(ages.sort((a, b) => a - b)).toEqual(range(heard < 16 ? heard + 1 : 15 + (heard % 2)));
      const held = [heard, Math.max(0, heard - 1024), heard - 1280].map((checksum) => history.holds(checksum));
      expect([Object.keys(written).length, ...held]).toEqual([2, true, true, false]);
    }
  });
});
