import * as Plot from '@observablehq/plot';
import { encode } from 'fast-png';
import { powerSpectrogram, signalLevel } from '../../dsp/index.js';
import type { Waveform } from '../../runtime/arrays.js';
import type { Example } from '../examples.js';
import { BASELINE, conditionName, filePart } from '../names.js';
import { axis, chart, CHART_WIDTH, GREY, type Figure } from './chart.js';

const RANGE_DB = 70;
const FINEST_SHIFT_MS = 4;
const MARGINS = { marginTop: 6, marginRight: 12, marginBottom: 38, marginLeft: 38 };
const WIDTH = CHART_WIDTH - MARGINS.marginLeft - MARGINS.marginRight;
const HEIGHT = 130;

const secondsOf = ({ samples, sampleRate }: Waveform): number => samples.length / sampleRate;

/** A greyscale PNG, black at the recording's peak, with the lowest frequency at the bottom. */
export function spectrogramImage(audio: Waveform): Uint8Array {
  const frameShiftMs = Math.max(FINEST_SHIFT_MS, (1000 * secondsOf(audio)) / WIDTH);
  const {
    data,
    rows: frames,
    cols: bins,
  } = powerSpectrogram(audio, { window: 'hann', frameLengthMs: 16, frameShiftMs });
  const peak = signalLevel(data).peak || 1;
  const width = Math.max(frames, 1);
  const pixels = new Uint8ClampedArray(width * bins).fill(255);
  for (let frame = 0; frame < frames; frame++) {
    for (let bin = 0; bin < bins; bin++) {
      pixels[(bins - 1 - bin) * width + frame] = (-2550 / RANGE_DB) * Math.log10(data[frame * bins + bin] / peak);
    }
  }
  return encode({ width, height: bins, data: pixels, channels: 1 });
}

export function exampleName(example: Example): string {
  return example.attack === BASELINE.attack ? 'Genuine' : conditionName(example);
}

export function spectrogramFigure(example: Example): Figure {
  const { attack, trainSize, speaker, target, phrase, audio } = example;
  const image = `data:image/png;base64,${Buffer.from(spectrogramImage(audio)).toString('base64')}`;
  const svg = chart(exampleName(example), {
    ...MARGINS,
    height: HEIGHT + MARGINS.marginTop + MARGINS.marginBottom,
    x: { ...axis('Time (s)'), grid: false, domain: [0, secondsOf(audio)], ticks: 6 },
    y: { ...axis('kHz'), grid: false, domain: [0, audio.sampleRate / 2000], ticks: 4 },
    marks: [
      Plot.image([0], { src: image, frameAnchor: 'middle', width: WIDTH, height: HEIGHT, preserveAspectRatio: 'none' }),
      Plot.frame({ stroke: GREY }),
    ],
  });
  return {
    name: ['spectrogram', filePart(attack), ...(trainSize === null ? [] : [trainSize])].join('-'),
    caption: `Speaker ${speaker} saying “${phrase}”${speaker === target ? '' : `, passed off as ${target}`}.`,
    svg,
  };
}
