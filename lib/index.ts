export type { AudioInput } from './audio/index.js';
export { VoxproofError, type ErrorCode } from './runtime/error.js';
export * from './verifier/index.js';
