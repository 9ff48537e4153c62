import { execFileSync } from 'node:child_process';
import { stackRows, SPEECH_RATE, type Waveform } from '../../lib/runtime/arrays.js';

const RAW = ['-f', 'f32le', '-ar', `${SPEECH_RATE}`, '-ac', '1'];

function ffmpeg(input: Uint8Array, ...args: string[]): Buffer {
  return execFileSync('ffmpeg', ['-v', 'error', ...args, '-'], { input, maxBuffer: 2 ** 30 });
}

/** The clips after Opus. They go as one stream, because starting ffmpeg costs more than coding a clip. */
export function throughOpus(clips: Waveform[], kilobits: number, application: 'voip' | 'audio'): Waveform[] {
  const joined = stackRows(clips.map(({ samples }) => ({ data: samples, rows: samples.length, cols: 1 }))).data;
  const codec = ['-c:a', 'libopus', '-b:a', `${kilobits}k`, '-application', application, '-f', 'ogg'];
  const coded = ffmpeg(new Uint8Array(joined.buffer), ...RAW, '-i', '-', ...codec);
  const decoded = new Float32Array(new Uint8Array(ffmpeg(coded, '-i', '-', ...RAW)).buffer);
  let end = 0;
  return clips.map(({ samples }) => ({
    samples: decoded.subarray(end, (end += samples.length)),
    sampleRate: SPEECH_RATE,
  }));
}
