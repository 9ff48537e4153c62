import { decoder } from '@audio/decode-flac';
import { checkExtent, type AudioLimits } from '../limits.js';
import { cutOff, damaged, unsupported, type Recording } from '../recording.js';
import { checksum } from './checksum.js';

/** Offsets into the file, whose first block is STREAMINFO (RFC 9639, section 8.2). */
const RATE_AT = 18;
const LENGTH_AT = 21;
const STREAMINFO_END = 42;

const headerChecksum = checksum(8, 0x07);

function firstFrameOf(file: Buffer): number {
  for (let at = 4; at + 4 <= file.length;) {
    const isLast = file[at] >= 128;
    at += 4 + file.readUIntBE(at + 1, 3);
    if (isLast && at >= STREAMINFO_END && at <= file.length) return at;
  }
  throw cutOff('its header is incomplete');
}

/** The samples a channel in the frame whose header is at `at`, or 0 if none is (section 9.1). */
function frameLength(file: Buffer, at: number): number {
  const sizeCode = file[at + 2] >> 4;
  if ((file[at + 1] & 0xfe) !== 0xf8 || sizeCode === 0) return 0;
  const rateCode = file[at + 2] & 15;
  const sizeAt = at + 4 + Math.max(1, Math.clz32(~file[at + 4] << 24));
  const sizeBytes = sizeCode === 6 || sizeCode === 7 ? sizeCode - 5 : 0;
  const checksumAt = sizeAt + sizeBytes + (rateCode === 12 ? 1 : rateCode > 12 ? 2 : 0);
  if (headerChecksum(file, at, checksumAt) !== file[checksumAt]) return 0;
  if (sizeBytes > 0) return file.readUIntBE(sizeAt, sizeBytes) + 1;
  return sizeCode === 1 ? 192 : sizeCode < 6 ? 144 << sizeCode : 1 << sizeCode;
}

/**
 * The length by the frames' own headers, since the stated one may be absent or false, and a few kilobytes of frames can
 * hold hours. Chance matches inside frames count toward the limits, but toward the length only if like the first frame.
 */
function measure(file: Buffer, sampleRate: number, channelCount: number, limits: AudioLimits): number {
  const first = firstFrameOf(file);
  const channelsAt = (at: number): number => (file[at + 3] < 128 ? (file[at + 3] >> 4) + 1 : 2);
  const formatAt = (at: number): number => file.readUInt32BE(at) & 0xffff0f0f;
  let [length, allSamples] = [0, 0];
  for (let at = file.indexOf(0xff, first); at >= 0; at = file.indexOf(0xff, at + 1)) {
    const samples = frameLength(file, at);
    if (samples === 0) continue;
    if (formatAt(at) === formatAt(first) && channelsAt(at) === channelCount) length += samples;
    allSamples += samples * channelsAt(at);
    checkExtent({ sampleRate, channelCount, length: Math.max(length, allSamples / channelCount / 2) }, limits);
  }
  if (length === 0 && first < file.length) throw damaged('it has no valid frame');
  return length;
}

/** Making a decoder costs as much as 30 short files, so files take turns with one, and a bad file retires it. */
let turn = decoder();

function decodeInTurn(file: Buffer, length: number): Promise<Float32Array[]> {
  const mine = turn;
  const channels = mine.then((codec) => {
    const { channelData } = codec.decode(file);
    const decoded = channelData.at(0)?.length ?? 0;
    if (decoded === length) return channelData;
    throw damaged(`it is cut off or damaged (it has ${decoded} whole samples, but should have ${length})`);
  });
  turn = channels.then(() => mine, decoder);
  return channels;
}

/** The decoder divides by the largest sample, such as 32767. Undoing that gives just what a WAV file would. */
function rescale(samples: Float32Array, bits: number): Float32Array {
  const fullScale = 2 ** (bits - 1);
  const step = 1 / fullScale;
  for (let i = 0; i < samples.length; i++) samples[i] = Math.floor(samples[i] * (fullScale - 1) + 0.5) * step;
  return samples;
}

/** A piped encoder states no length, and without one the decoder would wait for more. */
function withLength(file: Buffer, length: number): Buffer {
  const completed = Buffer.from(file);
  completed.writeUInt32BE(length, LENGTH_AT + 1);
  return completed;
}

export async function decodeFlac(file: Buffer, limits: AudioLimits): Promise<Recording> {
  if (file.length < STREAMINFO_END) throw cutOff('its header is incomplete');
  const sampleRate = file.readUIntBE(RATE_AT, 3) >> 4;
  const channelCount = ((file[RATE_AT + 2] >> 1) & 7) + 1;
  const bits = ((file.readUInt16BE(RATE_AT + 2) >> 4) & 31) + 1;
  // The decoder gives infinities for these.
  if (bits % 8 !== 0) throw unsupported(`it is a FLAC file of ${bits} bits a sample`);
  const stated = file.readUIntBE(LENGTH_AT, 5) % 2 ** 36;
  checkExtent({ sampleRate, channelCount, length: stated }, limits);
  const measured = measure(file, sampleRate, channelCount, limits);
  const length = stated || measured;
  if (length === 0) return { channels: [new Float32Array()], sampleRate };
  const channels = await decodeInTurn(stated ? file : withLength(file, length), length);
  return { channels: channels.map((samples) => rescale(samples, bits)), sampleRate };
}
