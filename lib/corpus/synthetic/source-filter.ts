import { SPEECH_RATE } from '../../runtime/arrays.js';
import type { Random } from '../../runtime/random.js';
import type { Voice } from './voice.js';

/** The controls change once a block: every 5 ms. */
export const BLOCK = 80;

/** Where the vocal tract is at one moment, or where a phone would take it. */
export interface Posture {
  /** Six formants, then the centre of the friction. */
  resonancesHz: number[];
  voicing: number;
  friction: number;
}

const MAX_RESONANCE_HZ = 0.47 * SPEECH_RATE;
const FRICTION_BANDWIDTH_HZ = 1100;
const FRICTION_LEVEL = 0.16;
const JITTER = 0.01;
const SHIMMER = 0.08;

/** Two poles, y[n] = a·x[n] + b·y[n−1] + c·y[n−2], where `a` passes 0 Hz unchanged. */
class Resonator {
  a = 0;
  b = 0;
  last = 0;
  beforeLast = 0;
  readonly c: number;
  readonly #radius: number;

  constructor(bandwidthHz: number) {
    this.#radius = Math.exp((-Math.PI * bandwidthHz) / SPEECH_RATE);
    this.c = -(this.#radius ** 2);
  }

  tune(hz: number): void {
    this.b = 2 * this.#radius * Math.cos((2 * Math.PI * Math.min(hz, MAX_RESONANCE_HZ)) / SPEECH_RATE);
    this.a = 1 - this.b - this.c;
  }
}

/** Three in one loop, since each alone would leave the CPU waiting on its own last output. */
function resonate(block: Float64Array, p: Resonator, q: Resonator, r: Resonator): void {
  let { last: p1, beforeLast: p2 } = p;
  let { last: q1, beforeLast: q2 } = q;
  let { last: r1, beforeLast: r2 } = r;
  const { a: pa, b: pb, c: pc } = p;
  const { a: qa, b: qb, c: qc } = q;
  const { a: ra, b: rb, c: rc } = r;
  for (let i = 0; i < BLOCK; i += 2) {
    p2 = pa * block[i] + pc * p2 + pb * p1;
    q2 = qa * p2 + qc * q2 + qb * q1;
    block[i] = r2 = ra * q2 + rc * r2 + rb * r1;
    p1 = pa * block[i + 1] + pc * p1 + pb * p2;
    q1 = qa * p1 + qc * q1 + qb * q2;
    block[i + 1] = r1 = ra * q1 + rc * r1 + rb * r2;
  }
  p.last = p1;
  p.beforeLast = p2;
  q.last = q1;
  q.beforeLast = q2;
  r.last = r1;
  r.beforeLast = r2;
}

/** A glottal source through six formants, beside a source of friction with one resonance of its own. */
export class SourceFilter {
  readonly #formants: Resonator[];
  readonly #friction = new Resonator(FRICTION_BANDWIDTH_HZ);
  readonly #block = new Float64Array(BLOCK);
  /** From 0 to 1 through a pitch period. */
  #phase = 0.5;
  #pulseRate = 1;
  #pulseLevel = 1;

  constructor(
    private readonly voice: Voice,
    private readonly random: Random,
  ) {
    this.#formants = voice.bandwidthsHz.map((hz) => new Resonator(hz));
  }

  /** Replaces the block of unit white noise at `start` with speech, which that noise helps to excite. */
  render(samples: Float32Array, start: number, posture: Posture, pitchHz: number): void {
    const formants = this.#formants;
    for (let i = 0; i < formants.length; i++) formants[i].tune(posture.resonancesHz[i]);
    this.#excite(samples, start, posture.voicing, pitchHz / SPEECH_RATE);
    resonate(this.#block, formants[0], formants[1], formants[2]);
    resonate(this.#block, formants[3], formants[4], formants[5]);
    this.#friction.tune(posture.resonancesHz[formants.length]);
    this.#mixFriction(samples, start, FRICTION_LEVEL * posture.friction);
  }

  /** While the glottis is open, for t from 0 to 1, the flow is t² − t³, and the lips radiate its derivative. */
  #excite(noise: Float32Array, start: number, gain: number, step: number): void {
    const block = this.#block;
    const { breathiness, openQuotient } = this.voice;
    const perOpenPhase = 1 / openQuotient;
    let phase = this.#phase;
    let advance = step * this.#pulseRate;
    let level = gain * this.#pulseLevel;
    for (let i = 0; i < BLOCK; i++) {
      phase += advance;
      if (phase >= 1) {
        phase -= 1;
        advance = step * (this.#pulseRate = 1 + this.random.uniform(-JITTER, JITTER));
        level = gain * (this.#pulseLevel = 1 + this.random.uniform(-SHIMMER, SHIMMER));
      }
      const t = phase * perOpenPhase;
      let pulse = 0;
      if (t < 1) pulse = t * (2 - 3 * t);
      // Closure falls between samples; rounding it to one would roughen the voice.
      else if (phase - openQuotient < advance) pulse = (phase - openQuotient) / advance - 1;
      block[i] = level * (pulse + breathiness * noise[start + i]);
    }
    this.#phase = phase;
  }

  #mixFriction(samples: Float32Array, start: number, level: number): void {
    const block = this.#block;
    const { b, c } = this.#friction;
    let { last, beforeLast } = this.#friction;
    for (let i = 0; i < BLOCK; i++) {
      const next = samples[start + i] + c * beforeLast + b * last;
      samples[start + i] = block[i] + level * (next - beforeLast);
      beforeLast = last;
      last = next;
    }
    this.#friction.last = last;
    this.#friction.beforeLast = beforeLast;
  }
}
