import { endianness } from 'node:os';
import { checkExtent, type AudioLimits } from '../limits.js';
import { checkFinite, unsupported, type Recording } from '../recording.js';

/** `signed-low-24` is 24 bits at the bottom of a 32-bit word; other integers fill their bytes from the top. */
export type Coding = 'signed' | 'signed-low-24' | 'unsigned' | 'float' | 'mu-law' | 'a-law';

/** Interleaved samples, as WAV, AIFF and SPHERE hold them. */
export interface PcmLayout {
  coding: Coding;
  bytesPerSample: number;
  littleEndian: boolean;
  channelCount: number;
  sampleRate: number;
}

const HOST_IS_LITTLE_ENDIAN = endianness() === 'LE';

// The two companding laws of ITU-T G.711: a sign bit, a 3-bit exponent and a 4-bit mantissa.
function expandMuLaw(byte: number): number {
  const code = ~byte;
  const magnitude = ((((code & 15) << 3) + 132) << ((code >> 4) & 7)) - 132;
  return (code & 128 ? -magnitude : magnitude) / 2 ** 15;
}

function expandALaw(byte: number): number {
  const code = byte ^ 0x55;
  const exponent = (code >> 4) & 7;
  const mantissa = ((code & 15) << 4) + 8;
  const magnitude = exponent === 0 ? mantissa : (mantissa + 256) << (exponent - 1);
  return (code & 128 ? magnitude : -magnitude) / 2 ** 15;
}

type SampleReader = (view: DataView, offset: number, littleEndian: boolean) => number;

const readSigned24: SampleReader = (view, offset, little) =>
  (view.getInt16(offset + (little ? 1 : 0), little) * 256 + view.getUint8(offset + (little ? 0 : 2))) / 2 ** 23;

/** By coding, then by bytes a sample. */
const READERS: Record<Coding, Partial<Record<number, SampleReader>>> = {
  signed: {
    1: (view, offset) => view.getInt8(offset) / 2 ** 7,
    2: (view, offset, little) => view.getInt16(offset, little) / 2 ** 15,
    3: readSigned24,
    4: (view, offset, little) => view.getInt32(offset, little) / 2 ** 31,
  },
  'signed-low-24': { 4: (view, offset, little) => (view.getInt32(offset, little) << 8) / 2 ** 31 },
  unsigned: { 1: (view, offset) => view.getUint8(offset) / 2 ** 7 - 1 },
  float: {
    4: (view, offset, little) => view.getFloat32(offset, little),
    8: (view, offset, little) => view.getFloat64(offset, little),
  },
  'mu-law': { 1: (view, offset) => expandMuLaw(view.getUint8(offset)) },
  'a-law': { 1: (view, offset) => expandALaw(view.getUint8(offset)) },
};

function readerOf({ coding, bytesPerSample }: PcmLayout): SampleReader {
  // A float has no room for the low bytes of a wider integer.
  if (coding === 'signed' && bytesPerSample > 4 && bytesPerSample <= 8) {
    return (view, offset, little) => view.getInt32(little ? offset + bytesPerSample - 4 : offset, little) / 2 ** 31;
  }
  const reader = READERS[coding][bytesPerSample];
  if (!reader) throw unsupported(`it has ${coding} samples of ${bytesPerSample} bytes`);
  return reader;
}

/** Nearly every recording is 16-bit, so it has a loop with no call in it. */
function readHostWords(words: Int16Array, channel: number, channelCount: number, length: number): Float32Array {
  const samples = new Float32Array(length);
  for (let i = 0, at = channel; i < length; i++, at += channelCount) samples[i] = words[at] * 2 ** -15;
  return samples;
}

export function decodePcm(data: Buffer, layout: PcmLayout, limits: AudioLimits): Recording {
  const { coding, bytesPerSample, littleEndian, channelCount, sampleRate } = layout;
  const read = readerOf(layout);
  const stride = bytesPerSample * channelCount;
  const length = Math.floor(data.length / stride);
  checkExtent({ sampleRate, channelCount, length }, limits);

  const channels = Array.from({ length: channelCount }, (_, channel) => {
    if (read === READERS.signed[2] && littleEndian === HOST_IS_LITTLE_ENDIAN && data.byteOffset % 2 === 0) {
      const words = new Int16Array(data.buffer, data.byteOffset, length * channelCount);
      return readHostWords(words, channel, channelCount, length);
    }
    const view = new DataView(data.buffer, data.byteOffset, data.length);
    const samples = new Float32Array(length);
    for (let i = 0; i < length; i++) samples[i] = read(view, i * stride + channel * bytesPerSample, littleEndian);
    if (coding === 'float') checkFinite(samples);
    return samples;
  });
  return { channels, sampleRate };
}
