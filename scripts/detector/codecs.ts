import { execFileSync } from 'node:child_process';
import { resample } from '../../lib/dsp/index.js';
import { SPEECH_RATE, stackRows, type Waveform } from '../../lib/runtime/arrays.js';

export type Codec = (clips: Waveform[]) => Waveform[];

const RAW = `-f f32le -ar ${SPEECH_RATE} -ac 1`;
// Between clips, so that a codec's delay does not carry one into the next.
const GAP = new Float32Array(SPEECH_RATE / 20);

function ffmpeg(input: Uint8Array, options: string): Buffer {
  return execFileSync('ffmpeg', ['-v', 'error', ...options.split(' '), '-'], { input, maxBuffer: 2 ** 30 });
}

/** The clips go as one stream, because starting ffmpeg costs more than coding a clip. */
function ffmpegCodec(options: string): Codec {
  return (clips) => {
    const parts = clips.flatMap(({ samples }) => [samples, GAP]).map((data) => ({ data, rows: data.length, cols: 1 }));
    const coded = ffmpeg(new Uint8Array(stackRows(parts).data.buffer), `${RAW} -i - ${options}`);
    const decoded = new Float32Array(new Uint8Array(ffmpeg(coded, `-i - ${RAW}`)).buffer);
    let end = 0;
    return clips.map(({ samples }) => ({
      samples: decoded.subarray(end, (end += samples.length + GAP.length)),
      sampleRate: SPEECH_RATE,
    }));
  };
}

export const opus = (kilobits: number, application = 'audio', effort = 10): Codec =>
  ffmpegCodec(`-c:a libopus -b:a ${kilobits}k -application ${application} -compression_level ${effort} -f ogg`);
export const mp3 = ffmpegCodec('-c:a libmp3lame -b:a 24k -compression_level 7 -f mp3');
/** Like a phone's or a browser's noise suppression, this is a time-varying filter that honest users send. */
export const denoised = ffmpegCodec('-af afftdn=nr=20:nf=-40 -f wav');
export const narrowband: Codec = (clips) => clips.map((clip) => resample(resample(clip, 8000), SPEECH_RATE));
