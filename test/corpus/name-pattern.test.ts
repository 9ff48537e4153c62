import { expect, test } from 'vitest';
import { namePattern } from '../../lib/corpus/name-pattern.js';

test.each([
  ['{phrase}/{speaker}_NO_{session}.wav', 'up/007_NO_01.WAV', [{ phrase: 'up', speaker: '007', session: '01' }]],
  ['{speaker}.wav', 'a/b.wav', []],
  ['{speaker}.wav', 'a_wav', []],
  ['{speaker} (1)+[x].wav', 'a (1)+[x].wav', [{ speaker: 'a' }]],
  ['.\\{gender}\\{Speaker}.wav', 'Female/é.wav', [{ gender: 'Female', speaker: 'é' }]],
  ['**/{speaker}/*', 'x/y/a/1.flac', [{ speaker: 'a' }]],
  ['**/{speaker}/*', 'a/1.flac', [{ speaker: 'a' }]],
  ['{speaker}/{speaker}_{phrase}', 'a_b/a_b_c_d', [{ speaker: 'a_b', phrase: 'c_d' }]],
  ['{speaker}_{phrase+}_{session}', 'a_turn_on_1', [{ speaker: 'a', phrase: 'turn_on', session: '1' }]],
  [
    '{speaker}_{phrase}',
    'a_b_c',
    [
      { speaker: 'a', phrase: 'b_c' },
      { speaker: 'a_b', phrase: 'c' },
    ],
  ],
])('%s reads %s', (pattern, path, readings) => expect(namePattern(pattern)(path)).toEqual(readings));

test.each([
  ['{phrase}.wav', /with \{speaker\}/],
  ['{speaker}_{take}.wav', /one of speaker, phrase.*\{take\}/],
])('%s is refused', (pattern, cause) => expect(() => namePattern(pattern)).toThrow(cause));
