// Prints results from each family of kernels, for comparison between CPUs.
import { synthesiseUtterance } from 'voxproof/corpus';
import * as dsp from 'voxproof/dsp';

const say = (session) => synthesiseUtterance({ speaker: 'a', gender: 'm', phrase: 'open', session, seconds: 1 });
const [first, second] = [say('1'), say('2')];
const [frames, otherFrames] = [dsp.mfcc(first), dsp.mfcc(second)];
const gmm = dsp.trainGmm(frames, { gaussians: 4, iterations: 3, seed: 1 });

const results = {
  resample: dsp.resample(first, 8000).samples,
  mfcc: frames.data,
  melCepstrum: dsp.melCepstrum(first).data,
  mlsaFilter: dsp.mlsaFilter([second], [dsp.melCepstrum(first)])[0].samples,
  trainGmm: gmm.means.data,
  scoreMeans: dsp.scoreMeans(gmm, [dsp.adaptMeans(gmm, otherFrames, 16)], otherFrames),
  dtw: [dsp.dtw(frames, otherFrames).cost],
};
console.log(JSON.stringify(results, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value)));
