import { defineConfig } from 'vitest/config';
import { supportedInstructionSets } from './lib/runtime/addon.js';

const kernelTests = 'test/dsp/**/*.test.ts';

export default defineConfig({
  test: {
    maxWorkers: '100%',
    testTimeout: 300_000,
    hookTimeout: 300_000,
    setupFiles: ['test/support/setup.ts'],
    projects: [
      { extends: true, test: { name: 'lib', include: ['test/**/*.test.ts'], exclude: [kernelTests] } },
      ...supportedInstructionSets().map((name) => ({
        extends: true as const,
        test: { name, include: [kernelTests], env: { VOXPROOF_ISA: name } },
      })),
    ],
  },
});
