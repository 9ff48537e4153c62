import { invalidArgument, VoxproofError } from '../runtime/error.js';
import { damaged } from './recording.js';

export interface AudioLimits {
  /** The largest file. Compressed audio is also measured as the 16-bit samples that it expands to. */
  maxBytes: number;
  maxSeconds: number;
}

export const DEFAULT_AUDIO_LIMITS: Readonly<AudioLimits> = Object.freeze({ maxBytes: 128 * 2 ** 20, maxSeconds: 600 });

const MIN_SAMPLE_RATE = 4000;
const MAX_SAMPLE_RATE = 384_000;
const MAX_CHANNELS = 8;

/** The size of a recording, as its header states it or as far as it has been decoded. */
export interface Extent {
  sampleRate: number;
  channelCount: number;
  /** Samples in each channel. */
  length: number;
}

export function resolveLimits(limits: Partial<AudioLimits> = {}): AudioLimits {
  const resolve = (name: keyof AudioLimits): number => {
    const value = limits[name] ?? DEFAULT_AUDIO_LIMITS[name];
    if (typeof value !== 'number' || !(value > 0)) throw invalidArgument('a positive number', name, value);
    return value;
  };
  return { maxBytes: resolve('maxBytes'), maxSeconds: resolve('maxSeconds') };
}

const exceeded = (cause: string): VoxproofError => new VoxproofError('LIMIT_EXCEEDED', cause);

export function checkFileSize(bytes: number, { maxBytes }: AudioLimits): void {
  if (bytes > maxBytes) throw exceeded(`it has ${bytes} bytes, and the limit is ${maxBytes}`);
}

/** Decoders call this before they allocate. */
export function checkExtent({ sampleRate, channelCount, length }: Extent, { maxBytes, maxSeconds }: AudioLimits): void {
  if (channelCount < 1) throw damaged('its header gives no channels');
  if (channelCount > MAX_CHANNELS) throw exceeded(`it has ${channelCount} channels, and the limit is ${MAX_CHANNELS}`);
  if (!(sampleRate >= MIN_SAMPLE_RATE && sampleRate <= MAX_SAMPLE_RATE)) {
    throw exceeded(
      `its sample rate is ${sampleRate} Hz, outside the limits of ${MIN_SAMPLE_RATE} to ${MAX_SAMPLE_RATE}`,
    );
  }
  if (length > maxSeconds * sampleRate) throw exceeded(`it is longer than the limit of ${maxSeconds} s`);
  if (2 * length * channelCount > maxBytes) throw exceeded(`it expands to more than the limit of ${maxBytes} bytes`);
}
