import { cutOff, damaged, unsupported } from '../recording.js';

const PARENTS = new Set(['moov', 'trak', 'edts', 'mdia', 'minf', 'stbl', 'moof', 'traf']);
const CODECS = new Set(['mp4a', 'alac', 'Opus']);

/** A track's boxes (ISO/IEC 14496-12) by type, with the movie's header. */
export type Track = Map<string, Buffer>;

type Place = [offset: number, size: number];

/** Boxes in the file's order, each parent before its children. */
function* boxesOf(file: Buffer): Generator<{ type: string; at: number; content: Buffer }> {
  for (let at = 0; at < file.length;) {
    if (at + 8 > file.length) throw cutOff('its last box is incomplete');
    const type = file.toString('latin1', at + 4, at + 8);
    const isLong = file.readUInt32BE(at) === 1;
    const start = at + (isLong ? 16 : 8);
    const end = at + (isLong ? Number(file.readBigUInt64BE(at + 8)) : file.readUInt32BE(at) || file.length - at);
    if (end < start) throw damaged('its structure is damaged');
    if (end > file.length) throw cutOff('its last box is incomplete');
    yield { type, at, content: file.subarray(start, end) };
    at = PARENTS.has(type) ? start : end;
  }
}

export const codecOf = (track: Track): string => track.get('stsd')?.toString('latin1', 12, 16) ?? '';

export function findAudioTrack(file: Buffer): Track {
  const movie: Track = new Map();
  let track = movie;
  for (const { type, content } of boxesOf(file)) {
    if (type === 'trak' && CODECS.has(codecOf(track))) break;
    if (type === 'trak') track = new Map(movie);
    if (/^(mvhd|tkhd|elst|mdhd|st..|co64)$/.test(type)) track.set(type, content);
  }
  if (track === movie) throw cutOff('its index is missing');
  if (!CODECS.has(codecOf(track))) throw unsupported('it is an MP4 file with no AAC, ALAC or Opus track');
  return track;
}

/** Packets lie in chunks. Three tables give the packets' sizes, the chunks' offsets, and runs of equally full chunks. */
function* indexedPlaces(track: Track): Generator<Place> {
  const [sizes, runs, offsets] = [track.get('stsz'), track.get('stsc'), track.get('stco') ?? track.get('co64')];
  if (!sizes || !runs || !offsets) throw damaged('its index is incomplete');
  const count = sizes.readUInt32BE(8);
  for (let packet = 0, chunk = 0, run = 0; packet < count; chunk++) {
    if (run + 1 < runs.readUInt32BE(4) && runs.readUInt32BE(20 + 12 * run) === chunk + 1) run++;
    let offset = track.has('stco')
      ? offsets.readUInt32BE(8 + 4 * chunk)
      : Number(offsets.readBigUInt64BE(8 + 8 * chunk));
    for (const end = Math.min(count, packet + runs.readUInt32BE(12 + 12 * run)); packet < end; packet++) {
      const size = sizes.readUInt32BE(4) || sizes.readUInt32BE(12 + 4 * packet);
      yield [offset, size];
      offset += size;
    }
  }
}

/** Reads a box's optional fields in order: each is present if its bit is set in the box's flags. */
function optionalFields(box: Buffer): (flag: number, bytes?: number) => number | undefined {
  let at = 8;
  return (flag, bytes = 4) => (box.readUInt32BE(0) & flag ? box.readInt32BE((at += bytes) - 4) : undefined);
}

/** A live recorder writes fragments, each with a header ("tfhd") and runs of packets ("trun"). */
function* fragmentPlaces(file: Buffer, track: Track): Generator<Place> {
  const header = track.get('tkhd');
  const id = header?.readUInt32BE(header[0] === 1 ? 20 : 12);
  let [fragmentAt, base, offset, usualSize, isOurs] = [0, 0, 0, 0, false];
  for (const { type, at, content } of boxesOf(file)) {
    const field = optionalFields(content);
    if (type === 'moof') fragmentAt = at;
    if (type === 'tfhd') {
      isOurs = content.readUInt32BE(4) === id;
      offset = base = field(0x1, 8) ?? fragmentAt;
      usualSize = [0x2, 0x8, 0x10].map((flag) => field(flag))[2] ?? 0;
    }
    if (type !== 'trun' || !isOurs) continue;
    const [fromBase] = [0x1, 0x4].map((flag) => field(flag));
    if (fromBase !== undefined) offset = base + fromBase;
    for (let left = content.readUInt32BE(4); left > 0; left--) {
      const size = [0x100, 0x200, 0x400, 0x800].map((flag) => field(flag))[1] ?? usualSize;
      yield [offset, size];
      offset += size;
    }
  }
}

/** No table is trusted: the packets must fit in the file, which bounds the work. */
export function* packetsOf(file: Buffer, track: Track): Generator<Buffer> {
  let total = 0;
  for (const places of [indexedPlaces(track), fragmentPlaces(file, track)]) {
    for (const [offset, size] of places) {
      if (offset + size > file.length) throw cutOff('its index runs past its end');
      if (offset < 0 || size <= 0 || (total += size) > file.length) throw damaged('its index is damaged');
      yield file.subarray(offset, offset + size);
    }
  }
  if (total === 0) throw cutOff('it ends before its audio');
}
