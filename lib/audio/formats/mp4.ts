import { importOptional } from '../../runtime/optional-peer.js';
import type { AudioLimits } from '../limits.js';
import { damaged, unsupported, type Recording } from '../recording.js';
import { codecOf, findAudioTrack, packetsOf, type Track } from './mp4-track.js';
import { decodeOpus } from './opus.js';
import { decodeParts, type StreamingCodec } from './pieces.js';

/** The object types of AAC, in MPEG-4 and in MPEG-2. */
const AAC_TYPES = [0x40, 0x66, 0x67, 0x68];
const MAX_ALAC_PACKET_LENGTH = 16384;

/** The content of the box, within the track's description, that configures its codec. */
function configurationOf(track: Track, type: string): Buffer {
  const description = track.get('stsd')!;
  const at = description.lastIndexOf(type);
  if (at < 16) throw damaged(`it has no "${type}" box`);
  return description.subarray(at + 4, at - 4 + description.readUInt32BE(at - 4));
}

/** The content of a descriptor: what follows a tag and a size of seven bits a byte. */
function descriptorAt(bytes: Buffer, at: number): Buffer {
  let size = 0;
  do size = size * 128 + (bytes[++at] & 127);
  while (bytes[at] >= 128);
  return bytes.subarray(at + 1, at + 1 + size);
}

/** The stream's descriptor holds the decoder's, which holds the AudioSpecificConfig (ISO/IEC 14496-1). */
function aacOptions(track: Track): { asc: Buffer } {
  const decoder = descriptorAt(descriptorAt(configurationOf(track, 'esds'), 4), 3);
  if (!AAC_TYPES.includes(decoder[0])) throw unsupported('it is an MP4 file whose audio is not AAC');
  return { asc: descriptorAt(decoder, 13) };
}

function alacOptions(track: Track): { alac: Buffer } {
  const alac = configurationOf(track, 'alac').subarray(4, 28);
  if (alac.readUInt32BE(0) > MAX_ALAC_PACKET_LENGTH) throw damaged('its "alac" box is damaged');
  return { alac };
}

/**
 * The decoder gives nothing for a packet that it cannot read. It rightly gives nothing only for the first, and for those
 * within the encoder's delay.
 */
function refusingDamage(codec: StreamingCodec, delaySeconds: number): StreamingCodec {
  let [packets, leading, packetSeconds] = [0, 0, 0];
  return {
    decode(packet) {
      const piece = codec.decode(packet);
      packets++;
      if (piece.channelData.length > 0)
        packetSeconds = Math.max(packetSeconds, piece.channelData[0].length / piece.sampleRate);
      else if (++leading < packets) throw damaged(`packet ${packets} is damaged`);
      return piece;
    },
    flush() {
      if (leading > 1 && leading > Math.round(delaySeconds / packetSeconds))
        throw damaged(`one of its first ${leading} packets is damaged`);
      return codec.flush();
    },
    free: () => codec.free(),
  };
}

/** M4A, as phones and browsers record it. */
export async function decodeMp4(file: Buffer, limits: AudioLimits): Promise<Recording> {
  const track = findAudioTrack(file);
  const packets = packetsOf(file, track);
  if (codecOf(track) === 'Opus') {
    const head = configurationOf(track, 'dOps');
    const options = { channels: head[1], preSkip: head.readUInt16BE(2), outputGain: head.readInt16BE(8) };
    return decodeOpus(options, packets, limits);
  }
  const options = codecOf(track) === 'alac' ? alacOptions(track) : aacOptions(track);
  const peer = await importOptional('M4A audio', '@audio/decode-aac', import('@audio/decode-aac'));
  // One edit trims the encoder's delay and padding. The peer would allocate for as many as the list claims.
  const elst = track.get('elst')?.readUInt32BE(4) === 1 ? track.get('elst') : undefined;
  const { start = 0, duration = Infinity } =
    peer.gapless({ ...options, elst, mdhd: track.get('mdhd'), mvhd: track.get('mvhd') }) ?? {};
  // The padding is trimmed here, since a packet that the peer trimmed away would look damaged.
  const codec = refusingDamage(await peer.decoder({ ...options, gapless: { start } }), start);
  const { channels, sampleRate } = decodeParts(codec, packets, limits);
  return { channels: channels.map((samples) => samples.subarray(0, Math.round(duration * sampleRate))), sampleRate };
}
