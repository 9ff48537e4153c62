// Can the channel alone give away a replay? A two-GMM detector on linear cepstra, trained on generated channels.
import { applyResponse, generateRoom, type ImpulseResponses } from '../../lib/attack/index.js';
import { frameLogLikelihoods, speechFeatures, trainGmm } from '../../lib/dsp/index.js';
import { acceptRate, equalErrorRate } from '../../lib/metrics/index.js';
import { stackRows, type Matrix } from '../../lib/runtime/arrays.js';
import { each, otherMicrophone, percent, noisilyReplayed, waveform, type Alteration } from './alterations.js';
import type { Material, Speaker } from './speakers.js';

const GAUSSIANS = 64;
const ALLOWED_REJECTIONS = 0.02;

function honestChanges(responses?: ImpulseResponses): Record<string, Alteration> {
  const microphone = otherMicrophone(responses);
  const room = each((samples, seed) =>
    applyResponse(samples, responses?.rooms[seed % responses.rooms.length] ?? generateRoom(seed)),
  );
  return {
    'the same device': (same) => same,
    'another microphone': microphone,
    'another microphone and room': (all) => microphone(room(all)),
  };
}

const takesOf = (speakers: Speaker[]): Float32Array[] =>
  speakers.flatMap(({ phrases }) => phrases.flatMap(({ test }) => test.slice(0, 3)));

/** Not normalised, since the mean spectrum is what a loudspeaker changes most. */
const cepstraOf = (recordings: Float32Array[]): Matrix[] =>
  recordings
    .map(
      (samples) =>
        speechFeatures(waveform(samples), {
          scale: 'linear',
          filters: 70,
          cepstra: 20,
          deltas: 1,
          normalisation: 'none',
        }).features,
    )
    .filter(({ rows }) => rows > 0);

export function measureChannel({ speakers, background, responses }: Material): void {
  const training = takesOf(background);
  const [honest, replay] = [Object.values(honestChanges()), [noisilyReplayed()]].map((changes) =>
    trainGmm(stackRows(changes.flatMap((alter) => cepstraOf(alter(training)))), {
      gaussians: GAUSSIANS,
      iterations: 10,
      seed: 0,
    }),
  );
  const scoresOf = (alter: Alteration): Float64Array =>
    Float64Array.from(cepstraOf(alter(takesOf(speakers))), (frames) => {
      const against = frameLogLikelihoods(replay, frames);
      return frameLogLikelihoods(honest, frames).reduce((sum, value, i) => sum + value - against[i], 0) / frames.rows;
    }).sort();

  const replays = scoresOf(noisilyReplayed(responses));
  console.table(
    Object.entries(honestChanges(responses)).map(([name, alter]) => {
      const scores = scoresOf(alter);
      return {
        'honest speech through': name,
        trials: scores.length,
        EER: percent(equalErrorRate(scores, replays).eer),
        'replays missed at 2% FRR': percent(
          acceptRate(replays, scores[Math.floor(ALLOWED_REJECTIONS * scores.length)]),
        ),
      };
    }),
  );
}
