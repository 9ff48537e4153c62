export type { Waveform } from '../runtime/arrays.js';
export { decodeAudio, loadSpeech, readAudioFile, type AudioInput, type DecodeOptions } from './decode.js';
export { encodeWav } from './encode-wav.js';
export { DEFAULT_AUDIO_LIMITS, type AudioLimits } from './limits.js';
