// What does a stolen fingerprint give away? Tries to make speech from one.
import { takeFingerprint, type Fingerprint } from '../../lib/defence/fingerprint.js';
import { addNoise, amplify, inverseRealFft, signalLevel } from '../../lib/dsp/index.js';
import { zeroMatrix } from '../../lib/runtime/arrays.js';
import { Random } from '../../lib/runtime/random.js';
import { compare, makeTemplate, readSpeakerModel, thresholdFor } from '../../lib/speaker/default/index.js';
import { percent, shareOf, waveform } from './alterations.js';
import { usable, type Material } from './speakers.js';

// The fingerprint's layout, in samples at 16 kHz.
const [WINDOW, SHIFT, FIRST_BIN, BINS] = [2048, 512, 26, 256];
const MARGIN_FRAMES = 8;

/** Neighbouring bins of one harmonic advance alike, so their agreement stands in for the magnitude. */
function rebuild({ times, signs }: Fingerprint): Float32Array {
  const sign = (row: number, bit: number): number => 1 - 2 * ((signs[(row * BINS) / 4 + (bit >> 3)] >> (bit & 7)) & 1);
  const random = new Random(1);
  const spectra = zeroMatrix(times.length, WINDOW + 2);
  for (let row = 0; row < times.length; row++) {
    for (let bin = 3; bin < BINS - 3; bin++) {
      let [real, imag] = [0, 0];
      for (let near = bin - 3; near <= bin + 3; near++)
        [real, imag] = [real + sign(row, near), imag + sign(row, BINS + near)];
      const magnitude = (real * real + imag * imag) ** 3 / (FIRST_BIN + bin);
      spectra.data.set(
        [random.normal(0, magnitude), random.normal(0, magnitude)],
        row * spectra.cols + 2 * (FIRST_BIN + bin),
      );
    }
  }
  const frames = inverseRealFft(spectra).data;
  const samples = new Float32Array((times[times.length - 1] + 2 * MARGIN_FRAMES) * SHIFT);
  times.forEach((time, row) => {
    for (let n = 0; n < WINDOW; n++) {
      samples[(time + MARGIN_FRAMES) * SHIFT + n] += frames[row * WINDOW + n] * Math.sin((Math.PI * n) / WINDOW) ** 2;
    }
  });
  return addNoise(amplify(samples, 0.5 / signalLevel(samples).peak), 1, 1e-3);
}

export async function measureRebuilding({ speakers }: Material): Promise<void> {
  const model = await readSpeakerModel();
  const vocabularies = speakers.map(({ phrases }) =>
    phrases.map(({ enrol }) => makeTemplate(model, enrol.flatMap(usable))),
  );
  const sources = {
    'the recording': (take: Float32Array) => take,
    'rebuilt from its fingerprint': (take: Float32Array) => rebuild(takeFingerprint(waveform(take))),
  };
  console.table(
    Object.entries(sources).map(([audio, make]) => {
      const trials = speakers.flatMap(({ phrases }, speaker) =>
        phrases.map(({ test }, word) => {
          const scores = usable(make(test[0])).flatMap((features) =>
            compare(model, features, vocabularies[speaker]).map(({ score }) => score),
          );
          return { accepted: scores[word] >= thresholdFor(model), recognised: scores[word] === Math.max(...scores) };
        }),
      );
      return {
        audio,
        trials: trials.length,
        accepted: percent(shareOf(trials, ({ accepted }) => accepted)),
        "fits its own word best of the speaker's": percent(shareOf(trials, ({ recognised }) => recognised)),
      };
    }),
  );
}
