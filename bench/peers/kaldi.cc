// Kaldi's libraries behind a C interface, so that no process start or archive counts against them.
#include <algorithm>
#include <cmath>
#include <sstream>
#include <vector>

#include "feat/feature-functions.h"
#include "feat/feature-mfcc.h"
#include "feat/wave-reader.h"
#include "gmm/diag-gmm.h"
#include "transform/cmvn.h"

namespace {

using Matrix = kaldi::Matrix<float>;
using MatrixView = kaldi::SubMatrix<float>;
using VectorView = kaldi::SubVector<float>;

constexpr int kCepstra = 12;
constexpr float kNatsPerDecibel = M_LN10 / 10;

// The frame's log energy, then c1 to c12, from samples scaled to 16 bits.
Matrix Cepstra(const kaldi::VectorBase<float>& samples) {
  static kaldi::Mfcc mfcc = [] {
    kaldi::MfccOptions options;
    options.frame_opts.dither = 0;
    options.frame_opts.window_type = "hamming";
    options.mel_opts.num_bins = 27;
    options.cepstral_lifter = 0;
    return kaldi::Mfcc(options);
  }();
  Matrix cepstra;
  mfcc.Compute(samples, 1, &cepstra);
  return cepstra;
}

// voxproof's rule on Kaldi's energies, so that both score the same frames.
std::vector<int> SpeechFrames(const Matrix& cepstra) {
  std::vector<float> energies(cepstra.NumRows());
  for (int t = 0; t < cepstra.NumRows(); ++t) energies[t] = cepstra(t, 0);
  const auto floor = energies.begin() + energies.size() / 10;
  std::nth_element(energies.begin(), floor, energies.end());
  const float peak = *std::max_element(floor, energies.end());
  const float threshold = std::max(peak - 30 * kNatsPerDecibel, *floor + 6 * kNatsPerDecibel);
  std::vector<int> frames;
  for (int t = 0; t < cepstra.NumRows(); ++t) {
    if (cepstra(t, 0) >= threshold) frames.push_back(t);
  }
  return frames;
}

// A matrix product for each block of frames that fits in the cache.
void LogLikelihoods(const kaldi::DiagGmm& gmm, const kaldi::MatrixBase<float>& frames, float* output) {
  constexpr int kBlock = 256;
  Matrix terms;
  for (int start = 0; start < frames.NumRows(); start += kBlock) {
    gmm.LogLikelihoods(frames.RowRange(start, std::min(kBlock, frames.NumRows() - start)), &terms);
    for (int t = 0; t < terms.NumRows(); ++t) output[start + t] = terms.Row(t).LogSumExp();
  }
}

float Score(const kaldi::DiagGmm& ubm, const kaldi::DiagGmm& model, const kaldi::VectorBase<float>& samples) {
  const Matrix cepstra = Cepstra(samples);
  Matrix extended;
  kaldi::ComputeDeltas(kaldi::DeltaFeaturesOptions(), cepstra.ColRange(1, kCepstra), &extended);
  const std::vector<int> speech = SpeechFrames(cepstra);
  Matrix features(speech.size(), extended.NumCols(), kaldi::kUndefined);
  features.CopyRows(extended, speech.data());

  kaldi::Matrix<double> statistics;
  kaldi::InitCmvnStats(features.NumCols(), &statistics);
  kaldi::AccCmvnStats(features, nullptr, &statistics);
  kaldi::ApplyCmvn(statistics, true, &features);

  kaldi::Vector<float> claimed(features.NumRows());
  kaldi::Vector<float> background(features.NumRows());
  LogLikelihoods(model, features, claimed.Data());
  LogLikelihoods(ubm, features, background.Data());
  return (claimed.Sum() - background.Sum()) / features.NumRows();
}

}  // namespace

extern "C" {

kaldi::DiagGmm* NewGmm(float* weights, float* means, float* precisions, int gaussians, int size) {
  auto* gmm = new kaldi::DiagGmm(gaussians, size);
  gmm->SetWeights(VectorView(weights, gaussians));
  gmm->SetInvVarsAndMeans(MatrixView(precisions, gaussians, size, size), MatrixView(means, gaussians, size, size));
  gmm->ComputeGconsts();
  return gmm;
}

void Mfcc(float* samples, int count, float* output) {
  const Matrix cepstra = Cepstra(VectorView(samples, count));
  MatrixView(output, cepstra.NumRows(), kCepstra, kCepstra).CopyFromMat(cepstra.ColRange(1, kCepstra));
}

void Likelihood(const kaldi::DiagGmm* gmm, float* frames, int count, float* output) {
  LogLikelihoods(*gmm, MatrixView(frames, count, gmm->Dim(), gmm->Dim()), output);
}

float ScoreSamples(const kaldi::DiagGmm* ubm, const kaldi::DiagGmm* model, float* samples, int count) {
  return Score(*ubm, *model, VectorView(samples, count));
}

float ScoreWav(const kaldi::DiagGmm* ubm, const kaldi::DiagGmm* model, const char* bytes, int count) {
  std::istringstream file(std::string(bytes, count));
  kaldi::WaveData wave;
  wave.Read(file);
  return Score(*ubm, *model, wave.Data().Row(0));
}
}
