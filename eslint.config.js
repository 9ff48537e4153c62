import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// A folder of lib/ imports only from the folders after it.
const layers = [
  'cli',
  'service',
  'report',
  'study',
  'verifier',
  'defence',
  'attack',
  'speaker',
  'corpus',
  'metrics',
  'audio',
  'dsp',
  'runtime',
];

const layering = layers.slice(1).map((layer, index) => ({
  files: [`lib/${layer}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${layers.slice(0, index + 1).join('|')})/`,
            message: `${layer}/ sits below that folder.`,
          },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['build*', 'dist', 'voxproof-demo'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['assets/**'], languageOptions: { globals: { ...globals.browser, ...globals.audioWorklet } } },
  {
    files: ['lib/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  layering,
);
