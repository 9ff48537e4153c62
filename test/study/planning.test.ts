import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { exportedAudioName } from '../../lib/study/export/layout.js';
import { idOf, speakerOfId } from '../../lib/study/ids.js';
import { parallelTakes } from '../../lib/study/plan/pairs.js';
import type { Recording } from '../../lib/study/plan/plan.js';

describe('ids', () => {
  const name = fc.string({ unit: 'binary', minLength: 1 });

  it('keep any name as one harmless word, from which the speaker can be read back', () => {
    fc.assert(
      fc.property(name, name, (speaker, phrase) => {
        const id = idOf(speaker, phrase);
        expect(id).toMatch(/^[\p{L}\p{M}\p{N}_%]+-[\p{L}\p{M}\p{N}_%]+$/u);
        expect(speakerOfId(id)).toBe(speaker);
      }),
    );
  });

  it('of long sentences name different files that a file system can hold', () => {
    const files = ['1', '2'].map((session) => exportedAudioName(idOf('ana', 'मेरी आवाज़ '.repeat(12), session)));
    expect(files[0]).not.toBe(files[1]);
    expect(Buffer.byteLength(files[0])).toBeLessThan(255);
  });

  it('tell apart names that would join alike', () => {
    expect(idOf('a-b', 'c')).not.toBe(idOf('a', 'b-c'));
  });
});

describe('parallel takes', () => {
  const takes = (...ids: string[]) => ids.map((id) => ({ id, phrase: id[0] }) as Recording);

  it('go across the shared phrases before a second take of any', () => {
    const pairs = parallelTakes(takes('a1', 'a2', 'b1', 'b2', 'c1'), takes('a3', 'a4', 'a5', 'b3', 'd1'));
    expect(pairs.map((pair) => pair.map(({ id }) => id).join())).toEqual(['a1,a3', 'b1,b3', 'a2,a4']);
  });
});
