import type { Gender } from '../corpus/manifest-row.js';
import type { Waveform } from '../runtime/arrays.js';

export type Awaitable<Value> = Value | Promise<Value>;

export interface TrainingRecording<Features> {
  speaker: string;
  gender?: Gender;
  phrase: string;
  session: string;
  features: Features;
  /** Decodes the recording again, for systems that train on altered copies. */
  audio(): Promise<Waveform>;
}

/**
 * A speaker verifier, as a study sees it. Features, backgrounds and models move between threads and into files, so
 * they are plain data (objects, arrays, typed arrays). Systems that share an `extract` or `train` function share its
 * results.
 */
export interface System<Features = unknown, Background = unknown, Model = unknown> {
  name: string;
  /** One model a speaker, from phrases that are never tested. Otherwise, one for each speaker and phrase. */
  textIndependent?: boolean;
  /** One background for each gender. Otherwise, one for all. */
  trainsByGender?: boolean;

  /**
   * Audio is 16 kHz. `undefined` is a failure to acquire. For attack audio that keeps the timing of a genuine
   * recording, `original` holds that recording's features. Without this method, the features are the audio.
   */
  extract?(this: void, audio: Waveform, original?: Features): Awaitable<Features | undefined>;
  train?(this: void, recordings: TrainingRecording<Features>[], seed: number): Awaitable<Background>;
  /** `undefined` is a failure to enrol. */
  enrol(takes: Features[], background: Background): Awaitable<Model | undefined>;
  /** `scores[recording][model]`, higher for the same speaker. -Infinity is a refusal to score. */
  score(recordings: Features[], models: Model[], background: Background): Awaitable<ArrayLike<number>[]>;
}
