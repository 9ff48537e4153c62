import { expect, it, vi } from 'vitest';
import { enrol, loadModel } from '../../lib/verifier/jobs/index.js';
import { takesOf } from './voices.js';

// The real limit takes a quarter of an hour of speech to reach.
vi.mock(import('../../lib/verifier/arguments.js'), async (original) => {
  const actual = await original();
  return { ...actual, LIMITS: { ...actual.LIMITS, voiceprintBytes: 100_000 } };
});

it('enrols no voiceprint that is too large to import', async () => {
  const setup = { models: [await loadModel()], keepsHistory: false, falseAcceptRate: 0.01 };
  const enrolWords = (words: string[]) => enrol({ setup, words, takes: words.map(() => takesOf('alice')) });
  expect((await enrolWords(['one'])).voiceprint.length).toBeLessThan(100_000);
  await expect(enrolWords(['one', 'two', 'three'])).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    message: expect.stringContaining('enrol fewer or shorter ones'),
  });
});
