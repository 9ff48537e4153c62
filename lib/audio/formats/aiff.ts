import type { AudioLimits } from '../limits.js';
import { cutOff, damaged, unsupported, type Recording } from '../recording.js';
import { contentOf, findChunk, samplesOf } from './chunks.js';
import { decodePcm, type PcmLayout } from './pcm.js';

/** By AIFF-C's compression type, in lower case. Plain AIFF is `none`. */
const CODINGS = new Map<string, Pick<PcmLayout, 'coding'> & Partial<PcmLayout>>([
  ['none', { coding: 'signed' }],
  ['twos', { coding: 'signed' }],
  ['in24', { coding: 'signed' }],
  ['in32', { coding: 'signed' }],
  ['sowt', { coding: 'signed', littleEndian: true }],
  ['raw ', { coding: 'unsigned' }],
  ['fl32', { coding: 'float', bytesPerSample: 4 }],
  ['fl64', { coding: 'float', bytesPerSample: 8 }],
  ['ulaw', { coding: 'mu-law', bytesPerSample: 1 }],
  ['alaw', { coding: 'a-law', bytesPerSample: 1 }],
]);

export function decodeAiff(file: Buffer, limits: AudioLimits): Recording {
  const common = contentOf(findChunk(file, 'COMM', false));
  if (common.length < 18) throw damaged(`its "COMM" chunk has only ${common.length} bytes`);
  const isAiffC = file.toString('latin1', 8, 12) === 'AIFC';
  const compression = isAiffC ? common.toString('latin1', 18, 22).toLowerCase() : 'none';
  const coding = CODINGS.get(compression);
  if (!coding) throw unsupported(`it is a compressed AIFF file (type ${JSON.stringify(compression)})`);
  const layout = {
    channelCount: common.readUInt16BE(0),
    bytesPerSample: Math.ceil(common.readUInt16BE(6) / 8),
    // An 80-bit float: a biased exponent, then a mantissa whose first bit is the units.
    sampleRate: Math.round(common.readUInt32BE(10) * 2 ** (common.readUInt16BE(8) - 16383 - 31)),
    littleEndian: false,
    ...coding,
  };
  const sound = samplesOf(findChunk(file, 'SSND', false));
  if (sound.length < 8) throw cutOff('its "SSND" chunk is incomplete');
  return decodePcm(sound.subarray(8 + sound.readUInt32BE(0)), layout, limits);
}
