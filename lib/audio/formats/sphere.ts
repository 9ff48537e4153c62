import type { AudioLimits } from '../limits.js';
import { cutOff, damaged, unsupported, type Recording } from '../recording.js';
import { decodePcm, type Coding } from './pcm.js';

const CODINGS = new Map<string, Coding>([
  ['pcm', 'signed'],
  ['ulaw', 'mu-law'],
  ['mu-law', 'mu-law'],
  ['alaw', 'a-law'],
]);

/** Nearly all headers have 1,024 bytes. */
const MAX_HEADER_BYTES = 2 ** 16;

const SHORTEN_SIGNATURE = 'ajkg';

/** After a line that gives the header's size come lines of `name -type value`, up to `end_head`. */
function parseHeader(file: Buffer): { fields: Map<string, string>; data: Buffer } {
  const size = Number(/^NIST_1A\s+(\d+)\s/.exec(file.toString('latin1', 0, 32))?.[1]);
  if (!(size <= MAX_HEADER_BYTES)) throw damaged('its SPHERE header has no valid size');
  if (size > file.length) throw cutOff(`its header has ${file.length} of ${size} bytes`);
  const lines = file.toString('latin1', 0, size).split('\n');
  const end = lines.findIndex((line) => line.startsWith('end_head'));
  if (end < 0) throw damaged('its SPHERE header has no "end_head"');
  const words = lines.slice(0, end).map((line) => line.trim().toLowerCase().split(/\s+/));
  return { fields: new Map(words.map(([name, , value]) => [name, value])), data: file.subarray(size) };
}

/** NIST SPHERE, in which RSR2015, TIMIT and most of the LDC's corpora come. */
export function decodeSphere(file: Buffer, limits: AudioLimits): Recording {
  const { fields, data } = parseHeader(file);
  const count = (name: string, otherwise?: number): number => {
    const value = Number(fields.get(name) ?? otherwise);
    if (!Number.isInteger(value) || value < 0) throw damaged(`its SPHERE header has no valid ${name}`);
    return value;
  };
  const codingName = fields.get('sample_coding') ?? 'pcm';
  const coding = CODINGS.get(codingName);
  const order = fields.get('sample_byte_format') ?? '';
  if (!coding || order.startsWith('shortpack') || data.toString('latin1', 0, 4) === SHORTEN_SIGNATURE) {
    throw unsupported(
      'it is a SPHERE file compressed by Shorten or the like',
      'sph2pipe -f wav INPUT OUTPUT.wav (or ffmpeg -i INPUT OUTPUT.wav)',
    );
  }
  const bytesPerSample = count('sample_n_bytes', coding === 'signed' ? 2 : 1);
  if (bytesPerSample > 1 && !/^(01|012|0123|10|210|3210)$/.test(order)) {
    throw damaged('its SPHERE header has no valid sample_byte_format');
  }
  const channelCount = count('channel_count', 1);
  // An encoder that writes to a pipe gives no count.
  const size = count('sample_count', 0) * channelCount * bytesPerSample || data.length;
  if (size > data.length) throw cutOff(`its samples have ${data.length} of ${size} bytes`);
  const layout = { coding, bytesPerSample, littleEndian: order.startsWith('0'), channelCount };
  return decodePcm(data.subarray(0, size), { ...layout, sampleRate: count('sample_rate') }, limits);
}
