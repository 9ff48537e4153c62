import { messageOf, VoxproofError } from '../../runtime/error.js';
import type { AudioLimits } from '../limits.js';
import { checkSamples, cutOff, damaged, unsupported, type Recording } from '../recording.js';
import { decodeAiff } from './aiff.js';
import { decodeSphere } from './sphere.js';
import { decodeWav } from './wav.js';

type Decoder = (file: Buffer, limits: AudioLimits) => Recording | Promise<Recording>;

/** A decoder that needs a codec package. It loads at its first file, and whatever it throws is the file's fault. */
function compressed(load: () => Promise<Decoder>): Decoder {
  let decode: Decoder | undefined;
  return async (file, limits) => {
    decode ??= await load();
    try {
      const recording = await decode(file, limits);
      if (recording.channels.length === 0) throw damaged('it holds no audio');
      recording.channels.forEach(checkSamples);
      return recording;
    } catch (error) {
      throw error instanceof VoxproofError ? error : damaged(`it is damaged (${messageOf(error)})`);
    }
  };
}

/** Each format's first bytes, read as Latin-1. */
const FORMATS: [signature: RegExp, decode: Decoder][] = [
  [/^(RIFF|RIFX|RF64|BW64).{4}WAVE/s, decodeWav],
  [/^FORM.{4}AIF[FC]/s, decodeAiff],
  [/^NIST_1A/, decodeSphere],
  [/^fLaC/, compressed(async () => (await import('./flac.js')).decodeFlac)],
  [/^OggS/, compressed(async () => (await import('./ogg.js')).decodeOgg)],
  [/^.E\xdf\xa3/, compressed(async () => (await import('./webm.js')).decodeWebm)],
  [/^.{4}ftyp/s, compressed(async () => (await import('./mp4.js')).decodeMp4)],
  [/^\xff[\xe2\xe3\xf2\xf3\xfa\xfb]/, compressed(async () => (await import('./mp3.js')).decodeMp3)],
];

const ID3V1_BYTES = 128;

/** Taggers put ID3 before and after MP3, and at times FLAC. */
function withoutId3(file: Buffer): Buffer {
  let start = 0;
  while (file.toString('latin1', start, start + 3) === 'ID3') {
    const size = file.subarray(start + 6, start + 10).reduce((sum, byte) => sum * 128 + byte, 0);
    const hasFooter = file[start + 5] & 16;
    start += size + (hasFooter ? 20 : 10);
    while (file[start] === 0) start++;
    if (start >= file.length) throw cutOff('it ends in its ID3 tag');
  }
  const tagAt = file.length - ID3V1_BYTES;
  const endsInTag =
    file.toString('latin1', start, start + 4) === 'fLaC' && file.toString('latin1', tagAt, tagAt + 3) === 'TAG';
  return file.subarray(start, endsInTag ? tagAt : file.length);
}

export function decodeFile(tagged: Buffer, limits: AudioLimits): Recording | Promise<Recording> {
  if (tagged.length === 0) throw damaged('it is empty');
  const file = withoutId3(tagged);
  const start = file.toString('latin1', 0, 12);
  const format = FORMATS.find(([signature]) => signature.test(start));
  if (!format) throw unsupported('it is not WAV, FLAC, AIFF, SPHERE, MP3, Ogg, WebM or M4A');
  return format[1](file, limits);
}
