import { checkExtent, type AudioLimits } from '../limits.js';
import { cutOff, damaged, unsupported, type Recording } from '../recording.js';
import { checksum } from './checksum.js';
import { decodeOpus, OPUS_RATE, parseOpusHead } from './opus.js';
import { decodeParts } from './pieces.js';

/** Offsets into a page (RFC 3533, section 6). */
const FLAGS_AT = 5;
const POSITION_AT = 6;
const STREAM_AT = 14;
const SEQUENCE_AT = 18;
const CHECKSUM_AT = 22;
const SEGMENTS_AT = 27;

const LAST_PAGE = 4;
const FULL_SEGMENT = 255;

const pageChecksum = checksum(32, 0x04c11db7);
const segmentsOf = (page: Buffer): Buffer => page.subarray(SEGMENTS_AT, SEGMENTS_AT + page[SEGMENTS_AT - 1]);

/** The checked pages of a file that holds one whole stream. */
function* pagesOf(file: Buffer): Generator<Buffer> {
  for (let at = 0, index = 0; ; index++) {
    const rest = file.subarray(at);
    if (rest.length < SEGMENTS_AT) throw cutOff('it has no last page');
    if (rest.toString('latin1', 0, 4) !== 'OggS') throw damaged(`page ${index + 1} is damaged`);
    const size = segmentsOf(rest).reduce((sum, bytes) => sum + bytes, SEGMENTS_AT + rest[SEGMENTS_AT - 1]);
    if (size > rest.length) throw cutOff(`page ${index + 1} is incomplete`);

    const page = Buffer.from(rest.subarray(0, size)).fill(0, CHECKSUM_AT, CHECKSUM_AT + 4);
    if (pageChecksum(page, 0, size) !== rest.readUInt32LE(CHECKSUM_AT)) throw damaged(`page ${index + 1} is damaged`);
    at += size;
    const isLast = (page[FLAGS_AT] & LAST_PAGE) !== 0;
    const isChained = isLast && file.toString('latin1', at, at + 4) === 'OggS';
    if (isChained || page.readUInt32LE(STREAM_AT) !== file.readUInt32LE(STREAM_AT)) {
      throw unsupported('it is an Ogg file of several streams');
    }
    if (page.readUInt32LE(SEQUENCE_AT) > index + file.readUInt32LE(SEQUENCE_AT))
      throw damaged(`page ${index + 1} is missing`);
    yield rest.subarray(0, size);
    if (isLast) return;
  }
}

function* packetsOf(file: Buffer): Generator<Buffer, undefined> {
  let parts: Buffer[] = [];
  for (const page of pagesOf(file)) {
    let at = SEGMENTS_AT + segmentsOf(page).length;
    for (const bytes of segmentsOf(page)) {
      parts.push(page.subarray(at, (at += bytes)));
      if (bytes === FULL_SEGMENT) continue;
      yield Buffer.concat(parts);
      parts = [];
    }
  }
}

/** The last page's count of samples. */
function statedLength(file: Buffer): number {
  let position = 0n;
  for (const page of pagesOf(file)) position = page.readBigInt64LE(POSITION_AT);
  return position < 0 ? Infinity : Number(position);
}

export async function decodeOgg(file: Buffer, limits: AudioLimits): Promise<Recording> {
  const length = statedLength(file);
  const packets = packetsOf(file);
  const head = packets.next().value ?? Buffer.alloc(0);
  const codec = head.toString('latin1', 0, 8);
  if (codec === 'OpusHead') {
    const options = parseOpusHead(head);
    const kept = length - options.preSkip;
    checkExtent({ sampleRate: OPUS_RATE, channelCount: options.channels, length: kept }, limits);
    packets.next(); // The tags
    const { channels, sampleRate } = await decodeOpus(options, packets, limits);
    return { channels: channels.map((samples) => samples.subarray(0, kept)), sampleRate };
  }
  if (codec.startsWith('\x01vorbis')) {
    checkExtent({ sampleRate: head.readUInt32LE(12), channelCount: head[11], length }, limits);
    const { decoder } = await import('@audio/decode-vorbis');
    return decodeParts(await decoder(), pagesOf(file), limits);
  }
  throw unsupported('it is an Ogg file, but neither Opus nor Vorbis');
}
