export { instructionSet, supportedInstructionSets, type InstructionSet } from '../runtime/addon.js';
export type { Matrix, Waveform } from '../runtime/arrays.js';
export * from './model/index.js';
export * from './signal/index.js';
export * from './vocoder/index.js';
