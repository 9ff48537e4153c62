import { checkExtent, type AudioLimits } from '../limits.js';
import { damaged, type Recording } from '../recording.js';

interface Piece {
  channelData: Float32Array[];
  sampleRate: number;
}

/** Joins what a codec decodes piece by piece, and stops it at the limits, whatever length the container states. */
export function joinPieces(pieces: Iterable<Piece>, limits: AudioLimits): Recording {
  const kept: Piece[] = [];
  let length = 0;
  for (const piece of pieces) {
    if (piece.channelData.length === 0) continue;
    kept.push(piece);
    length += piece.channelData[0].length;
    checkExtent({ sampleRate: piece.sampleRate, channelCount: piece.channelData.length, length }, limits);
  }
  if (kept.length === 0) throw damaged('it holds no audio');

  const channels = kept[0].channelData.map((_, channel) => {
    const samples = new Float32Array(length);
    let at = 0;
    for (const { channelData } of kept) {
      samples.set(channelData[channel], at);
      at += channelData[channel].length;
    }
    return samples;
  });
  return { channels, sampleRate: kept[0].sampleRate };
}

export interface StreamingCodec {
  decode(part: Uint8Array): Piece;
  flush(): Piece;
  free(): void;
}

/** Feeds a codec its packets or pages one at a time, then frees it. */
export function decodeParts(codec: StreamingCodec, parts: Iterable<Buffer>, limits: AudioLimits): Recording {
  function* pieces(): Generator<Piece> {
    for (const part of parts) yield codec.decode(part);
    yield codec.flush();
  }
  try {
    return joinPieces(pieces(), limits);
  } finally {
    codec.free();
  }
}
