import { importOptional } from '../../runtime/optional-peer.js';
import { checkExtent, type AudioLimits } from '../limits.js';
import { cutOff, damaged, unsupported, type Recording } from '../recording.js';
import { joinPieces } from './pieces.js';

const PARENTS = new Set(['moov', 'trak', 'mdia', 'minf', 'stbl', 'moof', 'traf']);

/** Where each table gives its number of entries, for which the decoder would allocate unchecked. */
const COUNT_AT = new Map(Object.entries({ stsz: 8, stco: 4, co64: 4, stsc: 4, trun: 4 }));

/** The usual samples in a packet, by codec. */
const PACKET_LENGTHS = new Map(Object.entries({ mp4a: 1024, alac: 4096, Opus: 960 }));

/** The boxes of an ISO base media file that hold no others, in order. */
function* boxesOf(file: Buffer): Generator<{ type: string; content: Buffer }> {
  for (let at = 0; at < file.length;) {
    if (at + 8 > file.length) throw cutOff('its last box is incomplete');
    const type = file.toString('latin1', at + 4, at + 8);
    const isLong = file.readUInt32BE(at) === 1;
    const start = at + (isLong ? 16 : 8);
    const end = at + (isLong ? Number(file.readBigUInt64BE(at + 8)) : file.readUInt32BE(at) || file.length - at);
    if (end < start) throw damaged('its structure is damaged');
    if (end > file.length) throw cutOff('its last box is incomplete');
    at = PARENTS.has(type) ? start : end;
    if (at === end) yield { type, content: file.subarray(start, end) };
  }
}

/** Refuses a file that is incomplete, or whose packets (of all tracks together) would pass the limits. */
function checkStructure(file: Buffer, limits: AudioLimits): void {
  let description: Buffer | undefined;
  let [packets, lastTable] = [0, ''];
  for (const { type, content } of boxesOf(file)) {
    if (type === 'stsd' && PACKET_LENGTHS.has(content.toString('latin1', 12, 16))) description ??= content;
    const count = COUNT_AT.has(type) ? content.readUInt32BE(COUNT_AT.get(type)) : 0;
    if (count > file.length) throw damaged(`its "${type}" table is damaged`);
    if (type === 'stsz' || type === 'trun') packets += count;
    if (type === 'trun' || type === 'mdat') lastTable = type;
  }
  if (lastTable !== 'mdat' || packets === 0) throw cutOff('its index or its audio is missing');
  if (!description) throw unsupported('it is an MP4 file with no AAC, ALAC or Opus track');
  const length = packets * PACKET_LENGTHS.get(description.toString('latin1', 12, 16))!;
  // The field is too narrow for rates above 65 kHz, and is then 0.
  const sampleRate = description.readUInt16BE(40) || 96000;
  checkExtent({ sampleRate, channelCount: description.readUInt16BE(32), length }, limits);
}

/** M4A, as phones and Safari record it. */
export async function decodeMp4(file: Buffer, limits: AudioLimits): Promise<Recording> {
  checkStructure(file, limits);
  const peer = await importOptional('M4A audio', '@audio/decode-mp4', import('@audio/decode-mp4'));
  return joinPieces([await peer.default(file)], limits);
}
