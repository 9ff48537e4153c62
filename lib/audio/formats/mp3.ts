import decode from '@audio/decode-mp3';
import { checkExtent, type AudioLimits } from '../limits.js';
import { cutOff, damaged, unsupported, type Recording } from '../recording.js';

const MPEG1_KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0];
const MPEG2_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0];
const MPEG1_RATES = [44100, 48000, 32000, 0];

/** By the header's version field: MPEG 2.5, reserved, 2 and 1. */
const RATE_SCALES = [1 / 4, 0, 1 / 2, 1];

/** Tags and padding that may follow the last frame. */
const TRAILER = /^(APETAGEX|LYRICSBEGIN|TAG|\0+$)/;

interface Frame {
  bytes: number;
  length: number;
  sampleRate: number;
  channelCount: number;
}

/** The Layer III frame whose header is at `at`, if there is one. */
function frameAt(file: Buffer, at: number): Frame | undefined {
  if (at + 4 > file.length || (file.readUInt16BE(at) & 0xffe6) !== 0xffe2) return undefined;
  const scale = RATE_SCALES[(file[at + 1] >> 3) & 3];
  const sampleRate = scale * MPEG1_RATES[(file[at + 2] >> 2) & 3];
  const kilobits = (scale === 1 ? MPEG1_KILOBITS : MPEG2_KILOBITS)[file[at + 2] >> 4];
  if (sampleRate === 0 || kilobits === 0) return undefined;
  const length = scale === 1 ? 1152 : 576;
  const bytes = Math.floor((125 * kilobits * length) / sampleRate) + ((file[at + 2] >> 1) & 1);
  return { bytes, length, sampleRate, channelCount: file[at + 3] >> 6 === 3 ? 1 : 2 };
}

/** Most encoders put the counts of frames and bytes in a first, silent frame. They differ on what each includes. */
function checkStatedSize(firstFrame: Buffer, frames: number, bytes: number): void {
  const at = firstFrame.toString('latin1', 0, 42).search(/(Xing|Info)\0\0\0/);
  if (at < 0 || at + 16 > firstFrame.length || (firstFrame[at + 7] & 3) !== 3) return;
  const statedBytes = firstFrame.readUInt32BE(at + 12);
  if (frames <= firstFrame.readUInt32BE(at + 8) && bytes < statedBytes) {
    throw cutOff(`it has ${bytes} of ${statedBytes} bytes`);
  }
}

/** The decoder skips damage and missing ends in silence, so it is given only an unbroken run of frames. */
export async function decodeMp3(file: Buffer, limits: AudioLimits): Promise<Recording> {
  const first = frameAt(file, 0);
  if (!first) throw unsupported('it is MPEG audio, but not MP3 at a standard bit rate');
  const { sampleRate } = first;
  let [end, frames, channelCount] = [0, 0, 1];
  for (let frame = frameAt(file, 0); frame?.sampleRate === sampleRate; frame = frameAt(file, end)) {
    end += frame.bytes;
    channelCount = Math.max(channelCount, frame.channelCount);
    checkExtent({ sampleRate, channelCount, length: ++frames * frame.length }, limits);
  }
  if (end > file.length) throw cutOff('its last frame is incomplete');
  if (end < file.length && !TRAILER.test(file.toString('latin1', end))) {
    throw damaged(`it is cut off or damaged (frame ${frames + 1} has no valid header)`);
  }
  checkStatedSize(file.subarray(0, first.bytes), frames, end);

  const { channelData } = await decode(file.subarray(0, end));
  return { channels: channelData.slice(0, channelCount), sampleRate };
}
