#include "vocoder/hnm.h"

#include <cmath>
#include <vector>

#include "simd/buffer.h"
#include "simd/shuffle.h"
#include "vocoder/harmonics.h"
#include "vocoder/lanes.h"
#include "vocoder/shaped_noise.h"

namespace voxproof::vocoder {
namespace {

using simd::kLanes;
using simd::Vec;

constexpr float kCrossoverHz = 500;

struct FrameBefore {
  static constexpr int Source(int lane) { return kLanes - 1 + lane; }
};

class Synthesiser {
 public:
  Synthesiser(int size, int sample_rate, float alpha)
      : size_(size),
        sample_rate_(sample_rate),
        shift_(FrameShift(sample_rate)),
        harmonics_(size, shift_, alpha),
        noise_(size, shift_, alpha),
        mel_cepstrum_(size),
        grains_(2 * shift_),
        tails_(shift_) {}

  // The last frame is held for one more, which the last samples fade into.
  void Run(const Utterance& utterance) {
    if (utterance.samples.empty()) return;
    phase_ = 0;
    last_f0_ = 0;
    for (int first = 0; first <= utterance.mel_cepstrum.rows; first += kLanes) {
      const HnmFrames frames = ReadFrames(utterance, first);
      noise_.Write(frames, utterance.seed, first, grains_.data());
      harmonics_.Add(frames, grains_.data());
      OverlapAdd(utterance.samples, first);
    }
  }

 private:
  HnmFrames ReadFrames(const Utterance& utterance, int first) {
    HnmFrames frames;
    frames.mel_cepstrum = mel_cepstrum_.data();
    frames.crossover = kCrossoverHz / sample_rate_;
    PerLane<Excerpt> rows;
    for (int lane = 0; lane < kLanes; ++lane) {
      const int frame = std::min(first + lane, utterance.mel_cepstrum.rows - 1);
      const double period = PeriodOf(utterance.f0[frame], sample_rate_);
      const double f0 = period > 0 ? 1 / period : 0;
      phase_ = last_f0_ > 0 ? phase_ + shift_ * (last_f0_ + f0) / 2 : 0;
      phase_ -= std::floor(phase_);
      last_f0_ = f0;
      rows[lane] = {utterance.mel_cepstrum.values(), frame * size_};
      frames.f0[lane] = f0;
      frames.phase[lane] = phase_;
      frames.max_voiced[lane] = utterance.max_voiced_frequency[frame] / sample_rate_;
    }
    Interleave(rows, size_, mel_cepstrum_.data());
    LimitCoefficients(mel_cepstrum_.data(), size_);
    return frames;
  }

  // Each lane finishes the samples between the frame before and its own.
  void OverlapAdd(Span<float> samples, int first) {
    for (int n = 0; n < shift_; ++n) {
      const Vec sum = grains_[n] + simd::Shuffle<FrameBefore>(tails_[n], grains_[shift_ + n]);
      grains_[n] = simd::Clamp(sum, -kMaxSample, kMaxSample);
      tails_[n] = grains_[shift_ + n];
    }
    PerLane<Span<float>> targets;
    for (int lane = first == 0 ? 1 : 0; lane < kLanes; ++lane) {
      targets[lane] = Piece(samples, (first + lane - 1) * shift_, shift_);
    }
    Deinterleave(grains_.data(), shift_, targets);
  }

  int size_;
  int sample_rate_;
  int shift_;
  Harmonics harmonics_;
  ShapedNoise noise_;
  simd::Buffer mel_cepstrum_;
  simd::Buffer grains_;
  std::vector<Vec> tails_;  // the second halves of the last block's grains
  double phase_ = 0;
  double last_f0_ = 0;
};

}  // namespace

void SynthesiseHnm(Span<const Utterance> utterances, int sample_rate, float alpha) {
  if (utterances.empty()) return;
  Synthesiser synthesiser(utterances[0].mel_cepstrum.cols, sample_rate, alpha);
  for (const Utterance& utterance : utterances) synthesiser.Run(utterance);
}

}  // namespace voxproof::vocoder
