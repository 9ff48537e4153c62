/** Why an attempt can be rejected. Programs may branch on the keys. */
export const REASONS = Object.freeze({
  'not-enrolled': 'the id is not enrolled',
  locked: 'the id is locked after too many failed attempts',
  'invalid-challenge': 'the challenge is missing, wrong, used or expired',
  silence: 'the recording is silent',
  noise: 'the recording holds noise, and no voiced speech',
  tone: 'the recording holds tones, and no speech',
  'too-short': 'the recording holds too little speech',
  'too-long': 'the recording holds too much speech',
  clipped: 'the recording is badly clipped',
  'non-finite': 'the samples are far beyond full scale',
  'wrong-phrase': 'the words are not the pass-phrase, or not those of the challenge',
  'voice-mismatch': 'the voice does not match the voiceprint',
  replay: 'the recording has been heard before',
  synthetic: 'the speech seems converted or vocoded',
});

export type Reason = keyof typeof REASONS;

export interface Decision {
  accepted: boolean;
  /** A log-likelihood ratio for the voice and the words, always finite. `null` if the attempt was not scored. */
  score: number | null;
  /** `null` if the attempt was accepted. */
  reason: Reason | null;
  /** Only with the reason `locked`. */
  retryAfterSeconds?: number;
}

export function unscored(reason: Reason): Decision {
  return { accepted: false, score: null, reason };
}
