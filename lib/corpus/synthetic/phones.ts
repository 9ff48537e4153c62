import { deriveSeed, Random } from '../../runtime/random.js';

/** A sound that all voices share, as a man of average size makes it. */
export interface Phone {
  name: string;
  /** The first three formants. */
  formantsHz: readonly [number, number, number];
  /** The levels of the two sources, where a vowel's voicing is 1. */
  voicing: number;
  friction: number;
  /** The centre of the friction's spectrum. */
  frictionHz: number;
  /** Its typical length. */
  seconds: number;
}

const vowel = (name: string, ...formantsHz: [number, number, number]): Phone => ({
  name,
  formantsHz,
  voicing: 1,
  friction: 0,
  frictionHz: 4000,
  seconds: 0.13,
});

const sonorant = (name: string, ...formantsHz: [number, number, number]): Phone => ({
  ...vowel(name, ...formantsHz),
  voicing: 0.5,
  seconds: 0.07,
});

const fricative = (name: string, frictionHz: number, friction: number, voicing: number): Phone => ({
  name,
  formantsHz: [320, 1500, 2550],
  voicing,
  friction,
  frictionHz,
  seconds: 0.09,
});

const VOWELS = [
  vowel('i', 280, 2250, 2950),
  vowel('e', 420, 1980, 2600),
  vowel('ae', 660, 1700, 2420),
  vowel('a', 730, 1120, 2450),
  vowel('o', 520, 860, 2420),
  vowel('u', 320, 880, 2260),
  vowel('er', 490, 1350, 1750),
  vowel('uh', 560, 1400, 2500),
];

const CONSONANTS = [
  sonorant('m', 270, 1050, 2200),
  sonorant('n', 270, 1600, 2650),
  sonorant('l', 350, 1100, 2850),
  sonorant('r', 340, 1100, 1500),
  sonorant('w', 300, 680, 2200),
  fricative('s', 5400, 1, 0),
  fricative('sh', 2900, 1, 0),
  fricative('z', 5000, 0.6, 0.35),
  fricative('x', 1500, 0.6, 0),
];

/** Consonants and vowels in turn, chosen by the phrase's name, until they fill `seconds`. */
export function spell(seed: number, phrase: string, seconds: number): Phone[] {
  const random = new Random(deriveSeed(seed, 'phrase', phrase));
  const phones: Phone[] = [];
  for (let filled = 0; filled < seconds;) {
    const syllable = [random.pick(CONSONANTS), random.pick(VOWELS)];
    phones.push(...syllable);
    filled += syllable[0].seconds + syllable[1].seconds;
  }
  return phones;
}
