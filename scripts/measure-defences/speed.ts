// Does the fingerprint follow a change of speed as far as the speaker model does?
import { heardBefore } from '../../lib/defence/index.js';
import { changeSpeed } from '../../lib/dsp/index.js';
import { compare, makeTemplate, readSpeakerModel, thresholdFor } from '../../lib/speaker/default/index.js';
import { percent, shareOf, waveform } from './alterations.js';
import { usable, type Material } from './speakers.js';

const SPEEDS = [0.8, 0.85, 0.88, 0.9, 0.93, 0.97, 1.003, 1.03, 1.07, 1.1, 1.12, 1.15, 1.2];

/** The copy is of an enrolment take, which the speaker model accepts most readily. */
export async function measureSpeed({ speakers }: Material): Promise<void> {
  const model = await readSpeakerModel();
  const enrolments = speakers.flatMap(({ phrases }) =>
    phrases.map(({ enrol }) => ({
      take: enrol[0],
      template: makeTemplate(model, enrol.flatMap(usable)),
      history: enrol.map(waveform).map(heardBefore.inspect),
    })),
  );
  console.table(
    SPEEDS.map((speed) => {
      const trials = enrolments.map(({ take, template, history }) => {
        const copy = changeSpeed(take, speed);
        return {
          accepted: usable(copy)
            .flatMap((features) => compare(model, features, [template]))
            .some(({ score, phraseMatched }) => phraseMatched && score >= thresholdFor(model)),
          missed: heardBefore.score(heardBefore.inspect(waveform(copy)), history) >= heardBefore.threshold,
        };
      });
      return {
        speed,
        copies: trials.length,
        'the speaker model accepts': percent(shareOf(trials, ({ accepted }) => accepted)),
        'the fingerprint misses': percent(shareOf(trials, ({ missed }) => missed)),
        both: percent(shareOf(trials, ({ accepted, missed }) => accepted && missed)),
      };
    }),
  );
}
