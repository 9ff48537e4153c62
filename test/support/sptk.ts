import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Matrix, Waveform } from '../../lib/runtime/arrays.js';
import { frameShift, PCM_SCALE } from '../reference/vocoder/frames.js';
import { lacks } from './programs.js';

// SPTK 3.9, as Debian installs it, with the settings of our vocoder. It works on samples scaled to ±32768.
const PROGRAMS = '/usr/libexec/sptk/bin';

export const noSptk = lacks(join(PROGRAMS, 'mcep'));

function run(pipeline: string, input: Float32Array) {
  const env = { ...process.env, PATH: PROGRAMS + delimiter + process.env.PATH };
  const output = execFileSync('bash', ['-o', 'pipefail', '-c', pipeline], { input, env, maxBuffer: 2 ** 28 });
  return new Float32Array(new Uint8Array(output).buffer);
}

const toPcm = (samples: Float32Array) => samples.map((sample) => sample * PCM_SCALE);

export function sptkMelCepstrum({ samples, sampleRate }: Waveform, { order = 30, alpha = 0.42 } = {}): Matrix {
  const length = Math.round(sampleRate / 40);
  const size = 2 ** Math.ceil(Math.log2(length));
  const data = run(
    `frame -l ${length} -p ${frameShift(sampleRate)} | window -l ${length} -L ${size} | ` +
      `mcep -l ${size} -m ${order} -a ${alpha} -e 1e-3`,
    toPcm(samples),
  );
  return { data, rows: data.length / (order + 1), cols: order + 1 };
}

/** In Hz. SPTK's windows start at a frame's centre, so its frame t lines up with our frame t + 1. */
export const sptkPitch = ({ samples, sampleRate }: Waveform) =>
  run(`pitch -a 0 -s ${sampleRate / 1000} -p ${frameShift(sampleRate)} -L 60 -H 400 -o 1`, toPcm(samples));

/** At 16 kHz, up to the last frame's centre. Pulses are √period high, and unvoiced samples are ±1. */
export const sptkExcitation = (f0: Float32Array) =>
  run(
    'excite -p 80',
    f0.map((hz) => hz && 16000 / hz),
  );

/** Up to the last frame's centre. */
export function sptkMlsaFilter({ samples, sampleRate }: Waveform, melCepstrum: Matrix, alpha = 0.42) {
  const folder = mkdtempSync(join(tmpdir(), 'voxproof-sptk-'));
  try {
    const file = join(folder, 'mcep');
    writeFileSync(file, melCepstrum.data);
    const shift = frameShift(sampleRate);
    const used = samples.subarray(0, (melCepstrum.rows - 1) * shift);
    return run(`mlsadf -m ${melCepstrum.cols - 1} -a ${alpha} -p ${shift} -P 5 '${file}'`, used);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
