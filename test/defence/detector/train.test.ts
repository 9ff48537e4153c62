import { describe, expect, it } from 'vitest';
import { gradients } from '../../../lib/defence/detector/gradients.js';
import { detectorScore, readDetector } from '../../../lib/defence/detector/index.js';
import { formatHeldOut, trainDetector } from '../../../lib/defence/detector/train.js';
import { fitNetwork } from '../../../lib/defence/detector/fit.js';
import { activations, logOdds } from '../../../lib/defence/detector/network.js';
import { describePlaces } from '../../../lib/defence/detector/places.js';
import { synthesiseUtterance } from '../../../lib/corpus/synthetic/utterance.js';
import { stackRows } from '../../../lib/runtime/arrays.js';
import { mean, syntheticWord } from '../../support/numeric.js';

/** Synthetic words, of which the spoofs are played backwards: an attack that the bundled detector never met. */
function recording(speaker, take, spoofed) {
  const audio = synthesiseUtterance({ speaker, gender: 'm', phrase: `word ${take}`, session: '1', seconds: 0.6 });
  if (spoofed) audio.samples.reverse();
  return { speaker, spoofed, audio: async () => audio };
}
const corpus = (speakers, takes) =>
  [...speakers].flatMap((speaker) =>
    Array.from({ length: 2 * takes }, (_, i) => recording(speaker, i >> 1, i % 2 === 1)),
  );

describe('training', () => {
  it('has the gradients that finite differences give', async () => {
    const { layers } = await readDetector();
    const recordings = [1, 2].map((seed) => describePlaces(syntheticWord(0.4, seed)));
    const batch = { places: stackRows(recordings), counts: recordings.map(({ rows }) => rows), targets: [0.7, 0.4] };
    const loss = () => {
      const odds = activations(layers, batch.places, batch.counts).at(-1).output.data;
      return mean(batch.targets.map((target, i) => Math.log1p(Math.exp(odds[i])) - target * odds[i]));
    };
    gradients(layers, batch).forEach(({ weights, bias }, depth) => {
      for (const [values, slopes] of [
        [layers[depth].weights.data, weights.data],
        [layers[depth].bias, bias],
      ]) {
        const steepest = slopes.map(Math.abs).indexOf(Math.max(...slopes.map(Math.abs)));
        const losses = [1, -2, 1].map((steps) => ((values[steepest] += steps * 1e-3), loss()));
        expect((losses[0] - losses[1]) / 2e-3 / slopes[steepest]).toBeCloseTo(1, 1);
      }
    });
  });

  it('goes on from a network without disturbing it', async () => {
    const { layers } = await readDetector();
    const [genuine, spoofed] = [1, 2].map((seed) => [describePlaces(syntheticWord(0.4, seed))]);
    const resumed = fitNetwork({ genuine, spoofed }, { steps: 0, seed: 1, start: layers });
    expect(logOdds(resumed, genuine[0])).toBeCloseTo(logOdds(layers, genuine[0]), 3);
  });

  it('learns a new attack, for new speakers, and the same way each time', async () => {
    const trained = await trainDetector(corpus('abcde', 6));
    expect(formatHeldOut(trained)).toContain('1 of the speakers, with 12 genuine and 12 spoofed');
    const right = await Promise.all(
      corpus('xyz', 4).map(
        async ({ audio, spoofed }) => detectorScore(trained.model, await audio()) < trained.model.threshold === spoofed,
      ),
    );
    expect(mean(right.map(Number))).toBeGreaterThan(0.9);
    expect(await trainDetector(corpus('abcde', 6))).toEqual(trained);
  });

  it('says what is missing', async () => {
    const genuine = corpus('abc', 1).filter(({ spoofed }) => !spoofed);
    await expect(trainDetector(genuine)).rejects.toThrow('spoofed recordings of two or more speakers');
    await expect(trainDetector([...genuine, recording('a', 1, true)])).rejects.toThrow('spoofed recordings');
    await expect(trainDetector([])).rejects.toThrow('genuine recordings');
  });
});
