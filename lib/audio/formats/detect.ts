import type { AudioLimits } from '../limits.js';
import { damaged, unsupported, type Recording } from '../recording.js';
import { decodeWav } from './wav.js';

type Decoder = (file: Buffer, limits: AudioLimits) => Recording | Promise<Recording>;

/** Each format's first bytes, read as Latin-1. Those that need a codec package load it at their first file. */
const FORMATS: [signature: RegExp, decode: Decoder][] = [
  [/^(RIFF|RIFX|RF64|BW64).{4}WAVE/s, decodeWav],
  [/^fLaC/, async (file, limits) => (await import('./flac.js')).decodeFlac(file, limits)],
];

export function decodeFile(file: Buffer, limits: AudioLimits): Recording | Promise<Recording> {
  if (file.length === 0) throw damaged('it is empty');
  const start = file.toString('latin1', 0, 12);
  const format = FORMATS.find(([signature]) => signature.test(start));
  if (!format) throw unsupported('it is not WAV or FLAC');
  return format[1](file, limits);
}
