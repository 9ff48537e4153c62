import type { AudioLimits } from '../limits.js';
import { cutOff, damaged, unsupported, type Recording } from '../recording.js';
import { decodeOpus, parseOpusHead } from './opus.js';

/** Element ids, from RFC 9559. */
const SEGMENT = 0x18538067;
const TRACKS = 0x1654ae6b;
const TRACK_ENTRY = 0xae;
const TRACK_NUMBER = 0xd7;
const CODEC_PRIVATE = 0x63a2;
const CLUSTER = 0x1f43b675;
const BLOCK_GROUP = 0xa0;
const BLOCK = 0xa1;
const SIMPLE_BLOCK = 0xa3;

const PARENTS = new Set([SEGMENT, TRACKS, TRACK_ENTRY, CLUSTER, BLOCK_GROUP]);
const LACED = 6;

/** A number whose leading zero bits say how many more bytes it has. All ones, as a size, means "unknown". */
function readNumber(bytes: Buffer, at: number): { value: number; end: number; unknown: boolean } {
  const end = at + Math.clz32(bytes[at]) - 23;
  if (bytes[at] === 0) throw damaged('its structure is damaged');
  if (end > bytes.length) throw cutOff('its last element is incomplete');
  const mask = 0xff >> (end - at);
  let value = bytes[at] & mask;
  let unknown = value === mask;
  while (++at < end) {
    value = value * 256 + bytes[at];
    unknown &&= bytes[at] === 0xff;
  }
  return { value, end, unknown };
}

/** Elements in the file's order, each parent before its children. Browsers write parents of unknown size. */
function* elementsOf(file: Buffer): Generator<{ id: number; content: Buffer }> {
  for (let at = 0; at < file.length;) {
    const idBytes = readNumber(file, at).end - at;
    if (idBytes > 4) throw damaged('its structure is damaged');
    const id = file.readUIntBE(at, idBytes);
    const { value: size, end: start, unknown } = readNumber(file, at + idBytes);
    const isParent = PARENTS.has(id);
    if (!(unknown && isParent) && start + size > file.length) throw cutOff('its last element is incomplete');
    at = isParent ? start : start + size;
    yield { id, content: file.subarray(start, at) };
  }
}

function findOpusTrack(file: Buffer): { track: number; head: Buffer } {
  let entry: { track?: number; head?: Buffer } = {};
  for (const { id, content } of elementsOf(file)) {
    if (id === TRACK_ENTRY) entry = {};
    if (id === TRACK_NUMBER) entry.track = content.readUIntBE(0, content.length);
    if (id === CODEC_PRIVATE && content.toString('latin1', 0, 8) === 'OpusHead') entry.head = content;
    if (entry.track && entry.head) return { track: entry.track, head: entry.head };
    if (id === CLUSTER) throw unsupported('it is a WebM or Matroska file with no Opus track');
  }
  throw cutOff('it ends before its audio');
}

/** A block is a track's number, two bytes of time, one of flags, and the packet. */
function* packetsOf(file: Buffer, track: number): Generator<Buffer> {
  for (const { id, content } of elementsOf(file)) {
    if (id !== SIMPLE_BLOCK && id !== BLOCK) continue;
    const { value, end } = readNumber(content, 0);
    if (value !== track) continue;
    if (content[end + 2] & LACED) throw unsupported('it is a Matroska file with several packets a block');
    yield content.subarray(end + 3);
  }
}

export function decodeWebm(file: Buffer, limits: AudioLimits): Promise<Recording> {
  const { track, head } = findOpusTrack(file);
  return decodeOpus(parseOpusHead(head), packetsOf(file, track), limits);
}
