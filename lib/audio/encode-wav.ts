import type { Waveform } from '../runtime/arrays.js';
import { checkSamples, checkWaveformTypes } from './recording.js';

const HEADER_BYTES = 44;

/** A mono 16-bit WAV file. Samples beyond full scale are clipped. */
export function encodeWav({ samples, sampleRate }: Waveform): Buffer {
  checkWaveformTypes({ samples, sampleRate });
  checkSamples(samples);
  const file = Buffer.alloc(HEADER_BYTES + 2 * samples.length);
  file.write('RIFF', 0);
  file.writeUInt32LE(file.length - 8, 4);
  file.write('WAVEfmt ', 8);
  file.writeUInt32LE(16, 16); // The size of the fields up to "data"
  file.writeUInt16LE(1, 20); // Integer samples
  file.writeUInt16LE(1, 22); // Channels
  file.writeUInt32LE(sampleRate, 24);
  file.writeUInt32LE(2 * sampleRate, 28); // Bytes a second
  file.writeUInt16LE(2, 32); // Bytes a sample
  file.writeUInt16LE(16, 34); // Bits a sample
  file.write('data', 36);
  file.writeUInt32LE(2 * samples.length, 40);

  const words = new Int16Array(file.buffer, file.byteOffset + HEADER_BYTES, samples.length);
  for (let i = 0; i < samples.length; i++) {
    // Raised above zero, where truncating rounds alike for both signs.
    const raised = samples[i] * 2 ** 15 + (2 ** 15 + 0.5);
    words[i] = (raised >= 2 ** 16 ? 2 ** 16 - 1 : raised < 0 ? 0 : raised | 0) - 2 ** 15;
  }
  return file;
}
