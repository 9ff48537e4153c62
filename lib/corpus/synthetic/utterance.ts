import { SPEECH_RATE, type Waveform } from '../../runtime/arrays.js';
import { invalidArgument } from '../../runtime/error.js';
import { deriveSeed, Random } from '../../runtime/random.js';
import type { Gender } from '../manifest-row.js';
import { spell, type Phone } from './phones.js';
import { BLOCK, SourceFilter, type Posture } from './source-filter.js';
import { voiceOf, type Voice } from './voice.js';

/** Any names will do: each stands for a voice, a string of phones and a channel. */
export interface SyntheticUtterance {
  speaker: string;
  gender: Gender;
  phrase: string;
  session: string;
  /** With the quiet at both ends. The default is 2. */
  seconds?: number;
  seed?: number;
}

export const DEFAULT_SECONDS = 2;
const MIN_SECONDS = 0.5;
const MAX_SECONDS = 60;

/** The share of a recording that is speech, on average. */
const SPOKEN_SHARE = 0.78;

/** How far the tract moves toward its phone in one block. The sources switch faster than the formants. */
const FORMANT_GLIDE = 0.22;
const SOURCE_GLIDE = 0.35;

/** The standard deviation of the logarithm of a formant, from one saying of a phone to the next. */
const ARTICULATION_SPREAD = 0.02;

/** Below a third, the three echoes always die away. */
const MAX_ECHO = 0.15;

export function checkSeconds(seconds: number): void {
  if (!(seconds >= MIN_SECONDS && seconds <= MAX_SECONDS)) {
    throw invalidArgument(`a number from ${MIN_SECONDS} to ${MAX_SECONDS}`, 'seconds', seconds);
  }
}

interface Segment extends Posture {
  /** The block at which it ends. */
  end: number;
  pitchHz: number;
}

/** The phones with this take's timing and intonation, between two stretches of quiet. */
function perform(phones: Phone[], voice: Voice, blocks: number, random: Random): Segment[] {
  const vary = (spread: number): number => Math.exp(random.normal(0, spread));
  const spoken = blocks * SPOKEN_SHARE * random.uniform(0.93, 1.07);
  const lengths = phones.map(({ seconds }) => seconds * vary(0.15));
  const blocksPerLength = spoken / lengths.reduce((sum, length) => sum + length);
  const start = (blocks - spoken) * random.uniform(0.35, 0.6);

  let end = start;
  const segments = phones.map((phone, index) => ({
    end: (end += lengths[index] * blocksPerLength),
    resonancesHz: voice.resonancesHz(phone).map((hz) => hz * vary(ARTICULATION_SPREAD)),
    voicing: phone.voicing * vary(0.15),
    friction: phone.friction * vary(0.15),
    pitchHz: voice.pitchHz * (1.1 - (0.2 * index) / phones.length) * vary(0.05),
  }));
  const quiet = { voicing: 0, friction: 0 };
  return [{ ...segments[0], ...quiet, end: start }, ...segments, { ...segments.at(-1)!, ...quiet, end: blocks }];
}

/** Uniform white noise from −1 to 1 is `state * NOISE_SCALE`, for a linear congruential generator's 32-bit states. */
const NOISE_SCALE = 2 ** -31;
const nextState = (state: number): number => (Math.imul(state, 1664525) + 1013904223) | 0;

function speak(segments: Segment[], voice: Voice, blocks: number, random: Random): Float32Array {
  const samples = new Float32Array(blocks * BLOCK);
  for (let i = 0, state = random.integer(2 ** 31); i < samples.length; i++) {
    samples[i] = (state = nextState(state)) * NOISE_SCALE;
  }
  const tract = new SourceFilter(voice, random);
  const now = { ...segments[0], resonancesHz: [...segments[0].resonancesHz] };
  let block = 0;
  for (const goal of segments) {
    for (; block < goal.end; block++) {
      for (let i = 0; i < now.resonancesHz.length; i++) {
        now.resonancesHz[i] += FORMANT_GLIDE * (goal.resonancesHz[i] - now.resonancesHz[i]);
      }
      now.pitchHz += FORMANT_GLIDE * (goal.pitchHz - now.pitchHz);
      now.voicing += SOURCE_GLIDE * (goal.voicing - now.voicing);
      now.friction += SOURCE_GLIDE * (goal.friction - now.friction);
      tract.render(samples, block * BLOCK, now, now.pitchHz);
    }
  }
  return samples;
}

/** Three echoes that feed each other make the tail of a small room. */
function reverberate(samples: Float32Array, session: Random): void {
  const [near, middle, far] = [120, 330, 560].map((delay) => Math.round(delay * session.uniform(0.8, 1.2)));
  const gain = session.uniform(0.3, 1) * MAX_ECHO;
  for (let i = far; i < samples.length; i++) {
    samples[i] += gain * (samples[i - middle] - samples[i - near] - samples[i - far]);
  }
}

/** A session's channel colours the speech, sets its level and adds a noise floor. */
function record(samples: Float32Array, session: Random, noiseSeed: number): void {
  reverberate(samples, session);
  const [echo1, echo2] = [session.uniform(-0.4, 0.2), session.uniform(-0.2, 0.2)];
  let [previous, beforePrevious, peak] = [0, 0, 0];
  for (let i = 0; i < samples.length; i++) {
    const coloured = samples[i] + echo1 * previous + echo2 * beforePrevious;
    beforePrevious = previous;
    previous = samples[i];
    samples[i] = coloured;
    if (Math.abs(coloured) > peak) peak = Math.abs(coloured);
  }
  const level = session.uniform(0.25, 0.7);
  const gain = level / peak;
  const noiseGain = level * 10 ** (session.uniform(-48, -38) / 20) * NOISE_SCALE;
  for (let i = 0, state = noiseSeed; i < samples.length; i++) {
    samples[i] = gain * samples[i] + noiseGain * (state = nextState(state));
  }
}

/** Synthetic speech at 16 kHz, which depends on nothing but its argument. */
export function synthesiseUtterance(utterance: SyntheticUtterance): Waveform {
  const { speaker, gender, phrase, session, seconds = DEFAULT_SECONDS, seed = 0 } = utterance;
  if (gender !== 'm' && gender !== 'f') throw invalidArgument('"m" or "f"', 'gender', gender);
  checkSeconds(seconds);
  const take = deriveSeed(seed, 'take', speaker, phrase, session);
  const random = new Random(take);
  const voice = voiceOf(seed, speaker, gender, take);
  const blocks = Math.round((seconds * SPEECH_RATE) / BLOCK);
  const segments = perform(spell(seed, phrase, seconds * SPOKEN_SHARE), voice, blocks, random);
  const samples = speak(segments, voice, blocks, random);
  record(samples, new Random(deriveSeed(seed, 'channel', speaker, session)), random.integer(2 ** 31));
  return { samples, sampleRate: SPEECH_RATE };
}
