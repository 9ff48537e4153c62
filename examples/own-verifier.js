// A verifier of your own, for `voxproof study MANIFEST --systems examples/own-verifier.js --out DIR`.
// This one compares an attempt with each enrolment take by dynamic time warping.
import { dtw, speechFeatures } from 'voxproof/dsp';

function distance(attempt, take) {
  return dtw(attempt, take).cost / (attempt.rows + take.rows);
}

/** @type {import('voxproof/study').System} */
export default {
  name: 'dtw',

  // Returning undefined is a failure to acquire.
  extract(audio) {
    const { features } = speechFeatures(audio, { cepstra: 19, deltas: 0, normalisation: 'mean' });
    return features.rows > 0 ? features : undefined;
  },

  enrol(takes) {
    return takes;
  },

  score(attempts, models) {
    return attempts.map((attempt) => models.map((takes) => -Math.min(...takes.map((take) => distance(attempt, take)))));
  },
};
