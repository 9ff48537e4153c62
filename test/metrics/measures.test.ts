import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as metrics from '../../lib/metrics/index.js';
import { calibrateByPooling, plainCllr } from '../reference/metrics/calibration.js';
import { eerAndMinDcf } from '../reference/metrics/error-rates.js';
import { normalScores } from './support.js';

const { DETECTION_COSTS, equalErrorRate, minDcf } = metrics;

const tiedScore = fc.integer({ min: -6, max: 6 });
const anyScore = fc.oneof(tiedScore, fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constant(-Infinity));
const tiedScores = fc.array(tiedScore, { minLength: 1, maxLength: 40, size: 'max' });
const anyScores = fc.array(anyScore, { minLength: 1, maxLength: 40, size: 'max' });
const accepted = (scores: number[], threshold: number) =>
  scores.filter((score) => score >= threshold).length / scores.length;

// Unit normals at ±1: the EER is Φ(−1), and 2·score is the true log-likelihood ratio.
const genuine = normalScores(40_000, 1, 1);
const impostor = normalScores(60_000, -1, 2);

describe('sortScores', () => {
  const shapes: Record<string, (value: number, index: number) => number> = {
    normal: (value) => value,
    tied: Math.round,
    constant: () => 3,
    'heavy-tailed': (value) => Math.exp(100 * value),
    saturated: (value) => 1 / (1 + Math.exp(-30 * value)),
    'with outliers': (value, index) => (index % 100 === 0 ? Math.sign(value) * Number.MAX_VALUE : value),
    'mostly failed': (value, index) => (index % 4 === 1 ? value : -Infinity),
    tiny: (value) => value * 1e-320,
  };

  it.each(Object.keys(shapes))('orders %s scores however they are read, and leaves them unchanged', (shape) => {
    const scores = genuine.map(shapes[shape]).map((score) => score + 0);
    const before = scores.slice();
    const expected = scores.slice().sort();
    const sorted = metrics.sortScores(scores);
    for (const rank of [0, 17, 20_000, 39_990, 39_999]) {
      expect(sorted.at(rank)).toBe(expected[rank]);
      expect(sorted.rejectedAt(expected[rank])).toBe(expected.indexOf(expected[rank]));
    }
    expect(sorted.toArray().every((score, rank) => score === expected[rank])).toBe(true);
    expect(scores.every((score, index) => score === before[index])).toBe(true);
  });

  it.each([[[]], [[1, NaN]], [[Infinity]], [['1']], [undefined]])('refuses %j', (scores) => {
    expect(() => equalErrorRate([1], scores as number[])).toThrow(/for impostor/);
  });
});

describe('EER and minDCF', () => {
  it('agree with trying every threshold, and the threshold gives the stated rates', () => {
    const property = fc.property(
      anyScores,
      anyScores,
      fc.constantFrom(...Object.values(DETECTION_COSTS)),
      (g, i, costs) => {
        const expected = eerAndMinDcf(g, i, costs);
        const { eer, threshold, far, frr } = equalErrorRate(g, i);
        expect(eer).toBeCloseTo(expected.eer, 12);
        expect(minDcf(g, i, costs)).toBeCloseTo(expected.minDcf, 12);
        expect(metrics.errorRates(g, i, threshold)).toEqual({ far, frr });
        expect(far).toBe(accepted(i, threshold));
      },
    );
    fc.assert(property, { numRuns: 1000 });
  });

  it('agree with the reference and the closed form on many Float32 scores', () => {
    const classes = [Float32Array.from(genuine), Float32Array.from(impostor)] as const;
    const expected = eerAndMinDcf(...classes, DETECTION_COSTS.sre2006);
    expect(equalErrorRate(...classes).eer).toBeCloseTo(expected.eer, 12);
    expect(minDcf(...classes, DETECTION_COSTS.sre2006)).toBeCloseTo(expected.minDcf, 12);
    expect(expected.eer).toBeCloseTo(0.158655, 2);
  });

  it('move tied scores together, and put the threshold in the middle of a gap', () => {
    expect(equalErrorRate([1, 1], [1, 1, 1]).eer).toBe(0.5);
    expect(equalErrorRate([4, 5], [1, 2])).toEqual({ eer: 0, threshold: 3, far: 0, frr: 0 });
  });

  it('reject a failure to acquire at every threshold', () => {
    expect(metrics.errorRates([-Infinity, 1], [-Infinity], -Number.MAX_VALUE)).toEqual({ far: 0, frr: 0.5 });
    expect(equalErrorRate([-Infinity], [-Infinity])).toEqual({ eer: 0.5, threshold: 0, far: 0, frr: 1 });
  });

  it('refuse impossible costs and thresholds', () => {
    expect(() => minDcf([1], [0], { ...DETECTION_COSTS.kaldi, targetPrior: 1 })).toThrow(/targetPrior/);
    expect(() => minDcf([1], [0], undefined as never)).toThrow(/for costs but received undefined/);
    expect(() => new metrics.Evaluation('scores.txt' as never)).toThrow(/readScores's result/);
    expect(() => metrics.errorRates([1], [0], -Infinity)).toThrow(/threshold/);
  });
});

describe('calibration measures', () => {
  it("set actDCF's threshold at −ln 1.9 for ASVspoof 5", () => {
    const cost = metrics.actualDcf([-0.65, -0.64], [-0.65, -0.65, -0.65, -0.64], DETECTION_COSTS.asvspoof5);
    expect(cost).toBeCloseTo(1.9 / 2 + 1 / 4, 12);
  });

  it('agree with the plain formula and with pooling adjacent violators', () => {
    fc.assert(
      fc.property(tiedScores, tiedScores, (g, i) => {
        expect(metrics.cllr(g, i)).toBeCloseTo(plainCllr({ genuine: g, impostor: i }), 10);
        expect(metrics.minCllr(g, i)).toBeCloseTo(plainCllr(calibrateByPooling(g, i)), 10);
      }),
    );
  });

  it('do not overflow', () => {
    expect(metrics.cllr([1e6], [-1e6])).toBe(0);
    expect(metrics.cllr([-1e300], [1e300]) / 1e300).toBeCloseTo(1 / Math.LN2, 12);
  });

  it('give ROCCH-EER as the highest minimum error rate over all priors', () => {
    fc.assert(
      fc.property(tiedScores, tiedScores, (g, i) => {
        const costs = { missCost: 1, falseAcceptCost: 1, normalised: false };
        const rates = Array.from({ length: 199 }, (_, step) =>
          minDcf(g, i, { ...costs, targetPrior: (step + 1) / 200 }),
        );
        expect(metrics.rocchEer(g, i)).toBeGreaterThan(Math.max(...rates) - 1e-12);
        expect(metrics.rocchEer(g, i)).toBeLessThan(Math.max(...rates) + 0.005);
      }),
    );
  });
});

describe('spoofing costs', () => {
  it('give the a-DCF of the best threshold', () => {
    fc.assert(
      fc.property(tiedScores, tiedScores, tiedScores, (g, i, s) => {
        const costs = Array.from({ length: 14 }, (_, step) => step - 6).map(
          (t) => 0.9405 * (1 - accepted(g, t)) + 0.095 * accepted(i, t) + 0.5 * accepted(s, t),
        );
        expect(metrics.minADcf({ genuine: g, impostor: i, spoof: s })).toBeCloseTo(Math.min(...costs) / 0.595, 12);
      }),
    );
  });

  // The organisers' threshold is 2: no miss, 1 of 4 impostors accepted, 1 of 2 spoofs accepted.
  const verifier = { genuine: [3, 4], impostor: [-1, 0, 1, 2], spoof: [0, 2] };
  const countermeasure = { bonafide: [1, 3], spoof: [0, 2] };

  it('give both t-DCFs', () => {
    expect(metrics.minTDcf(countermeasure, verifier, 2019)).toBeCloseTo(0.125 / 0.25, 12);
    expect(metrics.minTDcf(countermeasure, verifier, 2021)).toBeCloseTo((0.02375 + 0.125) / (0.02375 + 0.25), 12);
  });

  it('give no 2019 t-DCF where the verifier stops every spoof', () => {
    expect(metrics.minTDcf(countermeasure, { ...verifier, spoof: [-5] }, 2019)).toBeUndefined();
  });
});

describe('curves', () => {
  it('keep every point of a short DET curve', () => {
    expect(metrics.detCurve([2, 4], [1, 3])).toEqual({ far: [1, 0.5, 0.5, 0, 0], frr: [0, 0, 0.5, 0.5, 1] });
  });

  it('thin a long one, but not its tails', () => {
    const { far, frr } = metrics.detCurve(genuine, impostor);
    expect(far.length).toBeLessThan(400);
    expect(far).toEqual(expect.arrayContaining([1, 2 / 60_000, 1 / 60_000, 0]));
    expect(frr[far.findIndex((rate) => rate < 0.158655)]).toBeCloseTo(0.158655, 1);
  });

  it('count each acquired score in one bin', () => {
    const histogram = metrics.scoreHistogram([2, 4, -Infinity], [0, 1, 1.5], 4);
    expect(histogram).toEqual({ low: 0, high: 4, genuine: [0, 0, 1, 1], impostor: [1, 2, 0, 0] });
    expect(metrics.scoreHistogram([1], [1], 2)).toEqual({ low: 0.5, high: 1.5, genuine: [0, 1], impostor: [0, 1] });
  });
});
