import { amplify } from '../../dsp/index.js';
import { release } from '../../runtime/memory.js';
import { checkExtent, type AudioLimits } from '../limits.js';
import { checkSamples, damaged, unsupported, type Recording } from '../recording.js';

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

const tableOf = (expand: (byte: number) => number): Float32Array =>
  Float32Array.from({ length: 256 }, (_, byte) => expand(byte));

const BYTE_VALUES: Partial<Record<Coding, Float32Array>> = {
  signed: tableOf((byte) => (byte << 24) / 2 ** 31),
  unsigned: tableOf((byte) => byte / 2 ** 7 - 1),
  'mu-law': tableOf(expandMuLaw),
  'a-law': tableOf(expandALaw),
};

function lookUp(data: Buffer, values: Float32Array): Float32Array {
  const samples = new Float32Array(data.length);
  for (let i = 0; i < data.length; i++) samples[i] = values[data[i]];
  return samples;
}

/** The top three bytes of each integer, which are all that a float can hold. `top` is the place of the highest. */
function readTop24(data: Buffer, width: number, top: number, littleEndian: boolean): Float32Array {
  const samples = new Float32Array(data.length / width);
  const down = littleEndian ? -1 : 1;
  for (let i = 0, at = top; i < samples.length; i++, at += width) {
    samples[i] = ((data[at] << 24) | (data[at + down] << 16) | (data[at + 2 * down] << 8)) * 2 ** -31;
  }
  return samples;
}

type Words = Int16ArrayConstructor | Int32ArrayConstructor | Float32ArrayConstructor | Float64ArrayConstructor;

/** One typed array converts to another at memory speed, given aligned words in the CPU's (little-endian) order. */
function readWords(data: Buffer, Type: Words, littleEndian: boolean): Float32Array {
  const width = Type.BYTES_PER_ELEMENT;
  const words = littleEndian && data.byteOffset % width === 0 ? data : Buffer.from(new Uint8Array(data).buffer);
  if (!littleEndian) words[width === 2 ? 'swap16' : width === 4 ? 'swap32' : 'swap64']();
  return new Float32Array(new Type(words.buffer as ArrayBuffer, words.byteOffset, words.length / width));
}

function readInterleaved(data: Buffer, { coding, bytesPerSample: width, littleEndian }: PcmLayout): Float32Array {
  const byteValues = BYTE_VALUES[coding];
  if (width === 1 && byteValues) return lookUp(data, byteValues);
  if (coding === 'signed' && (width === 2 || width === 4)) {
    const unscaled = readWords(data, width === 2 ? Int16Array : Int32Array, littleEndian);
    const samples = amplify(unscaled, 2 ** (1 - 8 * width));
    release(unscaled);
    return samples;
  }
  if (coding === 'signed' && width <= 8) return readTop24(data, width, littleEndian ? width - 1 : 0, littleEndian);
  if (coding === 'signed-low-24') return readTop24(data, width, littleEndian ? 2 : 1, littleEndian);
  if (coding === 'float' && (width === 4 || width === 8)) {
    const samples = readWords(data, width === 4 ? Float32Array : Float64Array, littleEndian);
    checkSamples(samples);
    return samples;
  }
  throw unsupported(`it has ${coding} samples of ${width} bytes`);
}

function channelOf(interleaved: Float32Array, channel: number, channelCount: number): Float32Array {
  if (channelCount === 1) return interleaved;
  const samples = new Float32Array(interleaved.length / channelCount);
  for (let i = 0, at = channel; i < samples.length; i++, at += channelCount) samples[i] = interleaved[at];
  return samples;
}

export function decodePcm(data: Buffer, layout: PcmLayout, limits: AudioLimits): Recording {
  const { bytesPerSample, channelCount, sampleRate } = layout;
  if (bytesPerSample === 0) throw damaged('its header gives no size for a sample');
  const length = Math.floor(data.length / (bytesPerSample * channelCount));
  checkExtent({ sampleRate, channelCount, length }, limits);
  const interleaved = readInterleaved(data.subarray(0, length * bytesPerSample * channelCount), layout);
  const channels = Array.from({ length: channelCount }, (_, channel) => channelOf(interleaved, channel, channelCount));
  return { channels, sampleRate };
}
