import { adaptMeans, alignHmm, type DiagonalGmm, type Hmm } from '../../dsp/model/index.js';
import { rowRange, stackRows, type Matrix } from '../../runtime/arrays.js';

const MAX_REALIGNMENTS = 5;

/** Where each state begins in a take, and then where the take ends. */
type Boundaries = number[];

function equalParts({ rows }: Matrix, states: number): Boundaries {
  return Array.from({ length: states + 1 }, (_, state) => Math.round((state * rows) / states));
}

function viterbiParts(ubm: DiagonalGmm, hmm: Hmm, take: Matrix): Boundaries {
  const { states } = alignHmm(ubm, hmm, take);
  return Array.from({ length: hmm.length + 1 }, (_, state) => states.findLastIndex((visited) => visited < state) + 1);
}

/** wu2016's left-to-right HMM: each state is adapted from the speaker's TD-GMM, on the frames that Viterbi gives it. */
export function trainPhraseHmm(
  ubm: DiagonalGmm,
  takes: Matrix[],
  { states, relevance }: { states: number; relevance: number },
): Hmm {
  const speakerGmm = { ...ubm, means: adaptMeans(ubm, stackRows(takes), relevance) };
  const adaptStates = (parts: Boundaries[]): Hmm =>
    Array.from({ length: states }, (_, state) => {
      const frames = stackRows(
        takes.map((take, index) => rowRange(take, parts[index][state], parts[index][state + 1])),
      );
      return frames.rows > 0 ? adaptMeans(speakerGmm, frames, relevance) : speakerGmm.means;
    });

  let parts = takes.map((take) => equalParts(take, states));
  let hmm = adaptStates(parts);
  for (let round = 0; round < MAX_REALIGNMENTS; round++) {
    const realigned = takes.map((take) => viterbiParts(ubm, hmm, take));
    if (realigned.join() === parts.join()) break;
    parts = realigned;
    hmm = adaptStates(parts);
  }
  return hmm;
}
