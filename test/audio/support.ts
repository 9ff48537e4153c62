import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav } from '../../lib/audio/index.js';
import { synthesiseUtterance } from '../../lib/corpus/index.js';

export const speech = synthesiseUtterance({ speaker: 'a', gender: 'm', phrase: 'open', session: '1', seconds: 1.5 });
export const speechWav = encodeWav(speech);

export function chunk(id: string, content: Buffer, size = content.length) {
  const header = Buffer.alloc(8);
  header.write(id);
  header.writeUInt32LE(size, 4);
  return Buffer.concat([header, content, Buffer.alloc(content.length % 2)]);
}

export function formatChunk({ tag = 1, channels = 1, rate = 16000, bits = 16, block = (channels * bits) / 8 } = {}) {
  const format = Buffer.alloc(16);
  format.writeUInt16LE(tag, 0);
  format.writeUInt16LE(channels, 2);
  format.writeUInt32LE(rate, 4);
  format.writeUInt32LE(rate * block, 8);
  format.writeUInt16LE(block, 12);
  format.writeUInt16LE(bits, 14);
  return chunk('fmt ', format);
}

export const riff = (...chunks: Buffer[]) => chunk('RIFF', Buffer.concat([Buffer.from('WAVE'), ...chunks]));

export const bytesOf = (samples: Int16Array | Int32Array | Float32Array) => Buffer.from(samples.buffer);

export function sphere(fields: Record<string, string | number>, data: Buffer) {
  const lines = Object.entries(fields).map(([name, value]) =>
    typeof value === 'number' ? `${name} -i ${value}` : `${name} -s${value.length} ${value}`,
  );
  return Buffer.concat([Buffer.from(`NIST_1A\n   1024\n${lines.join('\n')}\nend_head\n`.padEnd(1024)), data]);
}

/** Has ffmpeg write many files in one run. If a name starts with "piped", the encoder cannot seek back. */
export function encodeAll(folder: string, outputs: Record<string, string>, input = speechWav) {
  const source = join(folder, 'source.wav');
  writeFileSync(source, input);
  const names = Object.keys(outputs);
  const args = names.flatMap((name, index) => [
    ...outputs[name].split(' '),
    ...(name.startsWith('piped') ? ['-seekable', '0'] : []),
    join(folder, `${index}`),
  ]);
  execFileSync('ffmpeg', ['-v', 'error', '-i', source, ...args]);
  return Object.fromEntries(names.map((name, index) => [name, readFileSync(join(folder, `${index}`))]));
}

/** In decibels, at the best delay, since not every lossy file records its encoder's. */
export function signalToError(original: Float32Array, copy: Float32Array, maxDelay = 0) {
  const errorAt = (delay: number, step: number) => {
    let sum = 0;
    for (let i = 0; i < original.length; i += step) sum += (original[i] - (copy[i + delay] ?? 0)) ** 2;
    return sum;
  };
  const errors = Array.from({ length: maxDelay + 1 }, (_, delay) => errorAt(delay, 23));
  const power = original.reduce((sum, sample) => sum + sample ** 2, 0);
  return 10 * Math.log10(power / errorAt(errors.indexOf(Math.min(...errors)), 1));
}
