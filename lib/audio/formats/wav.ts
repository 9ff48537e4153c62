import type { AudioLimits } from '../limits.js';
import { damaged, unsupported, type Recording } from '../recording.js';
import { contentOf, findChunk, samplesOf } from './chunks.js';
import { decodePcm, type Coding, type PcmLayout } from './pcm.js';

const CODINGS: Partial<Record<number, Coding>> = { 1: 'signed', 3: 'float', 6: 'a-law', 7: 'mu-law' };
const EXTENSIBLE = 0xfffe;

/** The "fmt " chunk: WAVEFORMAT, WAVEFORMATEX or WAVEFORMATEXTENSIBLE. */
function parseFormat(format: Buffer, littleEndian: boolean): PcmLayout & { validBits: number } {
  const field = (offset: number, bytes: number): number => {
    if (offset + bytes > format.length) throw damaged(`its "fmt " chunk has only ${format.length} bytes`);
    return littleEndian ? format.readUIntLE(offset, bytes) : format.readUIntBE(offset, bytes);
  };
  const extensible = field(0, 2) === EXTENSIBLE;
  // Big-endian writers differ on which half of the subformat's first word holds the tag.
  const tag = extensible ? field(24, 2) || field(26, 2) : field(0, 2);
  const coding = CODINGS[tag];
  if (!coding) throw unsupported(`it is a compressed WAV file (format tag 0x${tag.toString(16)})`);

  const [channelCount, blockBytes, bits] = [field(2, 2), field(12, 2), field(14, 2)];
  const bytesPerSample = blockBytes / channelCount;
  if (!Number.isInteger(bytesPerSample) || bits === 0 || bits > 8 * bytesPerSample) {
    throw damaged(`its header is inconsistent (${channelCount} channels of ${bits} bits in ${blockBytes} bytes)`);
  }
  return {
    coding: coding === 'signed' && bytesPerSample === 1 ? 'unsigned' : coding,
    bytesPerSample,
    littleEndian,
    channelCount,
    sampleRate: field(4, 4),
    validBits: extensible ? field(18, 2) : bits,
  };
}

/** The standard pads 24 bits to 32 with a zero low byte. ALSA pads the high byte instead, under the same header. */
function isPaddedAtTop(data: Buffer): boolean {
  let lowBytes = 0;
  for (let at = 0; at + 4 <= data.length; at += 4) {
    if (data[at + 3] !== 0 && data[at + 3] !== 0xff) return false;
    lowBytes |= data[at];
  }
  return lowBytes !== 0;
}

/** RF64 keeps its 64-bit sizes in a chunk of their own. */
function rf64DataSize(file: Buffer): number {
  const sizes = contentOf(findChunk(file, 'ds64', true));
  if (sizes.length < 16) throw damaged(`its "ds64" chunk has only ${sizes.length} bytes`);
  return Number(sizes.readBigUInt64LE(8));
}

/** RIFF, its big-endian twin RIFX, and RF64. */
export function decodeWav(file: Buffer, limits: AudioLimits): Recording {
  const container = file.toString('latin1', 0, 4);
  const littleEndian = container !== 'RIFX';
  const layout = parseFormat(contentOf(findChunk(file, 'fmt ', littleEndian)), littleEndian);
  const chunk = findChunk(file, 'data', littleEndian);
  const data = samplesOf(container.endsWith('64') ? { ...chunk, size: rf64DataSize(file) } : chunk);
  if (layout.validBits === 24 && layout.bytesPerSample === 4 && layout.coding === 'signed' && isPaddedAtTop(data)) {
    layout.coding = 'signed-low-24';
  }
  return decodePcm(data, layout, limits);
}
