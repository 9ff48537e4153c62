import { deriveSeed, Random } from '../../runtime/random.js';
import type { Gender } from '../manifest-row.js';
import type { Phone } from './phones.js';

/** How one speaker sounds in one take. */
export interface Voice {
  pitchHz: number;
  /** The share of a pitch period for which the glottis is open. */
  openQuotient: number;
  /** The level of noise in the glottal source. */
  breathiness: number;
  bandwidthsHz: number[];
  /** The six formants of a phone, then the centre of its friction. */
  resonancesHz: (phone: Phone) => number[];
}

const AVERAGES = {
  m: { pitchHz: 115, tractScale: 1, openQuotient: 0.5 },
  f: { pitchHz: 205, tractScale: 1.16, openQuotient: 0.62 },
};

const UPPER_FORMANTS_HZ = [3500, 4500, 5600];
const BANDWIDTHS_HZ = [80, 100, 150, 220, 300, 450];

/** Standard deviations of the logarithm of each trait, among speakers of one gender. */
const SPREAD = { pitch: 0.12, tract: 0.045, formant: 0.045, accent: 0.065, bandwidth: 0.2, glottis: 0.12, breath: 0.4 };

/** How far a take strays from its speaker, as a share of those spreads. This sets the corpus's error rates. */
const TAKE_SPREAD = 0.55;

/** `take` is the seed of one recording. */
export function voiceOf(seed: number, speaker: string, gender: Gender, take: number): Voice {
  /** A source of factors near 1, each part the speaker's own and part the take's. */
  const traits = (topic: string): ((spread: number) => number) => {
    const own = new Random(deriveSeed(seed, 'speaker', speaker, topic));
    const passing = new Random(deriveSeed(take, topic));
    return (spread) => Math.exp(spread * (own.normal() + TAKE_SPREAD * passing.normal()));
  };
  const average = AVERAGES[gender];
  const trait = traits('voice');
  const tractScale = average.tractScale * trait(SPREAD.tract);
  const scales = Array.from({ length: BANDWIDTHS_HZ.length + 1 }, () => tractScale * trait(SPREAD.formant));
  return {
    pitchHz: average.pitchHz * trait(SPREAD.pitch),
    openQuotient: Math.min(0.9, average.openQuotient * trait(SPREAD.glottis)),
    breathiness: 0.04 * trait(SPREAD.breath),
    bandwidthsHz: BANDWIDTHS_HZ.map((hz) => hz * trait(SPREAD.bandwidth)),
    resonancesHz: (phone) => {
      const accent = traits(phone.name);
      const averageHz = [...phone.formantsHz, ...UPPER_FORMANTS_HZ, phone.frictionHz];
      return averageHz.map((hz, index) => hz * scales[index] * accent(SPREAD.accent));
    },
  };
}
