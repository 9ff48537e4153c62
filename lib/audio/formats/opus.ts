import { createOpusDecoder, type DecodedOpus, type OpusOptions, type OpusPacketDecoder } from '@audio/decode-opus/core';
import { checkExtent, type AudioLimits } from '../limits.js';
import { damaged, type Recording } from '../recording.js';
import { joinPieces } from './pieces.js';

/** Opus counts time at this rate, whatever was recorded. */
export const OPUS_RATE = 48000;

/** The "OpusHead" packet (RFC 7845, section 5.1). */
export function parseOpusHead(head: Buffer): OpusOptions & { preSkip: number } {
  const channels = head[9];
  const basic = { channels, preSkip: head.readUInt16LE(10), outputGain: head.readInt16LE(16) };
  if (head[18] === 0) return basic;
  const channelMappingTable = head.subarray(21, 21 + channels);
  return { ...basic, streamCount: head[19], coupledStreamCount: head[20], channelMappingTable };
}

function* decodePackets(codec: OpusPacketDecoder, packets: Iterable<Buffer>): Generator<DecodedOpus> {
  for (const packet of packets) {
    const piece = codec.decodeFrames([packet]);
    if (piece.errors.length > 0) throw damaged(`Opus packet ${piece.errors[0].frameNumber + 1} is damaged`);
    yield piece;
  }
}

export async function decodeOpus(
  options: OpusOptions,
  packets: Iterable<Buffer>,
  limits: AudioLimits,
): Promise<Recording> {
  checkExtent({ sampleRate: OPUS_RATE, channelCount: options.channels, length: 0 }, limits);
  const codec = await createOpusDecoder();
  try {
    codec.configure(options);
    return joinPieces(decodePackets(codec, packets), limits);
  } finally {
    codec.free();
  }
}
