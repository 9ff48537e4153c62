export { alignFrames, melCepstralDistortion, reversed } from './alignment.js';
export type * from './attack.js';
export { attackKinds, createAttack } from './attacks.js';
export {
  addBackgroundNoise,
  applyResponse,
  drawChannel,
  playThrough,
  type Channel,
  type ImpulseResponses,
} from './channel/channel.js';
export { generateLoudspeaker, generateMicrophone, generateNoise, generateRoom } from './channel/generate.js';
export { listImpulseResponses, loadImpulseResponses } from './impulse-responses.js';
export {
  replayRecording,
  trainConversion,
  type ConversionOptions,
  type Converter,
  type ParallelRecording,
  type ReplayOptions,
} from './single-files.js';
export { analyse, synthesise } from './vocoder.js';
